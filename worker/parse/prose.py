"""Which stretches of a block are sentences, and what the others are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from shared.limits import MAX_SENTENCE_CHARACTERS
from worker.extract.blocks import PROSE_KINDS, Block
from worker.extract.markers import is_salutation
from worker.parse.language import is_foreign
from worker.parse.segment import split_sentences
from worker.parse.sentence import Sentence

_CLOSED = re.compile(r"""[.!?…][)\]"'“”‘’«»‹› ]{0,4}$""")
_WORD = re.compile(r"[^\W\d_]{2,}")


@dataclass(slots=True)
class Unit:
    block: int
    start: int
    end: int
    # Why it is skipped, or None while it may be a sentence.
    kind: str | None
    # What it is if the parse shows no clause; None if it counts either way.
    otherwise: str | None = None


def find_units(blocks: Sequence[Block]) -> Iterator[Unit]:
    for index, block in enumerate(blocks):
        text = block.text
        if block.kind not in PROSE_KINDS or is_salutation(text):
            yield Unit(index, 0, len(text), "salutation" if block.kind in PROSE_KINDS else block.kind)
            continue
        fragment = {"list_item": "list_fragment", "table_cell": "table_cell"}.get(block.kind, "heading")
        for start, end in split_sentences(text):
            part = text[start:end]
            if len(part) > MAX_SENTENCE_CHARACTERS:
                yield Unit(index, start, end, "too_long")
            elif not _WORD.search(part):
                yield Unit(index, start, end, "fragment")
            elif is_foreign(part):
                yield Unit(index, start, end, "not_german")
            else:
                yield Unit(index, start, end, None, None if _CLOSED.search(part[-6:]) else fragment)


def has_clause(sentence: Sentence) -> bool:
    return len(sentence.tokens) > 1 and any(token.tag.endswith(("FIN", "IMP")) for token in sentence.tokens)
