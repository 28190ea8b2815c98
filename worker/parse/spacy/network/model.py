"""Words to TIGER trees."""

import json
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path

from threadpoolctl import ThreadpoolController

from worker.parse.spacy.network.embedder import Embedder
from worker.parse.spacy.network.encoder import FAST, PRECISE, Encoder
from worker.parse.spacy.network.stored import StoredModel
from worker.parse.spacy.network.tagger import Tagger
from worker.parse.spacy.network.transitions import TransitionParser
from worker.parse.spacy.tiger import TigerTree

# Larger batches fall out of the processor's cache; smaller ones pay more for each NumPy call.
BATCH_TOKENS = 1000


def is_known_model(folder: Path) -> bool:
    """Whether the folder holds the model to which tests hold this network equal."""
    meta = json.loads((folder / "meta.json").read_bytes()) if (folder / "meta.json").is_file() else {}
    return (meta.get("lang"), meta.get("name"), meta.get("version")) == ("de", "core_news_md", "3.8.0")


class GermanModel:
    """One thread at a time may use it."""

    def __init__(self, folder: Path) -> None:
        self._stored = model = StoredModel(folder)
        self.name: str = model.tables["name"]
        self._encoder = Encoder(model, FAST)
        self._embedder = Embedder(model)
        self._tagger = Tagger(model)
        self._parser = TransitionParser(model)
        self._threads = ThreadpoolController().select(user_api="blas")
        self.rank = self._embedder.index.rank

    @cached_property
    def _precise_encoder(self) -> Encoder:
        return Encoder(self._stored, PRECISE)

    def annotate(
        self,
        sentences: Sequence[Sequence[str]],
        needs_lemma: Callable[[str, str], bool] = lambda word, tag: True,
    ) -> list[TigerTree]:
        """A sentence is one or more words, each with the space after it if there is one.

        A function word's lemma is its form. Any other's is NOT_GUESSED unless `needs_lemma(word, tag)`.
        """
        trees: dict[int, TigerTree] = {}
        with self._threads.limit(limits=1):
            for batch in _batches(sentences):
                found, unsure = self._annotate(
                    [sentences[index] for index in batch], needs_lemma, alone=False
                )
                # Alone and from scratch, a sentence always rounds the same way.
                for place in unsure:
                    found[place] = self._annotate([sentences[batch[place]]], needs_lemma, alone=True)[0][0]
                trees.update(zip(batch, found, strict=True))
        return [trees[index] for index in range(len(sentences))]

    def _annotate(
        self, sentences: list[Sequence[str]], needs_lemma: Callable[[str, str], bool], *, alone: bool
    ) -> tuple[list[TigerTree], set[int]]:
        words = [word for sentence in sentences for word in sentence]
        lengths = [len(sentence) for sentence in sentences]
        ends = [0, *accumulate(lengths)]
        if alone:
            vectors = self._precise_encoder.encode(self._embedder.embed(words), lengths)
        else:
            vectors = self._encoder.encode(self._embedder.look_up(words), lengths)
        forms = [word.removesuffix(" ") for word in words]
        tags, morphs, lemmas, unsure_words = self._tagger.tag(vectors, forms, needs_lemma)
        arcs, unsure = self._parser.parse(vectors, lengths)
        unsure.update(bisect_right(ends, word) - 1 for word in unsure_words.tolist())
        trees = [
            TigerTree(forms[start:end], lemmas[start:end], tags[start:end], morphs[start:end], *tree)
            for (start, end), tree in zip(pairwise(ends), arcs, strict=True)
        ]
        return trees, unsure


def _batches(sentences: Sequence[Sequence[str]]) -> list[list[int]]:
    """Sentences of like length go together, since a batch takes as many steps as its longest."""
    batches: list[list[int]] = []
    size = BATCH_TOKENS
    for index in sorted(range(len(sentences)), key=lambda index: len(sentences[index])):
        if size >= BATCH_TOKENS:
            batches.append([])
            size = 0
        batches[-1].append(index)
        size += len(sentences[index])
    return batches
