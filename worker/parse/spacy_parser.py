"""spaCy's German pipeline, delivering Universal Dependencies."""

from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from worker.parse.sentence import ROOT, Sentence, Token
from worker.parse.tagset import AUXILIARY_RELATIONS, UPOS
from worker.parse.tiger import TigerTree, to_universal
from worker.parse.tokens import token_spans


class SpacyParser:
    def __init__(self, model: Path) -> None:
        set_current_ops(NumpyOps(use_blis=False))
        self._nlp = spacy.load(model, exclude=["ner", "senter", "attribute_ruler"])
        meta = self._nlp.meta
        self.name = f"spacy/{meta['lang']}_{meta['name']}-{meta['version']}"

    def parse(self, texts: Sequence[str]) -> list[Sentence]:
        all_spans = [token_spans(text) for text in texts]
        docs = [
            Doc(
                self._nlp.vocab,
                words=[text[start:end] for start, end in spans],
                spaces=[text[end : end + 1].isspace() for _, end in spans],
                sent_starts=[index == 0 for index in range(len(spans))],
            )
            for text, spans in zip(texts, all_spans, strict=True)
        ]
        sentences = []
        for text, spans, doc in zip(texts, all_spans, self._nlp.pipe(docs), strict=True):
            roots = [token.i for token in doc if token.head.i == token.i]
            tree = TigerTree(
                [token.text for token in doc],
                [token.text if token.lemma_ == "--" else token.lemma_ for token in doc],
                [token.tag_ for token in doc],
                [token.morph.to_dict() for token in doc],
                [ROOT if t.i == roots[0] else roots[0] if t.i in roots else t.head.i for t in doc],
                [token.dep_ for token in doc],
            )
            heads, relations = to_universal(tree)
            tokens = [
                Token(
                    i,
                    form,
                    tree.lemmas[i],
                    "AUX" if relations[i] in AUXILIARY_RELATIONS else UPOS.get(tree.tags[i], "X"),
                    tree.tags[i],
                    tree.morphs[i],
                    heads[i],
                    relations[i],
                    *spans[i],
                    any(map(str.isalnum, form)),
                )
                for i, form in enumerate(tree.forms)
            ]
            sentences.append(Sentence(text, tokens))
        return sentences
