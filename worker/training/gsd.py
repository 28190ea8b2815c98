"""The development set of UD German GSD: 799 sentences with gold trees."""

from pathlib import Path

from worker.parse.conllu import read_sentences
from worker.parse.sentence import ParsedSentence


def gold_sentences(data: Path) -> list[ParsedSentence]:
    """Contractions such as 'zum' are one token, as everywhere in Lesbar."""
    return read_sentences((data / "ud-gsd" / "de_gsd-ud-dev.conllu").read_text("utf-8"))
