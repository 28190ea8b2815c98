"""A result for people, in the terminal. Every colour stands beside its number."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from lesbar.analyzing.inputs import printable
from shared.patterns import PATTERNS, REASONS
from shared.report import layout
from shared.report.lean import AnyWord
from shared.report.phrases import Phrases
from shared.report.scale import shade
from shared.result import GrammarEntry, Result, Summary
from shared.rewrites import REWRITES

# By shade, readable on a light and on a dark background.
_COLOURS = ("green4", "chartreuse4", "yellow4", "gold3", "orange3", "dark_orange3", "red3", "deep_pink4")
_BAR_WIDTH = 30


def describe(name: str, result: Result) -> Group:
    return Group(Rule(Text(name, "bold"), align="left"), *_parts(result), "")


def _parts(result: Result) -> Iterator[RenderableType]:
    summary = result.summary
    if result.sentences:
        yield _sentences(result)
        yield _profile(summary)
        yield ""
    else:
        yield "No prose to score."
    facts = Table.grid(padding=(0, 2))
    facts.add_column(style="bold", no_wrap=True)
    for label, fact in _facts(result):
        facts.add_row(label, Text(fact))
    yield facts


def _sentences(result: Result) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("#", justify="right", style="dim")
    table.add_column("Score", no_wrap=True)
    table.add_column("Level")
    table.add_column("Sentence", overflow="fold")
    new = layout.NewThings(result)
    for number, sentence in enumerate(result.sentences, 1):
        score = Text(f"{sentence.score:.1f}", f"bold {_COLOURS[shade(sentence.score)]}")
        if sentence.barrier:
            score.append(" barrier")
        text = Text(printable(sentence.text))
        words, grammar = new.words_in(sentence), new.grammar_in(sentence)
        if above := [*_words(words), *_grammar(grammar)]:
            text.append("\n" + ", ".join(above), "bold")
        if sentence.reasons:
            reasons = (f"{REASONS[reason.code].en.title} +{reason.impact:.2f}" for reason in sentence.reasons)
            text.append("\n" + ", ".join(reasons), "dim italic")
        if sentence.barrier:
            for rewrite in sentence.rewrites:
                text.append(
                    f"\n{REWRITES[rewrite.code].en} ({rewrite.level}): {printable(rewrite.text)}", "green"
                )
        table.add_row(str(number), score, sentence.level, text)
    return table


def _words(entries: Iterable[AnyWord]) -> list[str]:
    return [f"{printable(entry.lemma)} {entry.level}" for entry in entries]


def _grammar(entries: Iterable[GrammarEntry]) -> list[str]:
    return [f"{PATTERNS[entry.code].en.title} {entry.level}" for entry in entries]


def _profile(summary: Summary) -> Table:
    table = Table.grid(padding=(0, 1))
    fullest = max(band.count for band in summary.histogram)
    last = max(position for position, band in enumerate(summary.histogram) if band.count)
    for band in summary.histogram[: last + 1]:
        bar = Text("█" * -(-band.count * _BAR_WIDTH // fullest), _COLOURS[shade(band.low)])
        table.add_row(f"{band.low:.1f}–{band.high:.1f}", bar, f"{band.share:4.0%}")
    return table


def _facts(result: Result) -> Iterator[tuple[str, str]]:
    summary = result.summary
    if summary.score and summary.formulas:
        score, formulas = summary.score, summary.formulas
        yield "Length", f"{summary.sentences} sentences, {summary.words} words"
        yield (
            "Score, 1 to 7",
            f"mean {score.mean:.2f}, 80th percentile {score.p80:.2f}, maximum {score.max:.2f}",
        )
        chances = (summary.level_probabilities or {}).items()
        likely = ", ".join(f"{level} {chance:.0%}" for level, chance in chances if chance >= 0.05)
        why_none = "" if summary.level else Phrases("en")(f"level.{summary.level_reason}")
        yield "Level estimate", f"{summary.level} ({likely})" if summary.level else f"none. {why_none}"
        if summary.fits is not None:
            hardest = ", ".join(str(position + 1) for position in summary.barriers) or "none"
            verdict = "fits as a whole" if summary.fits else "does not fit"
            yield f"Target {summary.target_level}", f"{verdict}; barriers, hardest first: {hardest}"
        yield (
            "Formulas",
            f"Amstad {formulas.amstad:.0f}, Wiener {formulas.wiener_1:.1f}, LIX {formulas.lix:.0f}",
        )
    if summary.coverage:
        yield "Words known", ", ".join(f"{level} {share:.0%}" for level, share in summary.coverage.items())
    if summary.profile and summary.known is not None:
        yield "Known to the class", f"{summary.known:.0%} of the words ({summary.profile})"
    new = layout.NewThings(result)
    if new.words:
        yield f"Words above {summary.target_level}", ", ".join(_words(new.words))
    if new.grammar:
        yield f"Grammar above {summary.target_level}", ", ".join(_grammar(new.grammar))
    if result.skipped:
        kinds = Counter(passage.kind for passage in result.skipped)
        yield "Skipped", ", ".join(f"{kind} {number}" for kind, number in kinds.most_common())
