"""Lines, as every format delivers them: whether a break ends a block or falls inside one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from statistics import median

from worker.extract.blocks import BlockKind
from worker.extract.cleaning import SOFT_HYPHEN
from worker.extract.markers import MONTHS, OPENERS, is_salutation, split_label, split_marker
from worker.german.word_set import word_set


class Ending(Enum):
    """What ends a line, from the weakest boundary to the strongest."""

    WRAP = auto()  # The next word had no room.
    BREAK = auto()  # A line end in plain text, or one typed inside a paragraph.
    TAB = auto()
    PARAGRAPH = auto()  # Some people press Enter wherever the line is full.
    STOP = auto()  # A blank line, or the end of a list item or cell.


@dataclass(slots=True)
class Line:
    text: str
    kind: BlockKind = "paragraph"
    ending: Ending = Ending.BREAK
    bold: bool = False
    # Of its smallest letters, in points; 0 where the format does not say.
    size: float = 0.0
    page: int | None = None
    # Where it stands in a plain text.
    span: tuple[int, int] = (0, 0)


# No sentence ends on these. Prepositions that double as verb particles ('an', 'mit') are left out.
_OPEN_ENDED = word_set("""
    der die den dem des eine einen einem einer eines keinen keinem meine meinen meinem meiner deine deinen
    deinem deiner seine seinen seinem seiner ihre ihren ihrem ihrer unsere unseren unserem unserer Ihre Ihren
    Ihrem Ihrer am im ins ans zum zur vom beim in für von gegen ohne seit bis zwischen wegen trotz während
    und oder aber sondern sowie dass weil wenn ob als obwohl &
""")
_SUSPENDING = word_set("und oder bzw. sowie bis noch u. beziehungsweise und/oder &")
_CLOSED = re.compile(r"""[.!?…][)\]"'“”‘’«»‹›]{0,3}$""")
_ABBREVIATED = re.compile(
    r"(?:(?<![\w'’°-])(?:[a-zA-Z]|bzw|ca|vgl|Vgl|Dr|Prof|Nr|Abs|inkl|ggf|evtl|sog|bspw|St|Hr|Fr|Mio|Mrd)"
    r"|\b(?i:am|im|zum|zur|vom|beim|de[mnrs]|die|das|(?:sein|ihr|mein)e[mnr]) \d{1,3})\.$"
)
_DATE_GOES_ON = re.compile(rf"(?:{MONTHS}|Jahrhunderts?)\b")
_INNER_END = re.compile(r"[a-zäöüß]{2}[.!?][“”«\"]? [„»\"]?[A-ZÄÖÜ]")
_FIRST_WORD = re.compile(r"[„»‚›\"'(\[]*(\w*)")
# 'Lehrer/', '13–' and 'Kollegen und -' go on with no space.
_GLUED = re.compile(r"(?:\w/|\w–|\b(?:und|oder) -)$")
_PAIRED = re.compile(r"[Dd]eutsch|\w{3,20}isch|schwarz|weiß|rot|grün|blau|gelb")
_CLOSES_BRACKET = re.compile(r"\w{1,4}\.?\)")
# From the last stressed vowel on, with what sounds alike made the same.
_RHYME = re.compile(r"[aeiou]+[^aeiou]*(?:e[lmnrst]{0,2})?$")
_SOUNDS_ALIKE = str.maketrans("äöüßdy", "eeisti", ".,;:!?…–“”«»\"'’) ")
_SILENT = re.compile(r"(?<=[aeiou])h|(?<=i)e|(.)(?=\1)")
_NARROWEST_WRAP, _WIDEST_WRAP = 15, 135
_LONGEST_VERSE = 65


def is_closed(text: str) -> bool:
    """It ends as a sentence does."""
    return bool(_CLOSED.search(text[-5:])) and not _is_abbreviated(text)


def _is_abbreviated(text: str) -> bool:
    """The search is slow, so it starts as late as it can. Only an ordinal needs the word before it."""
    reach = 20 if text[-2:-1].isdigit() else len("Prof.")
    return bool(_ABBREVIATED.search(text, len(text) - reach))


def goes_on(text: str, following: str) -> bool:
    """The words alone show that a sentence runs across the break."""
    return (
        not is_closed(text)
        and not split_marker(following)[0]
        and (_is_cut_off(text) or following[:1].islower() or bool(_INNER_END.search(text)))
    )


def runs_through(texts: Sequence[str]) -> bool:
    """These lines are a text that was cut at its margin, or a poem, and not a list."""
    open_ends = sum(
        not is_closed(text) and (goes_on(text, following) or len(text) >= 45)
        for text, following in pairwise(texts)
    )
    has_stop = any(_INNER_END.search(text) or is_closed(text) for text in texts)
    return (
        len(texts) >= 4 and has_stop and open_ends >= 0.3 * len(texts) and any(map(goes_on, texts, texts[1:]))
    )


