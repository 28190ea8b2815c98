"""What a learner reads in each kind of activity. Of a kind that has no entry here, only the description."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from shared import limits
from shared.errors import InputError
from worker.extract.courses.items import plain_title, unread_activity
from worker.extract.courses.moodle.files import Area
from worker.extract.courses.moodle.questions import QuestionBank
from worker.extract.courses.moodle.records import as_html, field, heading, modified, number
from worker.extract.exercises import first_time, options, sections
from worker.extract.h5p import h5p_to_html
from worker.extract.packages import Element
from worker.extract.refusals import text_too_long


@dataclass(frozen=True, slots=True)
class Page:
    """A text that is judged by itself: an activity's own, a chapter or a summary."""

    markup: str
    modified_at: datetime | None = None
    # What follows the activity's id, title and address. Empty for its main text.
    id_suffix: str = ""
    title: str = ""
    query: str = ""
    visible: bool = True
    # Files that a learner reaches only by a link in the text, and files that are listed beside it.
    embedded: Sequence[Area] = ()
    attached: Sequence[Area] = ()
    # Why some more of the activity is not read.
    unread: InputError | None = None


# Text fields after the description.
_FIELDS = {
    "page": ("content",),
    "assign": ("activity",),
    "workshop": ("instructauthors", "instructreviewers", "conclusion"),
    **dict.fromkeys(("label", "book", "lesson", "quiz", "choice", "feedback", "url", "subsection"), ()),
    **dict.fromkeys(("resource", "folder", "imscp", "h5pactivity", "hvp"), ()),
}
# File areas besides the description's.
_EMBEDDED = {
    "page": ("content",),
    "assign": ("activityattachment",),
    "workshop": _FIELDS["workshop"],
    "lesson": ("page_contents", "page_answers", "page_responses"),
    "quiz": ("feedback",),
    "feedback": ("item", "page_after_submit"),
}
_ATTACHED = {
    "assign": "introattachment",
    "lesson": "mediafile",
    "resource": "content",
    "folder": "content",
    "imscp": "content",
    "h5pactivity": "package",
}
# Their one file is the activity, and has its id.
SINGLE_FILES = ("resource", "h5pactivity")
_WRITTEN_BY_USERS = ("forum", "glossary", "wiki", "data", "chat")

# End of branch, cluster and end of cluster steer a lesson and are never shown.
_UNSHOWN_PAGES = ("21", "30", "31")
# Short answer, numerical and essay.
_TYPED_ANSWERS = ("1", "8", "10")
_MATCHING = "5"


def activity_pages(root: Element, module: str, bank: Callable[[], QuestionBank]) -> list[Page]:
    record = next((child for child in root if child.tag == module), None)
    if record is None:
        raise InputError("damaged_file", "The backup's record of this activity is damaged.")
    component, context = f"mod_{module}", root.get("contextid", "")
    page = Page(
        sections(as_html(record, name) for name in ("intro", *_FIELDS.get(module, ()))),
        modified([record]),
        embedded=[Area(component, name, context) for name in ("intro", *_EMBEDDED.get(module, ()))],
        attached=[Area(component, _ATTACHED[module], context)] if module in _ATTACHED else [],
    )
    if module in SINGLE_FILES:
        return [replace(page, id_suffix="/description", title="Beschreibung")]
    if module == "book":
        return [page, *_chapters(record)]
    if module == "quiz":
        return [_quiz(page, record, bank)]
    if module == "lesson":
        steps = _lesson_pages(record)
        page = replace(page, modified_at=modified([record, *steps]))
        return [_followed_by(page, [part for step in steps for part in _lesson_page(step)])]
    if module in _MORE:
        return [_followed_by(page, list(_MORE[module](record)))]
    if module in _WRITTEN_BY_USERS:
        cause = InputError("user_data", "Posts and entries are users' data. Lesbar never reads them.")
        return [replace(page, unread=cause)]
    return [page if module in _FIELDS else replace(page, unread=unread_activity())]


def grading_pages(root: Element) -> list[Page]:
    """The rubric or marking guide that learners see with a task. The notes for markers are left out."""
    criteria = [
        criterion
        for area in root.iterfind("area")
        for definition in area.iterfind("definitions/definition")
        if field(definition, "method") == field(area, "activemethod")
        and not re.search(r'"alwaysshowdefinition":\s*(?:null|"?0)', field(definition, "options"))
        for criterion in definition.iter("criterion", "guidecriterion")
    ]
    markup = sections(part for criterion in criteria for part in _criterion(criterion))
    return [Page(markup, id_suffix="/criteria", title="Bewertungskriterien")] if markup else []


def _criterion(record: Element) -> list[str]:
    levels = (html.escape(level.text or "") for level in record.iter("definition"))
    return [as_html(record, "description"), options(levels)]


