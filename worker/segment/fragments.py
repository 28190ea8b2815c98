"""The passages that are no sentences but that a learner reads, and the stems that answer options complete."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from shared.result import Passage, Skipped
from worker.extract.blocks import GAP
from worker.german.word_set import word_set
from worker.recall import Recall
from worker.segment.language import Language, identify

_READ = word_set(
    "heading list_fragment table_cell caption footnote margin label form_field fragment salutation"
)
_WORD = re.compile(r"[^\W\d_]{3}")
_OPEN_END = re.compile(rf"\s*(?:…|\.\.\.|{GAP})[.?]?$")
_LONGEST_STEM = 200


def fragments_to_read(
    text: str, skipped: Sequence[Skipped], are_german: Recall[bool]
) -> Iterator[tuple[Passage, str]]:
    """Each with the stem that it completes: 'Sie ist dann ' for the option 'tolerant'."""
    stem, last_option = "", -2
    for passage in skipped:
        if passage.kind == "list_fragment":
            if passage.block != last_option + 1:
                stem = _stem_before(text, passage.start)
            last_option = passage.block
        if passage.kind in _READ and are_german.one(passage.text, partial(_has_german_word, passage.text)):
            yield passage, stem if passage.kind == "list_fragment" else ""


def _has_german_word(text: str) -> bool:
    return bool(_WORD.search(text)) and identify(text) is not Language.OTHER


def _stem_before(text: str, start: int) -> str:
    """The end of the line above a list, if that breaks off."""
    above = text[max(start - _LONGEST_STEM, 0) : start].rpartition("\n")[0].rstrip().rpartition("\n")[2]
    if not _OPEN_END.search(above):
        return ""
    return re.split(r"(?<=[.!?:]) ", _OPEN_END.sub("", above))[-1] + " "
