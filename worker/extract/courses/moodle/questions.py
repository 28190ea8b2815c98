"""A backup's question bank: which questions a quiz asks, and each as a learner reads it."""

import html
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from worker.extract.blocks import GAP
from worker.extract.courses.moodle.files import Area
from worker.extract.courses.moodle.records import as_html, field, number
from worker.extract.exercises import options, sections
from worker.extract.packages import Element
from worker.german.word_set import word_set

# Their answers are shown. Those of other types are typed in, or are Moodle's own 'Wahr' and 'Falsch'.
_WITH_OPTIONS = word_set(
    "multichoice multichoiceset oumultiresponse calculatedmulti ordering gapselect ddwtos"
)
# '[[2]]' stands for their second answer, and an answer's feedback field holds its group.
_WITH_NUMBERED_GAPS = word_set("gapselect ddwtos")
_OUTCOMES = ("correctfeedback", "partiallycorrectfeedback", "incorrectfeedback")
_NUMBERED_GAP = re.compile(r"\[\[(\d{1,3})\]\]")
_CLOZE_GAP = re.compile(r"\{#(\d{1,3})\}")


@dataclass(frozen=True, slots=True)
class Question:
    # Its text, and its options below.
    markup: str
    # With its hints.
    feedback: list[str]
    areas: list[Area]


class QuestionBank:
    def __init__(self, root: Element) -> None:
        self._by_id = {question.get("id"): question for question in root.iter("question")}
        self._versions = {
            entry.get("id"): sorted(entry.iter("question_versions"), key=lambda v: -number(v, "version"))
            for entry in root.iter("question_bank_entry")
        }
        self._categories = {category.get("id"): category for category in root.iter("question_category")}
        self._subcategories = defaultdict(list)
        for key, category in self._categories.items():
            self._subcategories[field(category, "parent")].append(key)
        self._read: dict[Element, Question] = {}

    def asked(self, slot: Element, drawn_from: set[tuple[str, bool]]) -> list[Element] | None:
        """A slot's question, or all that it may draw. None if the backup lacks them.

        `drawn_from` collects the categories of one quiz, whose slots often draw from the same.
        """
        if (reference := slot.find("question_reference")) is not None:
            question = self._version(field(reference, "questionbankentryid"), number(reference, "version"))
        else:
            # Before Moodle 4.0, a slot names the question itself.
            question = self._by_id.get(field(slot, "questionid") or field(slot, "question"))
        if question is not None and field(question, "qtype") != "random":
            return [question]
        source = _random_source(slot, question)
        if source[0] not in self._categories:
            return None
        is_new = source not in drawn_from
        drawn_from.add(source)
        return list(self._candidates(*source)) if is_new else []

    def read(self, question: Element) -> Question:
        if question not in self._read:
            sequence = field(question, "plugin_qtype_multianswer_question/multianswer/sequence")
            gaps = [self._by_id.get(key) for key in sequence.split(",")[:999]]
            self._read[question] = _question(question, gaps)
        return self._read[question]

    def _version(
        self, entry: str, wanted: int, statuses: tuple[str, ...] = ("ready", "hidden")
    ) -> Element | None:
        """With none wanted, the latest that is no draft."""
        for version in self._versions.get(entry, []):
            if number(version, "version") == wanted or (not wanted and field(version, "status") in statuses):
                return version.find("questions/question")
        return None

    def _candidates(self, key: str, with_subcategories: bool) -> Iterator[Element]:
        keys, seen = [key], {key}
        for current in keys:
            category = self._categories[current]
            entries = category.iterfind("question_bank_entries/question_bank_entry")
            latest = (self._version(entry.get("id", ""), 0, ("ready",)) for entry in entries)
            for question in (*latest, *category.iterfind("questions/question")):
                if question is not None and _can_be_drawn(question):
                    yield question
            below = [key for key in self._subcategories[current] if with_subcategories and key not in seen]
            keys += below
            seen.update(below)


def _can_be_drawn(question: Element) -> bool:
    """The gaps of a cloze question are questions too, with it as their parent."""
    is_question = field(question, "qtype") not in ("random", "description")
    return is_question and not number(question, "parent") and not number(question, "hidden")


