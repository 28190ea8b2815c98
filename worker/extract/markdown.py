"""Markdown: rendered to HTML, once the German that looks like markup is out of harm's way."""

import re
from collections.abc import Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from shared import limits
from worker.extract.blocks import FORMULA, Block
from worker.extract.cleaning import visible
from worker.extract.html import WRAPPED, extract_html
from worker.extract.markers import MONTHS
from worker.extract.moodle_markup import choose_language, resolve_markup
from worker.extract.refusals import nested_too_deep, text_too_long, too_many_passages

# Letters of a dead script stand in while the text is parsed. Like real letters, they let emphasis close.
_STAR, _UNDERSCORE, _BRACKET = "\U00010000", "\U00010001", "\U00010002"
_RESTORE = {_STAR: "*", _UNDERSCORE: "_", _BRACKET: "["}

_DEEPEST = 30
_MOST_OPEN_BRACKETS = 5_000

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+) *\n(?=[\w\"' -]+[:=]|#)(?:.*\n){1,200}?(?:\1|\.\.\.) *(?:\n|\Z)"
)
# 'Lehrer*innen', and any other star that is alone inside a word: 'jede*r', 'der*die'. Not 'geh*st*'.
_GENDER_STAR = re.compile(r"(?<=[^\W\d_])\*(?:(?=[iI]n(?:nen|\b))|(?=[^\W\d_]{1,5}+(?![\w*])))")
_OPENED_IN_WORD = re.compile(r"(?<![\w*])\*[^\W\d_]{1,30}$")
_GAP = re.compile(r"(?<!_)(?:_{4,}+|___(?![^\W_][^_\n]{0,200}(?<=\S)___)(?<![\w.!?]___)|(?>\\_){2,}+)")
_DATE = re.compile(rf"(?<=\S\n)(1)\.(?= (?:{MONTHS})\b)")
_DOLLAR_MATHS = re.compile(r"(?<![\w$\\])\$(?=[^\s$])[^$\n]{1,300}(?<=[^\s\\])\$(?![\w$])")
_ESCAPED_BRACKETS = re.compile(r"\\\[([\w .,…]{0,200})\\\]|\\\(([^\W\d_][\w .,]{2,200})\\\)")
# Boxes such as '!!! note "Merke"' with an indented body (MkDocs), or between lines of ':::' (Pandoc).
_ADMONITION = re.compile(
    r'(?m)^(?:!!!|\?\?\?\+?) [a-z][a-z -]{0,40}?(?: "(?P<title>.{0,200})")? *$'
    r"(?P<body>(?>\n(?:(?: {4}|\t).*|$))*+)"
)
_FENCE = re.compile(r"(?m)^:{3,}+ ?(?:\{.{0,80}\}|[\w-]*+)[ \[]?(?P<title>[^\]\n]{0,200})\]?$")
_NOTE = re.compile(r"^\[\^[^\]\s]{1,30}\]: *(.*(?:\n {2,}\S.*)*)", re.MULTILINE)
_NOTE_MARK = re.compile(r"\[\^[^\]\s]{1,30}\]")


@cache
def _markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST})
    parser.enable(["table", "strikethrough"])
    parser.add_render_rule("softbreak", lambda *_: f'<br class="{WRAPPED}">')
    # A blank line always ends a sentence.
    parser.add_render_rule(
        "paragraph_close", lambda _, tokens, index, *__: "</p><hr>" * (not tokens[index].hidden)
    )
    return parser


def extract_markdown(text: str) -> list[Block]:
    if len(text) > limits.MAX_TEXT_CHARACTERS:
        text = re.sub(r"data:image/[\w+.-]{1,20};base64,[\w+/=]+", "data:", text)
    if len(text) > limits.MAX_TEXT_CHARACTERS:
        raise text_too_long()
    return extract_html(markdown_to_html(text))


def markdown_to_html(text: str) -> str:
    text = choose_language(visible(text)).replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > limits.MAX_LINES:
        raise too_many_passages()
    # The parser looks a long way ahead from each one.
    if text.count("[") - text.count("]") > _MOST_OPEN_BRACKETS or "[" * 50 in text.replace("!", ""):
        raise nested_too_deep()
    parser = _markdown()
    tokens = parser.parse(_protected(_FRONT_MATTER.sub("", text)))
    # The parser drops what lies deeper, without a word.
    if any(token.level >= parser.options["maxNesting"] - 1 for token in tokens):
        raise nested_too_deep()
    _restore_ordinals(tokens)
    markup: str = parser.renderer.render(tokens, parser.options, {})
    for stand_in, character in _RESTORE.items():
        markup = markup.replace(stand_in, character)
    return markup


def _protected(text: str) -> str:
    if "!!!" in text or "???" in text or ":::" in text:
        text = _FENCE.sub(_box_title, _ADMONITION.sub(_unboxed, text))
    if "\\" in text:
        text = _ESCAPED_BRACKETS.sub(lambda match: match[0].replace("\\", ""), text)
    text = _DATE.sub(r"\1\\.", resolve_markup(text))
    if "$" in text:
        text = _DOLLAR_MATHS.sub(FORMULA, text)
    if "[^" in text:
        text = _NOTE_MARK.sub("", _NOTE.sub(r'\n<p class="footnote">\1</p>\n', text))
    if "*" in text:
        text = _GENDER_STAR.sub(_gender_star, text)
    if "_" in text:
        text = _GAP.sub(_UNDERSCORE * 3, text)
    return text.replace(FORMULA, _BRACKET + FORMULA[1:])


def _unboxed(box: re.Match[str]) -> str:
    return _box_title(box) + re.sub(r"(?m)^(?: {4}|\t)", "", box["body"]) + "\n"


def _box_title(box: re.Match[str]) -> str:
    return f"\n#### {box['title']}\n" if box["title"] else ""


def _gender_star(star: re.Match[str]) -> str:
    """In '*ge*macht' it closes an emphasis."""
    text, at = star.string, star.start()
    closes = _OPENED_IN_WORD.search(text[max(0, at - 32) : at]) and not text.startswith("in", at + 1)
    return "*" if closes else _STAR


def _restore_ordinals(tokens: Sequence[Token]) -> None:
    """A numbered item gets its number back, to be judged like a line of plain text: '3. Mai' is a date."""
    for index, item in enumerate(tokens):
        if item.type == "list_item_open" and item.info and tokens[index + 1].type == "paragraph_open":
            number = Token("text", "", 0, content=f"{item.info}{item.markup} ")
            tokens[index + 2].children = [number, *(tokens[index + 2].children or [])]
