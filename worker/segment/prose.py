"""Which stretches of a block are sentences, and what the others are."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import partial
from hashlib import blake2b
from itertools import islice
from typing import Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from shared import limits
from shared.result import SkippedKind
from worker.extract.blocks import FORMULA, GAP, PROSE_KINDS, Block
from worker.extract.markers import (
    OPENERS,
    is_caption,
    is_closing,
    is_salutation,
    split_label,
    split_marker,
)
from worker.extract.refusals import too_many_passages
from worker.german.abbreviations import is_abbreviation
from worker.german.conjugation import verbs
from worker.german.spelling import EMOJI
from worker.german.word_set import word_set
from worker.german.word_table import word_table
from worker.recall import Recall
from worker.segment.language import Language, identify, without_addresses
from worker.segment.references import find_references
from worker.segment.sentences import is_opener, split_sentences
from worker.segment.speakers import cue_end, find_speakers


class Unit(Struct, array_like=True, gc=False):
    """A stretch of a block's text."""

    block: int
    start: int
    end: int
    # Why it is skipped, or None while it may be a sentence.
    kind: SkippedKind | None = None
    # What the parse must show for it to count, and what it is otherwise.
    needs: Literal["verb", "main_clause"] | None = None
    otherwise: SkippedKind = "fragment"
    # A speaker or label in front of it: where that starts, and its kind.
    label: tuple[int, SkippedKind] | None = None
    language: Language | None = None


_WHOLE_BLOCKS = re.compile(
    r"(?P<source>\(?(?:(?:Bild|Text)?[Qq]uellen?|Fotos?|Lizenz|Illustration(?:en)?): |©|Copyright )"
    # 'Kapitel 5: Wir ziehen um'
    r"|(?P<heading>(?:Kapitel|Lektion|Einheit|Modul|Woche|Arbeitsblatt|Thema|Titel)(?: \d+)?: [^.!?]{1,80}$)"
    r"|(?P<page_footer>(?:Seite \d+(?: ?(?:von|/) ?\d+)?|[-–] \d+ [-–])$)"
)
# 'Richtig oder falsch?' heads a task. Behind a dash or a number it is asked.
_CHOICE = re.compile(r"\w{1,40}(?:, \w{1,40}){0,3} oder \w{1,40}\?$")
_LONGEST_CAPTION = 300
# These head a task or a fact. Any other word before a colon is taken for a speaker.
_LABELS = word_set("""
    Aufgabe Aufgaben Übung Teil Lektion Kapitel Schritt Frage Antwort Lösung Lösungen Beispiel Beispiele Tipp
    Hinweis Achtung Wichtig Merke Regel Info Thema Titel Ziel Lernziel Lernziele Niveau Dauer Zeit Ort Datum
    Name Vorname Klasse Kurs Material Materialien Hausaufgabe Hausaufgaben Arbeitsauftrag Betreff Punkte Preis
    Termin Treffpunkt Wortschatz Grammatik Zutaten Fazit Definition Text Bild Woche Tag Einheit Arbeitsblatt
""")
_REPLIES = re.compile(
    r"[„»\"]?(?:Ja|Nein|Doch|Hallo|Danke|Bitte|Gerne?|Okay|Gut|Guten? (?:Tag|Morgen|Abend|Nacht)"
    r"|Sehr|Tschüss?|Auf Wieder\w+|Bis|Vielen|Leider|Natürlich|Genau|Klar|Kein Problem"
    r"|Entschuldigung|Moment)\b|.{0,60}, (?:bitte|danke)\b"
)
_CLOSED = re.compile(r"""([.!?…])[)\]"'“”‘’«»‹› ]{0,4}$""")
_LETTERS = re.compile(r"[^\W\d_]{2}|[\u3040-\u9fff]")
_SMALL_WORD = re.compile(r"(?<![^\s„»\"(])[a-zäöü][a-zäöüß]")
_CODE = re.compile(r"[{}]|\w\(.{0,80}\)[;:]?$|[=!<>]=|\w = .{0,80};$|</\w+>|^<\w+>(?! [a-zäöü])|<\w+ \w+=")
# What a worksheet puts behind a sentence: a line to write on, boxes to tick, a hint in brackets, a smiley.
_TAIL = re.compile(
    r"""(?<=[.!?])["“”«]? ((?>(?:___|\([^().!?]{0,40}\)|[☐□☑☒○◯❑].{0,60}|[:;]-?[)(D]"""
    r"""|\[ ?\]|:[a-z_]{2,30}:|(?:richtig|wahr|ja|r) ?[/|–] ?(?:falsch|nein|f)"""
    r"""|[\u2600-\u27bf\ufe0f\u200d\U0001f300-\U0001faff]) ?){1,6}+)$"""
)
# Starts that the marks alone do not show: a lettered item, commas typed for „, a sentence behind a smiley.
_HIDDEN_START = re.compile(
    r" (?:(?<=[.!?:] )(?=[a-h]\) [A-ZÄÖÜ„_])|(?<=[a-zäöüß]{2}[.!?] )(?=,,[A-ZÄÖÜ])"
    rf"|(?:(?<=[{EMOJI}] )|(?<=[:;][)(D] )|(?<=[:;]-[)(D] ))(?=(?P<after_smiley>[A-ZÄÖÜ][a-zäöüß]+)[ ,]))"
)
_INNER_NUMBER = re.compile(r"(?:[a-h]\)|\d{1,2}[.)]|\(\d{1,2}\)) (?=[A-ZÄÖÜ„_])")
# With no colon: 'Aufgabe 2 Lesen Sie den Text.', 'Ü2 Hört zu.'
_TASK = re.compile(
    r"((?:(?:Aufgabe|Übung|Schritt|Frage|Teil|Nr\.) |[AÜ] ?)?\d{1,2}[a-h]?) (?=([A-ZÄÖÜ][\w-]*)( Sie\b)?)"
)
_ADDRESSED = re.compile(r"\b(?:[Dd]u|dir|dich|Sie|Ihnen|ihr|euch|ich)\b|:")
_SIGNATURE_LINES = 3


