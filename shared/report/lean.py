"""What reports and handouts need of a stored result. A whole `Result` takes several times the memory."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from shared.result import (
    GrammarEntry,
    Level,
    ModelInfo,
    Reason,
    Result,
    ScoredSentence,
    Skipped,
    SkippedKind,
    Summary,
    VocabularyEntry,
)

Spans = tuple[tuple[int, int], ...]


@dataclass(slots=True)
class LeanReason:
    code: str
    spans: Spans


@dataclass(slots=True)
class LeanRewrite:
    code: str
    text: str


@dataclass(slots=True)
class LeanSentence:
    text: str
    start: int
    end: int
    block: int
    score: float
    reasons: tuple[LeanReason, ...]
    rewrites: tuple[LeanRewrite, ...]
    barrier: bool | None = None


@dataclass(slots=True)
class LeanSkipped:
    text: str
    start: int
    end: int
    block: int
    kind: SkippedKind


@dataclass(slots=True)
class LeanWord:
    lemma: str
    level: Level
    spans: Spans
    easier: tuple[str, ...] = ()
    forms: str | None = None


@dataclass(slots=True)
class LeanResult:
    """Its members have the names and meanings of those of `Result`."""

    text: str
    model: ModelInfo
    summary: Summary
    sentences: list[LeanSentence]
    skipped: list[LeanSkipped]
    # Only the words that are new for the summary's target.
    vocabulary: list[LeanWord]
    grammar: list[GrammarEntry]


@dataclass(slots=True)
class Preview:
    """Enough of a result for a course's table and heatmap. The rest is read when its section is written."""

    model: ModelInfo
    summary: Summary
    # Each with `score` and `barrier`.
    sentences: Sequence[tuple[float, bool | None]]
    read: Callable[[], LeanResult]


AnyResult = Result | LeanResult
AnySentence = ScoredSentence | LeanSentence
AnySkipped = Skipped | LeanSkipped
AnyReason = Reason | LeanReason
AnyWord = VocabularyEntry | LeanWord
