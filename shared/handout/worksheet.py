"""The handout as DOCX: the numbered text, its new words and grammar, and a gap exercise with its key."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

import docx
from docx.document import Document
from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from shared.errors import InputError
from shared.handout.glossary import glosses, with_default_target
from shared.handout.lines import NumberedText
from shared.patterns import PATTERNS
from shared.report.layout import NewThings
from shared.report.phrases import Language, Phrases
from shared.result import GrammarEntry, Result, ScoredSentence

# Some 40 pages.
MAX_CHARACTERS = 100_000
EXAMPLES = 3
GAP_SENTENCES = 12

_TEXT_WIDTH = Cm(16.6)
_NUMBER_WIDTH = Cm(1)
_STYLES = (
    "Normal",
    "Default Paragraph Font",
    "Heading 1",
    "Heading 2",
    "Heading 3",
    "Body Text",
    "List Bullet",
    "Quote",
)
_GREY = RGBColor(0x59, 0x59, 0x59)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_Example = tuple[ScoredSentence, list[tuple[int, int]]]


def worksheet(result: Result, gaps: str | None = None, language: Language = "de") -> bytes:
    """`gaps` is the code of the pattern to practise. `language` is that of the headings."""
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
    sheet = _Sheet(with_default_target(result), Phrases(language))
    sheet.add_text()
    sheet.add_words()
    sheet.add_grammar()
    if gaps:
        sheet.add_gaps(PATTERNS[gaps].in_language(language).title, exercise[:GAP_SENTENCES])
    file = io.BytesIO()
    sheet.document.save(file)
    return file.getvalue()


def _examples(result: Result, entry: GrammarEntry) -> Iterator[_Example]:
    spans, at = sorted(entry.spans), 0
    for sentence in result.sentences:
        within = []
        while at < len(spans) and spans[at][0] < sentence.end:
            within += [spans[at]] * (spans[at][0] >= sentence.start)
            at += 1
        if within:
            yield sentence, within


class _Sheet:
    def __init__(self, result: Result, phrases: Phrases) -> None:
        self.document = _blank_document()
        self._result, self._phrases = result, phrases
        self._text, self._new = NumberedText(result), NewThings(result)

    def add_text(self) -> None:
        lines = self._text.lines
        for line in lines:
            if line.number is None:
                paragraph = self.document.add_heading(level=1 if line is lines[0] else 2)
            else:
                paragraph = self.document.add_paragraph(style="Body Text")
                paragraph.paragraph_format.space_before = Pt(7 * line.opens_paragraph)
                _write(paragraph, str(line.number) * (line.number == 1 or line.number % 5 == 0), quiet=True)
                paragraph.add_run(f"\t{line.marker}")
            for piece, is_new in self._new.marked(line.words[0][0], line.words[-1][1]):
                _write(paragraph, piece, underline=is_new)

    def add_words(self) -> None:
        if found := glosses(self._result, self._text):
            self.document.add_heading(self._phrases("handout.words"), 2)
        for gloss in found:
            paragraph = self.document.add_paragraph()
            _write(paragraph, gloss.word, bold=True)
            _write(paragraph, f", {self._line(gloss.line)}" * bool(gloss.line), quiet=True)
            if gloss.entry.easier:
                _write(paragraph, f" = {', '.join(gloss.entry.easier)}")
            # A line for the learner's own translation.
            paragraph.paragraph_format.tab_stops.add_tab_stop(
                _TEXT_WIDTH, WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS
            )
            paragraph.add_run(" \t").font.color.rgb = _GREY

    def add_grammar(self) -> None:
        examples = {
            entry.code: list(islice(_examples(self._result, entry), EXAMPLES)) for entry in self._new.grammar
        }
        if any(examples.values()):
            self.document.add_heading(self._phrases("handout.grammar"), 2)
        for code in (code for code in examples if examples[code] and code in PATTERNS):
            self.document.add_heading(PATTERNS[code].in_language(self._phrases.language).title, 3)
            for sentence, spans in examples[code]:
                paragraph = self.document.add_paragraph(style="List Bullet")
                for piece, is_marked in self._pieces(sentence, spans):
                    _write(paragraph, piece, bold=is_marked)
                _write(paragraph, f" ({self._line(self._text.number_at(spans[0][0]))})", quiet=True)

    def add_gaps(self, title: str, examples: list[_Example]) -> None:
        """Each on a page of its own, so that neither the text nor the key gives the answers away."""
        answers = [[self._result.text[start:end] for start, end in spans] for _, spans in examples]
        self.document.add_heading(
            self._phrases("handout.exercise", title=title), 2
        ).paragraph_format.page_break_before = True
        self.document.add_paragraph(self._phrases("handout.fill_in"))
        box = sorted((words for row in answers for words in row), key=str.casefold)
        _write(self.document.add_paragraph(style="Quote"), " · ".join(box))
        for number, example in enumerate(examples, 1):
            pieces = (
                "_" * min(2 * len(piece) + 4, 50) if is_gap else piece
                for piece, is_gap in self._pieces(*example)
            )
            paragraph = self.document.add_paragraph()
            paragraph.paragraph_format.line_spacing = 1.6
            _write(paragraph, f"{number}. {''.join(pieces)}")
        self.document.add_heading(self._phrases("handout.key"), 2).paragraph_format.page_break_before = True
        for number, row in enumerate(answers, 1):
            _write(self.document.add_paragraph(), f"{number}. {' … '.join(row)}")

    def _pieces(
        self, sentence: ScoredSentence, spans: Iterable[tuple[int, int]]
    ) -> Iterator[tuple[str, bool]]:
        text, position = self._result.text, sentence.start
        for start, end in spans:
            yield from ((text[position:start], False), (text[start:end], True))
            position = end
        yield text[position : sentence.end], False

    def _line(self, number: int | None) -> str:
        return self._phrases("handout.line", number=str(number))


def _write(
    paragraph: Paragraph, text: str, *, bold: bool = False, underline: bool = False, quiet: bool = False
) -> None:
    if text:
        run = paragraph.add_run(re.sub(r"\s+", " ", _NOT_IN_XML.sub("", text)))
        if bold or underline:
            run.bold, run.underline = bold or None, underline or None
        if quiet:
            run.font.size, run.font.color.rgb = Pt(9), _GREY


def _blank_document() -> Document:
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    # Each use of a style searches all of them.
    for style in list(document.styles):
        if style.name.removesuffix(" Char") not in _STYLES:
            style.delete()
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2.2)
    for language in document.styles.element.iter(qn("w:lang")):
        language.set(qn("w:val"), "de-DE")
    for name, size in (("Normal", 11), ("Heading 1", 17), ("Heading 2", 13), ("Heading 3", 11)):
        style = document.styles[name]
        # A theme's font would win over the name.
        for fonts in style.element.iter(qn("w:rFonts")):
            fonts.attrib.clear()
        style.font.name, style.font.size, style.font.color.rgb = "Arial", Pt(size), RGBColor(0, 0, 0)
        style.paragraph_format.space_after = Pt(6)
    body = document.styles["Body Text"].paragraph_format
    body.space_after, body.line_spacing = Pt(0), 1.3
    body.left_indent, body.first_line_indent = _NUMBER_WIDTH, -_NUMBER_WIDTH
    return document
