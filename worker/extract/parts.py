"""Joins the slides or chapters of one file, and stops as soon as they pass the limits of a whole text."""

from collections.abc import Iterable

from shared import limits
from worker.extract.blocks import Block
from worker.extract.refusals import text_too_long, too_many_passages


def joined(parts: Iterable[list[Block]]) -> list[Block]:
    blocks: list[Block] = []
    length = 0
    for part in parts:
        blocks += part
        length += sum(len(block.text) for block in part)
        if length > limits.MAX_TEXT_CHARACTERS:
            raise text_too_long()
        if len(blocks) > limits.MAX_LINES:
            raise too_many_passages()
    return blocks
