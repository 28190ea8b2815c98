"""The result of an analysis: one shape for the command line and for HTTP."""

from typing import Literal, get_args

from pydantic import BaseModel, Field

Level = Literal["A1", "A2", "B1", "B2", "C1"]
LEVELS: tuple[Level, ...] = get_args(Level)
RANKS = {level: rank for rank, level in enumerate(LEVELS)}


# What a line can be in a file, which its words alone do not show.
LineKind = Literal[
    "heading", "list_item", "table_cell", "caption", "footnote", "page_header", "page_footer", "line_number",
    "margin", "source", "code", "formula",
]  # fmt: skip

# Why a passage is not scored. shared/report/wording has a name for each.
SkippedKind = Literal[
    "heading", "table_cell", "caption", "footnote", "page_header", "page_footer", "line_number", "margin",
    "source", "code", "formula", "list_fragment", "not_german", "salutation", "speaker", "label",
    "form_field", "too_long", "scanned_page", "contents", "address", "fragment",
]  # fmt: skip

LevelReason = Literal["no_prose", "too_little_text", "misspelt", "not_german", "poorly_read"]

FeatureValues = dict[str, float | None]


def _is_none(value: object) -> bool:
    return value is None


class ModelInfo(BaseModel):
    version: str = Field(description="Names the code, weights and tables. Scores compare within one version.")
    parser: str


class Formulas(BaseModel):
    amstad: float
    wiener_1: float
    wiener_2: float
    wiener_3: float
    wiener_4: float
    lix: float
    miyazaki: float
    gsmog: float


class Reason(BaseModel):
    code: str = Field(description="One of those in `GET /v1/reasons`.")
    spans: list[tuple[int, int]] = Field(description="Start and end of each stretch, in the result's text.")
    impact: float = Field(description="The part of the score that the model puts down to this reason.")


class VocabularyEntry(BaseModel):
    lemma: str = Field(description="A dictionary form or a fixed phrase.")
    level: Level
    spans: list[tuple[int, int]] = Field(description="Every place in the text, a separated prefix too.")
    easier: list[str] = Field(default=[], description="Words of a lower level that may stand in for it.")
    forms: str | None = Field(default=None, description="Of a noun or verb above A1: 'die Umfrage, -n'.")
    explained: bool = Field(default=False, description="The text says what it means.")


class GrammarEntry(BaseModel):
    code: str = Field(description="One of those in `GET /v1/patterns`.")
    level: Level
    spans: list[tuple[int, int]]


class Rewrite(BaseModel):
    code: str = Field(description="The kind of change, such as `word`, `split` or `passive`.")
    text: str = Field(description="What replaces the whole sentence. It may be several sentences.")
    score: float = Field(description="That of its hardest sentence.")
    level: Level = Field(description="That of its hardest sentence.")


class Passage(BaseModel):
    text: str
    start: int
    end: int
    block: int = Field(description="Which paragraph, list item or cell of the source holds it, from 0.")
    page: int | None = Field(default=None, description="The page of a PDF on which it starts, from 1.")


class ScoredSentence(Passage):
    words: int
    syllables: int
    score: float = Field(description="From 1 (very easy) to 7 (very hard).")
    interval: tuple[float, float] = Field(description="Holds the learners' mean rating 80% of the time.")
    level: Level | None = Field(default=None, description="From its score, words and grammar.")
    barrier: bool | None = Field(default=None, description="Too hard for the target level; null without one.")
    reasons: list[Reason]
    rewrites: list[Rewrite] = Field(default=[], description="Easier wordings, the easiest first.")
    formulas: Formulas
    features: FeatureValues | None = Field(default=None, exclude_if=_is_none)


class Skipped(Passage):
    kind: SkippedKind = Field(description="Why it is not scored.")
    level: Level | None = Field(default=None, description="From its words; null if they do not count.")


class ScoreProfile(BaseModel):
    mean: float
    p80: float
    max: float


class Band(BaseModel):
    """Sentences that score from `low` up to, but not including, `high`. The last band includes 7."""

    low: float
    high: float
    count: int
    share: float


class Summary(BaseModel):
    sentences: int
    words: int
    syllables: int
    score: ScoreProfile | None
    histogram: list[Band]
    level: Level | None = Field(description="An estimate: the median of level_probabilities.")
    level_probabilities: dict[Level, float] | None
    level_reason: LevelReason | None = Field(description="Why level is null.")
    p_adult: float | None = Field(description="The probability that it was written for adults, not children.")
    formulas: Formulas | None
    barrier_thresholds: dict[Level, float] = Field(description="The highest score that suits each level.")
    coverage: dict[Level, float] | None = Field(
        default=None, description="Share of running words known at each level."
    )
    target_level: Level | None = None
    profile: str | None = Field(default=None, description="The class profile that it is judged for.")
    known: float | None = Field(default=None, description="Share of running words that the class knows.")
    fits: bool | None = Field(default=None, description="Whether the text suits the target level.")
    barriers: list[int] = Field(default=[], description="Positions in `sentences`, hardest first.")
    new_words: list[str] = Field(default=[], description="The lemmas in `vocabulary` above the target level.")
    new_grammar: list[str] = Field(default=[], description="The codes in `grammar` above the target level.")
    features: FeatureValues | None = Field(default=None, exclude_if=_is_none)


class Result(BaseModel):
    text: str = Field(description="The extracted text. All offsets index it, in code points.")
    model: ModelInfo
    summary: Summary
    sentences: list[ScoredSentence]
    skipped: list[Skipped]
    vocabulary: list[VocabularyEntry] = Field(default=[], description="In the order of their first places.")
    grammar: list[GrammarEntry] = []