def _followed_by(page: Page, parts: list[str]) -> Page:
    if sum(map(len, parts)) > limits.MAX_PART_BYTES:
        raise text_too_long()
    return replace(page, markup="\n".join(filter(None, (page.markup, sections(parts)))))


def _chapters(book: Element) -> Iterator[Page]:
    in_hidden = False
    for chapter in sorted(book.iterfind("chapters/chapter"), key=lambda entry: number(entry, "pagenum")):
        key, hidden = chapter.get("id", field(chapter, "pagenum")), bool(number(chapter, "hidden"))
        in_hidden = in_hidden if number(chapter, "subchapter") else hidden
        yield Page(
            sections([heading(chapter, "title"), as_html(chapter, "content")]),
            modified([chapter]),
            id_suffix=f"/chapter-{key}",
            title=plain_title(field(chapter, "title")),
            query=f"&chapterid={key}" if key.isdecimal() else "",
            visible=not (hidden or in_hidden),
            embedded=[Area("mod_book", "chapter", key)],
        )


def _lesson_pages(lesson: Element) -> list[Element]:
    """Each page names the next. Any that the chain misses come last."""
    unread = {page.get("id", f"#{index}"): page for index, page in enumerate(lesson.iterfind("pages/page"))}
    following = next((key for key, page in unread.items() if field(page, "prevpageid") == "0"), "")
    pages = []
    while following in unread:
        pages.append(unread.pop(following))
        following = field(pages[-1], "nextpageid")
    return [page for page in [*pages, *unread.values()] if field(page, "qtype") not in _UNSHOWN_PAGES]


def _lesson_page(page: Element) -> list[str]:
    records, kind = page.findall("answers/answer"), field(page, "qtype")
    answers = [as_html(record, "answer_text", "answerformat") for record in records]
    feedback = [as_html(record, "response") for record in records]
    if kind == _MATCHING:
        # The first two answers are the feedback for right and wrong. The others' responses are their matches.
        answers, feedback = answers[2:] + feedback[2:], answers[:2]
    shown = "" if kind in _TYPED_ANSWERS else options(answers)
    return [heading(page, "title"), as_html(page, "contents"), shown, *dict.fromkeys(feedback)]


def _quiz(page: Page, quiz: Element, bank: Callable[[], QuestionBank]) -> Page:
    headings = {
        number(section, "firstslot"): heading(section, "heading")
        for section in quiz.iterfind("sections/section")
        if field(section, "heading")
    }
    parts: list[str] = []
    areas = list(page.embedded)
    asked: set[Element] = set()
    drawn_from: set[tuple[str, bool]] = set()
    given: set[str] = set()
    missing = 0
    for slot in sorted(
        quiz.iterfind("question_instances/question_instance"), key=lambda s: number(s, "slot")
    ):
        parts.append(headings.get(number(slot, "slot"), ""))
        records = bank().asked(slot, drawn_from)
        missing += records is None
        for record in (record for record in records or () if record not in asked):
            asked.add(record)
            question = bank().read(record)
            parts += [question.markup, *first_time(question.feedback, given)]
            areas += question.areas
    parts += [as_html(feedback, "feedbacktext") for feedback in quiz.iterfind("feedbacks/feedback")]
    cause = InputError(
        "missing_file", f"The backup lacks {missing} of its questions. Back it up with the question bank."
    )
    return replace(
        _followed_by(page, parts),
        modified_at=modified([quiz, *asked]),
        embedded=areas,
        unread=cause if missing else None,
    )


def _choice(choice: Element) -> Iterator[str]:
    yield options(field(option, "text") for option in choice.iterfind("options/option"))


def _survey(feedback: Element) -> Iterator[str]:
    for item in sorted(feedback.iterfind("items/item"), key=lambda item: number(item, "position")):
        kind, presentation = field(item, "typ"), field(item, "presentation")
        if kind not in ("pagebreak", "captcha", "info"):
            yield presentation if kind == "label" else field(item, "name")
        if kind.startswith("multichoice"):
            # 'r>>>>>1####gut|2####schlecht<<<<<1'
            listed = presentation.rpartition(">>>>>")[2].partition("<<<<<")[0]
            yield options(option.rpartition("####")[2].strip() for option in listed.split("|"))
    yield as_html(feedback, "page_after_submit")


def _assessment_form(workshop: Element) -> Iterator[str]:
    """A workshop keeps the forms of every strategy that it ever had."""
    name = f"subplugin_workshopform_{field(workshop, 'strategy')}_workshop"
    for form in (child for child in workshop if child.tag == name):
        for description in form.iter("description"):
            yield from _criterion(description.getparent())


def _interactive_content(hvp: Element) -> Iterator[str]:
    """The H5P plugin keeps its content in the record, where Moodle's own activity has a file."""
    yield h5p_to_html(field(hvp, "machine_name"), field(hvp, "json_content").encode())


_MORE = {"choice": _choice, "feedback": _survey, "workshop": _assessment_form, "hvp": _interactive_content}