def _last_word(text: str) -> str:
    return text[-40:].rpartition(" ")[2]


def _first_word(text: str) -> str:
    match = _FIRST_WORD.match(text[:60])
    return match[1] if match else ""


def _is_hyphenated(text: str) -> bool:
    return text.endswith(("-", SOFT_HYPHEN)) and (text[-2:-1].isalnum() or text[-2:-1] in (".", "/"))


def _is_cut_off(text: str) -> bool:
    """Its last word or mark needs something to follow."""
    if text.endswith("."):
        return _is_abbreviated(text)
    return text.endswith(",") or _is_hyphenated(text) or _last_word(text) in _OPEN_ENDED


def _starts_item(text: str, following: str, full: bool) -> bool:
    marker, rest = split_marker(following)
    if not marker or is_closed(text) or text.endswith(":"):
        return bool(marker)
    if marker.rstrip().endswith("."):
        # 'am / 3. Tag', 'Ludwig / II. baute', 'z. / B. Äpfel'
        wanted = _last_word(text) in _OPEN_ENDED - {"und", "oder"} or text.endswith(".")
        # 'bis zum vollendeten / 18. Lebensjahr'
        ordinal = _last_word(text).islower() and marker[:2] != "1." and _first_word(rest) not in OPENERS
        return not (wanted or (full and (ordinal or rest[:1].islower()) and not split_marker(text)[0]))
    if marker[0] in "–—" and full:
        # A dash inside a sentence may happen to start a line.
        return split_marker(text)[0] == marker
    return True


def _continues(
    line: Line, following: str, *, full: bool, closes_later: bool, verse: bool, uncased: bool
) -> bool:
    """`full`: the next word had no room on the line. `closes_later`: a full stop is still to come."""
    text, word = line.text, _first_word(following)
    typed = line.ending in (Ending.WRAP, Ending.BREAK)
    if _starts_item(text, following, full):
        return False
    if _is_hyphenated(text):
        return line.ending is not Ending.TAB and (full or word not in OPENERS)
    cut_off = _is_cut_off(text)
    if (is_salutation(text) and not text.endswith(" und")) or (
        is_salutation(following) and not (full and cut_off)
    ):
        return False
    if is_closed(text):
        if following[0] == "," or (following[0].islower() and text[-1] not in ".!?"):
            return typed  # '„Kommst du?“ / fragte sie.'
        if text[-2:-1].isdigit() and _DATE_GOES_ON.match(following):
            return typed  # 'bis 3. / Mai'
        # Once they are joined, the sentence splitter decides. But a heading may follow a full line.
        return full and (closes_later or following[0].islower())
    if split_label(following) and not (full and (cut_off or not split_label(text))):
        return False
    if text.endswith(":"):
        return full or (split_label(text) == len(text) and line.ending is Ending.TAB)
    if verse and closes_later:
        return True
    if word in OPENERS and following[0].isalpha():
        return (full and cut_off) or (typed and closes_later and text.endswith(","))
    if full or (cut_off and (closes_later or (typed and text.endswith(".")))):
        return True
    if typed and closes_later and len(text) <= _WIDEST_WRAP and _INNER_END.search(text):
        return True
    # In a text without capitals, a heading's next line starts in lower case too.
    lower = (word[:1].islower() and not (uncased and len(text) < 0.6 * len(following))) or following[
        0
    ] in ",;–"
    return closes_later and lower and line.ending is not Ending.PARAGRAPH


def join(text: str, following: str) -> tuple[int, str]:
    """How many characters to take off a line's end, and what to put between it and the next."""
    if following[0] in ",;" or _GLUED.search(text[-7:]):
        return 0, ""
    if not _is_hyphenated(text):
        return 0, " "
    if text.endswith(SOFT_HYPHEN):
        return 1, ""
    word, head = _last_word(text)[:-1].rpartition("-")[2], following[:40].partition(" ")[0]
    if (head in _SUSPENDING and word.lower() not in ("den", "kür")) or head.endswith("-,"):
        return 0, " "  # 'Hin- / und Rückfahrt', but 'den- / noch'
    if following[0].islower():
        # 'Verkehrs- / verbindung', but 'x- / beliebig', '20- / jährig' and 'deutsch- / französisch'
        paired = _PAIRED.fullmatch(word) and _PAIRED.match(following)
        return int(len(word) > 1 and word[-1].islower() and not paired), ""
    # 'E-Mail- / Adresse', but 'VERKEHRS- / MITTEL'
    return int(len(word) > 3 and word.isupper() and _first_word(following).isupper()), ""