def segment(blocks: Sequence[Block], known: Recall[list[Unit]] | None = None) -> list[Unit]:
    units = list(islice(find_units(blocks, known or Recall()), limits.MAX_PASSAGES + 1))
    if len(units) > limits.MAX_PASSAGES:
        raise too_many_passages()
    lengths: Counter[Language | None] = Counter()
    for unit in units:
        lengths[unit.language] += unit.end - unit.start
    # In a document in another language, a sentence has to show that it is German.
    if lengths[Language.OTHER] > 2 * lengths[Language.GERMAN]:
        for unit in units:
            unit.kind = "not_german" if unit.language is Language.UNCLEAR else unit.kind
    return units


def find_units(blocks: Sequence[Block], known: Recall[list[Unit]]) -> Iterator[Unit]:
    labels = Counter(label for block in blocks if ":" in block.text for label in _labels(block.text))
    signature, is_first, punctuated = 0, True, _is_punctuated(blocks)
    references, speakers = find_references(blocks), find_speakers(blocks)
    # All that a block's units depend on besides the block.
    context = _digest(repr((sorted(speakers), sorted(label for label in labels if labels[label] > 1))))
    for index, block in enumerate(blocks):
        text = block.text
        kind = _kind_of_whole(block) if block.kind in PROSE_KINDS else cast(SkippedKind, block.kind)
        kind = kind or ("source" if index in references else None)
        if signature and not kind and _may_be_name(text):
            kind, signature = "salutation", signature - 1
        else:
            signature = _SIGNATURE_LINES * (kind == "salutation" and is_closing(text))
        if not kind and len(text) < 90 and _is_title(blocks, index, is_first, punctuated):
            kind = "heading"
        if kind:
            yield Unit(index, 0, len(text), kind)
        else:
            units = known.one(
                _digest(f"{context}{block.kind} {text}"), partial(_prose_units, block, labels, speakers)
            )
            yield from (replace(unit, block=index) for unit in units)
        is_first = is_first and block.kind == "page_header"


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=16).hexdigest()


def _prose_units(block: Block, labels: Counter[str], speakers: Set[str]) -> list[Unit]:
    return _with_languages(block.text, list(_units(0, block, labels, speakers)))


def settle(unit: Unit, text: str, is_sentence: bool) -> list[Unit]:
    """The unit with its final kind, once it is parsed. A label is set apart only in front of a sentence."""
    kind = unit.kind or (None if is_sentence else unit.otherwise)
    if not unit.label:
        return [Unit(unit.block, unit.start, unit.end, kind)]
    start, label_kind = unit.label
    if kind and kind != "not_german":
        return [Unit(unit.block, start, unit.end, kind)]
    end = start + len(text[start : unit.start].rstrip())
    return [Unit(unit.block, start, end, label_kind), Unit(unit.block, unit.start, unit.end, kind)]


def _labels(text: str) -> Iterator[str]:
    for start in re.finditer(r"^|[.!?…“] (?=[^\W\d][^:.]{0,40}:)", text):
        head = text[start.end() : start.end() + 120]
        yield head[: split_label(head)]


