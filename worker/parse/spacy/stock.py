"""Any other German pipeline with TIGER labels, run by spaCy itself."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from shared.errors import SetupError
from worker.german.tags import morphology
from worker.german.word_table import word_table
from worker.parse.sentence import ROOT
from worker.parse.spacy.network.export import FIX, load_pipeline
from worker.parse.spacy.tiger import TigerTree

if TYPE_CHECKING:
    from spacy.tokens import Doc


class StockModel:
    def __init__(self, folder: Path) -> None:
        self._nlp = nlp = load_pipeline(folder, ["ner", "senter"])
        if (
            nlp.lang != "de"
            or "tagger" not in nlp.pipe_names
            or "sb" not in nlp.pipe_labels.get("parser", ())
        ):
            raise SetupError(f"The spaCy model in {folder} has no German tagger and TIGER parser. {FIX}")
        self.name = f"{nlp.lang}_{nlp.meta['name']}-{nlp.meta['version']}"
        self.rank = word_table().rank

    def annotate(
        self,
        sentences: Sequence[Sequence[str]],
        needs_lemma: Callable[[str, str], bool] = lambda word, tag: True,
    ) -> list[TigerTree]:
        """A sentence is one or more words, each with the space after it if there is one. All get lemmas."""
        from spacy.tokens import Doc

        # Users' words must not pile up in the vocabulary.
        with self._nlp.memory_zone():
            docs = (
                Doc(
                    self._nlp.vocab,
                    words=[word.removesuffix(" ") for word in words],
                    spaces=[word.endswith(" ") for word in words],
                    sent_starts=[not index for index in range(len(words))],
                )
                for words in sentences
            )
            return [_tree(doc) for doc in self._nlp.pipe(docs)]


def _tree(doc: "Doc") -> TigerTree:
    root, *other_roots = (token.i for token in doc if token.head.i == token.i)
    heads, labels = [token.head.i for token in doc], [token.dep_ for token in doc]
    heads[root] = ROOT
    for index in other_roots:
        heads[index], labels[index] = root, "par"
    return TigerTree(
        [token.text for token in doc],
        [token.lemma_ or token.text for token in doc],
        [token.tag_ for token in doc],
        [morphology(str(token.morph)) for token in doc],
        heads,
        labels,
    )
