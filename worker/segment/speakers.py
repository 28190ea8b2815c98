"""The speakers of a play, whose names have no colon: 'WIRTIN. Wer klopft?', 'WANDERER (leise) Ich.'"""

import re
from collections import Counter
from collections.abc import Sequence, Set

from worker.extract.blocks import Block
from worker.extract.markers import OPENERS
from worker.german.word_table import word_table

_CUE = re.compile(
    r"(?:(?P<capitals>[A-ZÄÖÜ]{2,20}+(?:[ -][A-ZÄÖÜ]{2,20}+){0,2})(?: ?\([^()]{1,120}\))?\.?"
    r"|(?P<name>(?:(?:Herr|Frau|Der|Die|Das) )?[A-ZÄÖÜ][a-zäöüß]{2,20}+)(?: ?\([^()]{1,120}\))?\.)"
    r"(?: \([^()]{1,120}\)\.?)?(?= [„»\"]?[A-ZÄÖÜ][a-zäöüß ]|$)"
    # In a chat without capitals, even a name with a colon shows only by its turns.
    r"|(?P<uncased>(?:(?:herr|frau) )?[a-zäöü][^\W\d_]{1,20}+):(?= )"
)
# One-word sentences that a dialogue repeats.
_REPLY = re.compile(
    r"Nein|Doch|Hallo|Danke|Bitte|Gerne?|Okay|Gut|Tschüss?|Natürlich|Genau|Klar|Entschuldigung|Moment|Super"
    r"|Richtig|Falsch|Stimmt|Prima|Schade|Achtung|Beispiel|Aufgabe|Tipp|Hinweis|Merke|Wichtig|Lösung"
)


def find_speakers(blocks: Sequence[Block]) -> Set[str]:
    """At least two, who take turns: one of them speaks again."""
    cues = [cue for block in blocks if block.kind == "paragraph" and (cue := _CUE.match(block.text))]
    cues = [cue for cue in cues if not cue["uncased"] or cue.string.islower()]
    turns = Counter(name for cue in cues if not _REPLY.fullmatch((name := _name(cue)).capitalize()))
    names = {name for name, count in turns.items() if name.isupper() or (count > 1 and _may_be_role(name))}
    marked = sum(
        cue[0].endswith((".", ")")) and cue.end() < len(cue.string) for cue in cues if cue["capitals"]
    )
    return names if len(names) > 1 and (marked > 1 or any(turns[name] > 1 for name in names)) else frozenset()


def cue_end(text: str, start: int, speakers: Set[str]) -> int:
    """Where a speaker's name and stage direction end, or 0 if none starts here."""
    cue = _CUE.match(text, start)
    return cue.end() if cue and _name(cue) in speakers else 0


def _name(cue: re.Match[str]) -> str:
    return cue["capitals"] or cue["name"] or cue["uncased"]


def _may_be_role(name: str) -> bool:
    key = name.rpartition(" ")[2].casefold()
    return name not in OPENERS and (word_table().is_noun(key) or word_table().zipf_of(key) < 500)
