"""Stanza's German pipeline."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import stanza
import torch

from shared.errors import SetupError
from worker.parse.foreign_trees import normalise, token
from worker.parse.pieces import attach_piece, pieces
from worker.parse.sentence import ParsedSentence, Token

# Stanza would end a sentence at a blank line, and drops what it takes for control characters.
_SPACE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]")
# The most that Stanza splits a text into. The time that it takes to find a tree grows steeply with that.
_PART = re.compile(r"\w{1,50}|\S")
_LONGEST_PIECE = 150


class StanzaParser:
    def __init__(self, folder: Path | None) -> None:
        """Without a folder, Stanza keeps its models in its own cache and downloads them once."""
        torch.set_num_threads(1)
        source = (
            {"dir": str(folder), "download_method": None}
            if folder
            else {"download_method": "reuse_resources"}
        )
        try:
            self._pipeline = stanza.Pipeline(
                "de",
                processors="tokenize,mwt,pos,lemma,depparse",
                tokenize_no_ssplit=True,
                use_gpu=False,
                logging_level="ERROR",
                **source,
            )
        # Stanza passes on whatever PyTorch, its downloader or a damaged file raises.
        except Exception as error:
            place = f"loaded from {folder}" if folder else "downloaded or loaded"
            raise SetupError(
                f"Stanza's German models could not be {place} ({error!r}). Fetch them with "
                "stanza.download('de', model_dir=FOLDER) and set LESBAR_PARSER_MODEL to that folder."
            ) from error
        package = Path(self._pipeline.config["depparse_model_path"]).stem
        self.name = f"stanza/de_{package}-{stanza.__version__}"

    def parse(self, texts: Sequence[str]) -> list[ParsedSentence]:
        sentences = [ParsedSentence(text, []) for text in texts]
        places = [
            (sentence, spans[0][0], spans[-1][1])
            for sentence in sentences
            for spans in pieces(
                sentence.text, [part.span() for part in _PART.finditer(sentence.text)], _LONGEST_PIECE
            )
        ]
        shown = [_SPACE.sub(" ", sentence.text[start:end]) for sentence, start, end in places]
        documents = self._pipeline.bulk_process(shown) if shown else []
        for (sentence, start, _), document in zip(places, documents, strict=True):
            for parsed in document.sentences:
                attach_piece(sentence.tokens, _tokens(sentence.text, start, parsed))
        return [normalise(sentence) for sentence in sentences]


def _tokens(text: str, offset: int, parsed: Any) -> list[Token]:
    return [
        token(
            word.id - 1,
            text,
            (offset + written.start_char, offset + written.end_char),
            lemma=word.lemma,
            upos=word.upos,
            xpos=word.xpos,
            features=word.feats,
            head=word.head,
            relation=word.deprel,
        )
        for written in parsed.tokens
        for word in written.words
    ]