def _random_source(slot: Element, question: Element | None) -> tuple[str, bool]:
    """The category of a random question, and whether those below it count. Moodle has had four ways."""
    if category := field(slot, "questioncategoryid"):
        return category, bool(number(slot, "includingsubcategories"))
    if question is not None:
        category = next((above.get("id", "") for above in question.iterancestors("question_category")), "")
        return category, field(question, "questiontext") == "1"
    try:
        condition: Any = json.loads(field(slot, "question_set_reference/filtercondition"))
        if "filter" in condition:
            chosen = condition["filter"]["category"]
            key, below = chosen["values"][0], (chosen.get("filteroptions") or {}).get("includesubcategories")
        else:
            key, below = condition["questioncategoryid"], condition.get("includingsubcategories")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return "", False
    return str(key), below in (True, "1", "true")


def _question(question: Element, gaps: list[Element | None]) -> Question:
    kind, text = field(question, "qtype"), as_html(question, "questiontext")
    if kind in _WITH_NUMBERED_GAPS:
        text = _filled(
            _NUMBERED_GAP, text, [field(answer, "answertext") for answer in _own(question, "answer")]
        )
    elif kind == "multianswer":
        text = _filled(_CLOZE_GAP, text, [GAP if gap is None else _right_answer(gap) for gap in gaps])
    elif kind == "gapfill":
        text = _without_delimiters(text, field(question, "*/gapfill/delimitchars"))
    parts = [question, *dict.fromkeys(gap for gap in gaps if gap is not None)]
    templates = [as_html(essay, "responsetemplate") for essay in _own(question, "essay")]
    shown = options(option for part in parts for option in _options(part))
    return Question(
        sections([text, shown, *templates]),
        [feedback for part in parts for feedback in _feedback(part) if feedback],
        list(_areas(question)),
    )


def _own(question: Element, name: str) -> list[Element]:
    """The records of that name that the question's type adds."""
    types = (child for child in question if str(child.tag).startswith("plugin_qtype_"))
    return [record for plugin in types for record in plugin.iter(name)]


def _filled(gap: re.Pattern[str], text: str, answers: list[str]) -> str:
    """An answer is cut short, so that many gaps cannot multiply a long one."""
    by_number = dict(enumerate(answers, 1))
    return gap.sub(lambda match: by_number.get(int(match[1]), GAP)[:500], text)


def _without_delimiters(text: str, delimiters: str) -> str:
    """The Gapfill type has its answers in the text: 'Ich [heiße|bin] Anna.'"""
    left, right = map(re.escape, delimiters if len(delimiters) == 2 else "[]")
    return re.sub(f"{left}([^{left}{right}]*){right}", lambda gap: gap[1].partition("|")[0], text)


def _right_answer(gap: Element) -> str:
    def credit(answer: Element) -> float:
        return float(match[0]) if (match := re.match(r"[0-9]+\.?[0-9]*", field(answer, "fraction"))) else 0

    best = max(_own(gap, "answer"), key=credit, default=None)
    # A star in a typed answer is a wildcard.
    answer = "" if best is None else re.sub(r"(?<!\\)\*", "", field(best, "answertext")).replace("\\*", "*")
    return answer or GAP


def _options(question: Element) -> Iterator[str]:
    if field(question, "qtype") in _WITH_OPTIONS:
        yield from (as_html(answer, "answertext", "answerformat") for answer in _own(question, "answer"))
    pairs = _own(question, "match")
    yield from (as_html(pair, "questiontext") for pair in pairs)
    yield from dict.fromkeys(as_html(pair, "answertext") for pair in pairs)
    yield from (html.escape(field(drag, "label")) for drag in _own(question, "drag"))
    # The statements of the Kprime and multiple true/false types.
    yield from (as_html(row, "optiontext") for row in _own(question, "row"))


def _feedback(question: Element) -> Iterator[str]:
    if field(question, "qtype") not in _WITH_NUMBERED_GAPS:
        yield from (as_html(answer, "feedback") for answer in _own(question, "answer"))
    yield from (as_html(row, "optionfeedback") for row in _own(question, "row"))
    for name in _OUTCOMES:
        yield from (as_html(text.getparent(), name) for text in _own(question, name))
    yield as_html(question, "generalfeedback")
    yield from (as_html(hint, "hint") for hint in question.iterfind("question_hints/question_hint"))


def _areas(question: Element) -> Iterator[Area]:
    for name in ("questiontext", "generalfeedback", *_OUTCOMES):
        yield Area("question", name, question.get("id", ""))
    for answer in _own(question, "answer"):
        yield from (Area("question", name, answer.get("id", "")) for name in ("answer", "answerfeedback"))
    for hint in question.iterfind("question_hints/question_hint"):
        yield Area("question", "hint", hint.get("id", ""))
    yield from (Area("qtype_match", "subquestion", pair.get("id", "")) for pair in _own(question, "match"))