def wrap_width(runs: Sequence[Sequence[Line]]) -> int | None:
    """The column at which a text is hard-wrapped, judged by the lines that plainly go on in the next."""
    wrapped = [
        line
        for run in runs
        for line, following in pairwise(run)
        if line.ending in (Ending.BREAK, Ending.PARAGRAPH)
        and _NARROWEST_WRAP <= len(line.text) <= _WIDEST_WRAP
        and goes_on(line.text, following.text)
        and not is_salutation(line.text)
    ]
    if not wrapped:
        return None
    width = int(median(len(line.text) for line in wrapped))
    # Where paragraphs run on in one long line, those breaks were typed on purpose.
    too_long = sum(len(line.text) > 1.3 * width + 10 for run in runs for line in run)
    # One short line that goes on is an accident; several are a column.
    needed = 3 if width < 28 or wrapped[0].ending is Ending.PARAGRAPH else 2 if width < 45 else 1
    punctuated = any(is_closed(line.text) or _INNER_END.search(line.text) for run in runs for line in run)
    return width if len(wrapped) >= needed + 4 * too_long and (punctuated or width >= 45) else None


def breaks(run: Sequence[Line], width: int | None) -> list[bool]:
    """For each line of a run: whether it ends a block."""
    result = [True] * len(run)
    verse = _is_verse(run)
    longest = max(len(line.text) for line in run)
    uncased = all(line.text.islower() for line in run)
    closes_later = False
    for index in reversed(range(len(run) - 1)):
        line, following = run[index], run[index + 1].text
        text = line.text
        closes_later = (
            (closes_later and not result[index + 1])
            or is_closed(following)
            or (following.endswith(":") and following[0].islower())
            or bool(_INNER_END.search(following))
        )
        if line.ending in (Ending.WRAP, Ending.TAB) or line.page:
            full = line.ending is Ending.WRAP
        elif width:
            room = 0.95 * width - len(text) - len(following[:60].partition(" ")[0])
            full = room < 0 and len(text) <= 1.3 * width + 10
        else:
            full = closes_later and line.ending is Ending.BREAK and _looks_full(text, following, longest)
        in_verse = verse and not (index == 0 and _is_title(run))
        if _closes_bracket(run[max(index - 1, 0) : index + 1], following):
            result[index] = False
            continue
        result[index] = not _continues(
            line, following, full=full, closes_later=closes_later, verse=in_verse, uncased=uncased
        )
    return result


def _closes_bracket(before: Sequence[Line], following: str) -> bool:
    """'(Lehrbuch, S. / 24) und' has no list item."""
    if before[-1].ending is Ending.TAB or not _CLOSES_BRACKET.match(following):
        return False
    text = " ".join(line.text[-_WIDEST_WRAP:] for line in before).replace(":(", "").replace("-(", "")
    return text.rfind("(") > text.rfind(")")


def _looks_full(text: str, following: str, longest: int) -> bool:
    """In a text too short to show its width: a line as long as any, and long for a heading."""
    wordy = len(text) >= 30 and text.count(" ") >= (3 if _last_word(text)[0].islower() else 6)
    return (
        wordy
        and 0.7 * longest <= len(text) <= _WIDEST_WRAP
        and text[-1].isalnum()
        and not split_marker(text)[0]
        and not re.match(r"Sie \w+t\b", following)
    )


def _is_verse(run: Sequence[Line]) -> bool:
    """Short lines of like length, among which a comma ends one, or which rhyme."""
    texts = [line.text for line in run]
    if not 3 <= len(run) <= 60 or any(len(text) > _LONGEST_VERSE for text in texts):
        return False
    if any(split_marker(text)[0] or split_label(text) or is_salutation(text) for text in texts):
        return False
    inner_ends = sum(bool(_INNER_END.search(text)) for text in texts)
    return inner_ends <= len(run) // 8 and (
        any(text.endswith((",", ";")) for text in texts[:-1]) or _is_unpunctuated_verse(texts)
    )


def _is_unpunctuated_verse(texts: Sequence[str]) -> bool:
    """It rhymes, or its sentences go on with 'Und'. A last full stop tells it from a list."""
    if len(texts) < 4 or not is_closed(texts[-1]) or all(map(is_closed, texts[1:])):
        return False
    if min(map(len, texts[1:])) < 0.5 * max(map(len, texts)):
        return False
    words = [_last_word(text).lower().translate(_SOUNDS_ALIKE) for text in texts]
    rhymes = [match[0] if (match := _RHYME.search(_SILENT.sub("", word))) else word for word in words]
    pairs = sum(
        any(
            rhymes[index] == rhymes[other] and word != words[other]
            for other in range(max(index - 3, 0), index)
        )
        for index, word in enumerate(words)
    )
    joined = sum(not is_closed(a) and b.startswith(("Und ", "Oder ")) for a, b in pairwise(texts))
    return pairs + joined >= max(2, 0.35 * len(texts))


def _is_title(run: Sequence[Line]) -> bool:
    first = run[0].text
    short = len(first) < 0.7 * median(len(line.text) for line in run)
    return short and first[-1].isalnum() and not run[1].text[0].islower()