def _kind_of_whole(block: Block) -> SkippedKind | None:
    text = block.text
    if block.kind != "list_item" and _CHOICE.match(text):
        return "heading"
    if len(text) <= _LONGEST_CAPTION and (match := _WHOLE_BLOCKS.match(text)):
        return cast(SkippedKind, match.lastgroup)
    if len(text) <= _LONGEST_CAPTION and is_caption(text):
        return "caption"
    return "salutation" if is_salutation(text) else None


def _may_be_name(text: str) -> bool:
    return len(text) < 50 and not _CLOSED.search(text) and not _SMALL_WORD.search(text, 1)


def _is_title(blocks: Sequence[Block], index: int, is_first: bool, punctuated: bool) -> bool:
    """'Berlin wird teurer' is a clause, but above prose with full stops it is a title."""
    block, after = blocks[index], blocks[index + 1 : index + 7]
    text = block.text
    if not after or block.kind == "table_cell" or GAP in text or re.search("[.!?] [A-Z]", text[4:]):
        return False
    if block.kind == "list_item" and any(
        b.kind == "list_item" for b in (after[0], *blocks[index - 1 : index])
    ):
        return False
    prose = [len(b.text) if b.kind == "paragraph" and _CLOSED.search(b.text[-6:]) else 0 for b in after]
    if text.endswith("?"):
        asks_reader = _ADDRESSED.search(text)
        return is_first and prose[0] >= 150 and text[0] == "W" and text.count(" ") < 7 and not asks_reader
    if not text[-1].isalnum() or not text[0].isupper() or (text.startswith("Ich ") and not is_first):
        return False
    if after[0].kind == "list_item":
        return text.count(" ") <= 3
    if is_first and not text.startswith("Ich "):
        return max(prose) >= 60
    short = text.count(" ") < 7
    return not split_label(text) and prose[0] >= (20 if short and punctuated else 100)


def _is_punctuated(blocks: Sequence[Block]) -> bool:
    """Its writer ends sentences with full stops, so that leaving one out means something."""
    paragraphs = [block.text for block in blocks if block.kind == "paragraph"]
    closed = sum(len(text) for text in paragraphs if _CLOSED.search(text[-6:]))
    return closed >= max(300, 0.7 * sum(map(len, paragraphs)))


def _units(index: int, block: Block, labels: Counter[str], speakers: Set[str]) -> Iterator[Unit]:
    text, spoken_from = block.text, 0
    for start, end in _spans(text):
        if speakers and start >= spoken_from and (cue := cue_end(text, start, speakers)):
            yield Unit(index, start, cue, "speaker")
            spoken_from = cue + 1
        if (start := max(start, spoken_from)) >= end:
            continue
        number = _INNER_NUMBER.match(text, start, end) if start else None
        if number and split_marker(text[start : start + 40])[0]:
            yield Unit(index, start, number.end() - 1, "label")
            start = number.end()
        if text.startswith(f"{GAP} ", start) and text[start + 4 : start + 20].partition(" ")[0] in OPENERS:
            # The line to answer the question before it.
            yield Unit(index, start, start + len(GAP), "form_field")
            start += len(GAP) + 1
        tail = _TAIL.search(text, max(start, end - 150), end) if text[end - 1] not in ".!?" else None
        unit = Unit(index, start, tail.start(1) - 1 if tail else end)
        _take_label(unit, text, labels)
        _judge(unit, block)
        yield unit
        if tail:
            yield Unit(index, tail.start(1), end, "form_field" if GAP in tail[1] else "fragment")


def _spans(text: str) -> Iterator[tuple[int, int]]:
    for start, end in split_sentences(text):
        for space in _HIDDEN_START.finditer(text, start, end):
            if not space["after_smiley"] or _starts_after_smiley(text, start, space):
                yield start, space.start()
                start = space.end()
        yield start, end


def _starts_after_smiley(text: str, start: int, space: re.Match[str]) -> bool:
    """'Bis bald 😀 Später kommt Tom', but not 'Ich mag 🍕 Pizza'."""
    word, before = space["after_smiley"], text[max(start, space.start() - 60) : space.start()]
    is_verb = bool(verbs().readings(word.lower())) and not word_table().is_noun(word.casefold())
    return bool(_LETTERS.search(before)) and (word in OPENERS or is_opener(word) or is_verb)


