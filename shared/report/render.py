"""Filling in the report's template."""

import hashlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from shared.patterns import PATTERNS
from shared.report import layout
from shared.report.lean import AnyResult, Preview
from shared.report.phrases import LANGUAGES, Language, Phrases
from shared.report.scale import SHADE_BOUNDS, shade
from shared.rewrites import REWRITES

STYLES = Path(__file__).parent / "styles"
# Some 50 kB.
_PIECES_AT_ONCE = 2000

_templates = Environment(
    loader=PackageLoader("shared.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(layout=layout, shade=shade, shade_bounds=SHADE_BOUNDS)


@cache
def _stylesheet() -> str:
    return "".join((STYLES / name).read_text(encoding="utf-8") for name in ("theme.css", "report.css"))


def style_source() -> str:
    """The source that lets the report's one style sheet through a content security policy."""
    return f"'sha256-{b64encode(hashlib.sha256(_stylesheet().encode()).digest()).decode()}'"


def render_report(
    results: Sequence[tuple[str, AnyResult | Preview]],
    language: str = "de",
    *,
    title: str | None = None,
    left_out: int = 0,
    unchecked: Sequence[tuple[str, str]] = (),
) -> Iterator[str]:
    """In pieces: one section for each named result, after a table and a heatmap when there are several.

    `unchecked` has the name of each text without a result, and why it has none.
    """
    chosen: Language = LANGUAGES[LANGUAGES.index(language)]
    # Filled while the sections are written, for the hints after them.
    found: set[str] = set()

    def sections() -> Iterator[tuple[str, AnyResult]]:
        for name, given in results:
            result = given.read() if isinstance(given, Preview) else given
            listed = layout.listed_sentences(result)
            found.update(result.summary.new_grammar, (each.code for one in listed for each in one.reasons))
            yield name, result

    pieces = _templates.get_template("report.html").stream(
        results=results,
        sections=sections(),
        title=title or (results[0][0] if len(results) == 1 else None),
        left_out=left_out,
        unchecked=unchecked,
        t=Phrases(chosen),
        rewrites=REWRITES,
        patterns=PATTERNS,
        found=found,
        models=sorted({f"{result.model.version} ({result.model.parser})" for _, result in results}),
        stylesheet=_stylesheet(),
        style_source=style_source(),
    )
    pieces.enable_buffering(_PIECES_AT_ONCE)
    return pieces
