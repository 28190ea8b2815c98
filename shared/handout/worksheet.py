"""The handout as DOCX: the numbered text, its new words and grammar, and a gap exercise with its key."""

from collections.abc import Iterable, Iterator
from itertools import islice

from shared import media
from shared.errors import InputError
from shared.handout.glossary import glosses
from shared.handout.lines import NumberedText
from shared.handout.paragraphs import (
    BOLD,
    DOTS_TO_THE_MARGIN,
    GREY,
    NEW_PAGE,
    QUIET,
    SPACE_BEFORE,
    UNDERLINED,
    WIDE_LINES,
    as_docx,
    heading,
    paragraph,
    run,
    tab,
)
from shared.patterns import PATTERNS
from shared.report.layout import NewThings
from shared.report.lean import AnyResult, AnySentence
from shared.report.phrases import Language, Phrases
from shared.result import GrammarEntry

# Some 40 pages.
MAX_CHARACTERS = 100_000
EXAMPLES = 3
GAP_SENTENCES = 12

_Example = tuple[AnySentence, list[tuple[int, int]]]


def worksheet(
    result: AnyResult, gaps: str | None = None, language: Language = "de", title: str | None = None
) -> bytes:
    """For a result with a target.

    `gaps` is the code of the pattern to practise. `language` is that of the headings. `title` stands above a
    text that opens with no heading.
    """
    if len(result.text) > MAX_CHARACTERS:
        raise InputError(
            "too_long_for_handout", f"A handout takes at most {MAX_CHARACTERS:,} characters. Send a part."
        )
    exercise = [
        example for entry in result.grammar if entry.code == gaps for example in _examples(result, entry)
    ]
    if gaps and not exercise:
        raise InputError(
            "pattern_not_in_text", "No sentence of the text has the pattern chosen for the gaps."
        )
    sheet = _Sheet(result, Phrases(language))
    paragraphs = [*sheet.title(title or ""), *sheet.text(), *sheet.words(), *sheet.grammar()]
    if gaps:
        paragraphs += sheet.gaps(PATTERNS[gaps].in_language(language).title, exercise[:GAP_SENTENCES])
    return as_docx(paragraphs)


def _examples(result: AnyResult, entry: GrammarEntry) -> Iterator[_Example]:
    spans, at = sorted(entry.spans), 0
    for sentence in result.sentences:
        within = []
        while at < len(spans) and spans[at][0] < sentence.end:
            within += [spans[at]] * (spans[at][0] >= sentence.start)
            at += 1
        if within:
            yield sentence, within


class _Sheet:
    """The paragraphs of each part."""

    def __init__(self, result: AnyResult, phrases: Phrases) -> None:
        self._result, self._phrases = result, phrases
        self._text, self._new = NumberedText(result), NewThings(result)

    def title(self, title: str) -> Iterator[str]:
        """Not one that was only taken from the file's name or the text's first line."""
        first_line = self._result.text.lstrip().partition("\n")[0].strip()
        is_taken = (
            media.suffix(title) in media.DOCUMENT_SUFFIXES
            or title == first_line
            or (title.endswith(" …") and first_line.startswith(title.removesuffix(" …")))
        )
        has_heading = bool(self._text.lines) and self._text.lines[0].number is None
        if title.strip() and not is_taken and not has_heading:
            yield heading(title, 1)

    def text(self) -> Iterator[str]:
        lines = self._text.lines
        for line in lines:
            words = [
                run(piece, UNDERLINED * is_new) for piece, is_new in self._new.marked(line.start, line.end)
            ]
            if line.number is None:
                yield paragraph(*words, style="Heading1" if line is lines[0] else "Heading2")
            else:
                number = run(str(line.number) * (line.number == 1 or line.number % 5 == 0), QUIET)
                layout = SPACE_BEFORE * line.opens_paragraph
                yield paragraph(number, tab(), run(line.marker), *words, style="BodyText", layout=layout)

    def words(self) -> Iterator[str]:
        if found := glosses(self._result, self._text):
            yield heading(self._phrases("handout.words"), 2)
        for gloss in found:
            yield paragraph(
                run(gloss.word, BOLD),
                run(f", {self._line(gloss.line)}" * bool(gloss.line), QUIET),
                run(f" = {', '.join(gloss.entry.easier)}" * bool(gloss.entry.easier)),
                # A line for the learner's own translation.
                run(" ", GREY) + tab(GREY),
                layout=DOTS_TO_THE_MARGIN,
            )

    def grammar(self) -> Iterator[str]:
        examples = {
            entry.code: list(islice(_examples(self._result, entry), EXAMPLES)) for entry in self._new.grammar
        }
        if any(examples.values()):
            yield heading(self._phrases("handout.grammar"), 2)
        for code in (code for code in examples if examples[code] and code in PATTERNS):
            yield heading(PATTERNS[code].in_language(self._phrases.language).title, 3)
            for sentence, spans in examples[code]:
                yield paragraph(
                    *(run(piece, BOLD * is_marked) for piece, is_marked in self._pieces(sentence, spans)),
                    run(f" ({self._line(self._text.number_at(spans[0][0]))})", QUIET),
                    style="ListBullet",
                )

    def gaps(self, title: str, examples: list[_Example]) -> Iterator[str]:
        """Each on a page of its own, so that neither the text nor the key gives the answers away."""
        answers = [[self._result.text[start:end] for start, end in spans] for _, spans in examples]
        yield heading(self._phrases("handout.exercise", title=title), 2, NEW_PAGE)
        yield paragraph(run(self._phrases("handout.fill_in")))
        box = sorted((words for row in answers for words in row), key=str.casefold)
        yield paragraph(run(" · ".join(box)), style="Quote")
        for number, example in enumerate(examples, 1):
            pieces = (
                "_" * min(2 * len(piece) + 4, 50) if is_gap else piece
                for piece, is_gap in self._pieces(*example)
            )
            yield paragraph(run(f"{number}. {''.join(pieces)}"), layout=WIDE_LINES)
        yield heading(self._phrases("handout.key"), 2, NEW_PAGE)
        for number, row in enumerate(answers, 1):
            yield paragraph(run(f"{number}. {' … '.join(row)}"))

    def _pieces(self, sentence: AnySentence, spans: Iterable[tuple[int, int]]) -> Iterator[tuple[str, bool]]:
        text, position = self._result.text, sentence.start
        for start, end in spans:
            yield from ((text[position:start], False), (text[start:end], True))
            position = end
        yield text[position : sentence.end], False

    def _line(self, number: int | None) -> str:
        return self._phrases("handout.line", number=str(number))