def _take_label(unit: Unit, text: str, labels: Counter[str]) -> None:
    task = _TASK.match(text, unit.start, unit.end)
    if task and (task[2] in OPENERS or _may_be_command(task[2]) or (task[3] and task[2].endswith("n"))):
        unit.label, unit.start = (unit.start, "label"), task.end()
        return
    length = split_label(text[unit.start : min(unit.end, unit.start + 120)])
    if not length or unit.start + length == unit.end:
        return
    label = text[unit.start : unit.start + length]
    first = label.partition(" ")[0].rstrip(":")
    # 'Der Grund: Es regnet.' is one sentence, unless 'Der Grund' keeps speaking.
    expected = first in _LABELS or split_label(text)
    if labels[label] > 1 or (expected and first not in OPENERS):
        unit.label = unit.start, "label" if first in _LABELS else "speaker"
        unit.start += length + 1


def _judge(unit: Unit, block: Block) -> None:
    """All that can be told without a parse."""
    text = block.text[unit.start : unit.end]
    closed = _CLOSED.search(text[-6:])
    words = without_addresses(text, "")
    unit.otherwise = _kind_of_fragment(unit, block, text)
    if len(text) > limits.MAX_SENTENCE_CHARACTERS:
        unit.kind = "too_long"
    elif not _LETTERS.search(words):
        unit.kind = "formula" if FORMULA in text else unit.otherwise
    elif not closed:
        if _CODE.search(text[-200:]):
            unit.kind = "code"
        elif unit.label and unit.label[1] == "speaker" and _REPLIES.match(text):
            pass
        elif _SMALL_WORD.search(words) or _may_be_clause(words):
            unit.needs = "main_clause"
        else:
            unit.kind = unit.otherwise
    elif closed[1] in ".…" and _may_be_fragment(unit, block, text):
        # 'sich freuen auf + Akk.' has a verb, but is an entry in a word list.
        unit.needs = "main_clause" if text[0].islower() else "verb"


def _may_be_clause(text: str) -> bool:
    """With no word in lower case: 'Lesen Sie', 'Ich ___ Anna', 'Lies Seite 3'."""
    first, _, rest = text.partition(" ")
    return bool(rest) and (
        rest.startswith("Sie") or first in ("Ich", "Du", "Er", "Wir") or _may_be_command(first)
    )


def _may_be_command(word: str) -> bool:
    """Only the parse can tell. 'Teile' in '2 Teile fehlen' is more likely a noun."""
    form = word.lower()
    return any(reading.mood == "Imp" for reading in verbs().readings(form)) and not word_table().is_noun(form)


def _may_be_fragment(unit: Unit, block: Block, text: str) -> bool:
    """'Guten Tag.' is a sentence, but not 'Kursbuch S. 24 ff.', 'Dauer: 2 Stunden.' or '• Ein Heft.'"""
    if text.count(" ") >= 8 or _REPLIES.match(text) or (unit.label and unit.label[1] == "speaker"):
        return False
    if unit.label:
        return True
    is_whole = unit.start == 0 and unit.end == len(block.text)
    last = text.rstrip(".)").rpartition(" ")[2]
    unfinished = text.endswith(("…", "...")) or last[-1:].isdigit() or is_abbreviation(last)
    bracketed = text.startswith("(") and text.endswith(")")
    return bracketed or (is_whole and (block.kind == "list_item" or unfinished))


def _kind_of_fragment(unit: Unit, block: Block, text: str) -> SkippedKind:
    if GAP in text:
        return "form_field"
    if block.kind != "paragraph":
        return "list_fragment" if block.kind == "list_item" else "table_cell"
    if text.endswith(":"):
        return "label"
    is_whole = (unit.label[0] if unit.label else unit.start) == 0 and unit.end == len(block.text)
    return "heading" if is_whole and block.text[0].isupper() and len(text) <= 90 else "fragment"


def _with_languages(text: str, units: list[Unit]) -> list[Unit]:
    """A sentence that shows no language has that of its paragraph."""
    # A word or two with no full stop is a fragment in any language.
    asked = [
        unit
        for unit in units
        if unit.kind is None or (unit.kind == unit.otherwise and not _is_latin(text[unit.start : unit.end]))
    ]
    languages = [identify(text[unit.start : unit.end]) for unit in asked]
    foreign = Language.OTHER in languages and Language.GERMAN not in languages
    is_german = Language.GERMAN in languages and Language.OTHER not in languages
    for unit, language in zip(asked, languages, strict=True):
        unit.language = Language.GERMAN if is_german and language is Language.UNCLEAR else language
        if foreign or language is Language.OTHER:
            unit.kind = "not_german"
    return units


def _is_latin(text: str) -> bool:
    return not re.search(r"[\u0370-\u1dff\u3040-\ud7ff]{2}", text)
