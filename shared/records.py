"""What the service tells about jobs, batches, documents and courses."""

from datetime import datetime
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel, Field

from shared.result import Level, LevelReason, ModelInfo, ScoredSentence, ScoreProfile, Summary

State = Literal["queued", "running", "succeeded", "failed", "cancelled"]
UNFINISHED: tuple[State, ...] = ("queued", "running")
Outcome = Literal["created", "unchanged", "reanalysed", "late"]
Change = Literal["added", "changed", "unchanged"]
LeftOutReason = Literal["title", "no_word", "sentence", "too_long"]
EventType = Literal["job.succeeded", "job.failed", "job.cancelled", "document.erased"]

Item = TypeVar("Item")


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None = Field(default=None, description="The `cursor` of the next page; null on the last.")

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"{params[0].__name__}Page"


class Failure(BaseModel):
    code: str
    message: str


class Job(BaseModel):
    id: str
    kind: Literal["analysis", "draft", "archive"]
    state: State
    progress: float = Field(description="From 0 to 1.")
    document_id: str | None
    version: int | None
    attempts: int
    error: Failure | None
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None


class AcceptedJob(Job):
    outcome: Outcome = Field(
        description="`unchanged`: this is the earlier job. `reanalysed`: a new job for an existing version. "
        "`late`: a new version that is older than the current one."
    )


class Counts(BaseModel):
    queued: int = 0
    running: int = 0
    succeeded: int = 0
    failed: int = 0
    cancelled: int = 0


class BatchCounts(Counts):
    rejected: int = Field(default=0, description="Items that got no job.")


class BatchItem(BaseModel):
    index: int = Field(description="Its place in the request or archive, from 0.")
    outcome: Literal[Outcome, "rejected"]
    id: str | None = Field(description="The job's id.")
    state: State | None
    document_id: str | None
    version: int | None
    external_id: str | None
    title: str | None
    error: Failure | None


class Batch(Page[BatchItem]):
    id: str
    state: Literal["expanding", "running", "finished", "failed", "cancelled"] = Field(
        description="`expanding`, `failed` and `cancelled` tell of a course archive as a whole."
    )
    course_id: str | None
    title: str | None
    error: Failure | None
    total: int
    counts: BatchCounts
    created_at: datetime


class ImportEntry(BaseModel):
    path: str | None = Field(description="Its place in the archive.")
    title: str | None
    document_id: str | None
    error: Failure | None


class ImportReport(BaseModel):
    """What an archive changed in its course. An item moves to `failed` when its job fails."""

    added: list[ImportEntry]
    changed: list[ImportEntry] = Field(description="In content, title or place.")
    removed: list[ImportEntry]
    failed: list[ImportEntry]
    not_read: list[ImportEntry]
    unchanged: int


class Membership(BaseModel):
    """A document's place in its course."""

    path: str | None = Field(description="Its place in the archive; null for a text that was sent singly.")
    edited: bool = Field(description="Its current version was saved in Lesbar and is not yet in the LMS.")
    section: str | None
    item_type: str | None = Field(description="The LMS's word for it, such as `page` or `quiz`.")
    visible: bool = Field(description="False if the LMS hides it from learners.")
    url: str | None = Field(description="Its page in the LMS.")
    activity: str | None = Field(description="The LMS's id of the activity that holds it.")


class Novelty(BaseModel):
    """What a text holds for a class. It takes a result and a target."""

    known: float | None = Field(default=None, description="Share of running words that the class knows.")
    new_words: int | None = Field(default=None, description="How many lemmas are new to it.")
    new_grammar: list[str] = []


class Analysed(BaseModel):
    """The latest job of a version, and its latest result if there is one."""

    job_id: str
    state: State
    error: Failure | None
    summary: Summary | None
    model: ModelInfo | None


class Document(Analysed, Membership, Novelty):
    id: str
    external_id: str | None
    course_id: str | None
    course_title: str | None
    folder: str | None = Field(description="Its section, or else its folder in the archive.")
    title: str | None
    target_level: Level | None
    profile: str | None
    version: int = Field(description="The current version.")
    source_modified_at: datetime | None
    created_at: datetime
    updated_at: datetime
    removed_at: datetime | None = Field(description="Set while the course's last archive lacks it.")


class Version(Analysed):
    document_id: str
    version: int
    current: bool
    late: bool = Field(description="It arrived after a version with a later `source_modified_at`.")
    media_type: str | None
    filename: str | None
    line_kinds: dict[int, str] | None
    source_modified_at: datetime | None
    created_at: datetime


class Sentence(ScoredSentence):
    position: int = Field(description="Its place among the result's sentences, from 0.")


class TrendPoint(BaseModel):
    version: int
    current: bool
    created_at: datetime
    model: ModelInfo
    score: ScoreProfile | None
    level: Level | None
    change: float | None = Field(
        description="Of the mean score since the point before. Null unless one model has scored both."
    )
    model_changed: bool = Field(description="The point before comes from another model: draw no line to it.")


class ComparedVersion(BaseModel):
    version: int
    model: ModelInfo
    summary: Summary


class SentenceChange(BaseModel):
    change: Literal["unchanged", "changed", "added", "removed"]
    before: Sentence | None
    after: Sentence | None
    score_change: float | None


class Comparison(BaseModel):
    before: ComparedVersion
    after: ComparedVersion
    same_model: bool = Field(description="If false, the scores do not compare and no change is given.")
    score_change: float | None = Field(description="Of the mean score. Below 0 is easier.")
    sentences: list[SentenceChange]


class Course(BaseModel):
    id: str
    title: str | None = Field(description="As it was set, or else from the first course archive.")
    target_level: Level | None
    profile: str | None
    too_hard: int = Field(description="Visible documents that do not fit their target.")


class CourseDocument(Membership, Novelty):
    id: str
    position: int = Field(description="Its place in the course's order, from 0.")
    external_id: str | None
    title: str | None
    version: int
    updated_at: datetime
    state: State
    error: Failure | None
    model: ModelInfo | None = None
    sentences: int | None = None
    words: int | None = None
    score: ScoreProfile | None = None
    level: Level | None = None
    level_reason: LevelReason | None = Field(default=None, description="Why a result has no level.")
    target_level: Level | None
    profile: str | None
    fits: bool | None = None
    barriers: int | None = Field(default=None, description="How many sentences are too hard for the target.")
    scores: list[float] | None = Field(default=None, description="Of each sentence in order, on request.")
    barrier_positions: list[int] | None = Field(default=None, description="In `scores`, and given with them.")


class CourseSummary(Course):
    counts: Counts
    hidden: int = Field(description="Documents that are not visible. They count in `counts` alone.")
    levels: dict[Level, int]
    score_mean: float | None = Field(description="Over all sentences of the course.")
    last_import: str | None = Field(description="The batch of its last archive.")
    importing: bool = Field(description="An archive is being read, so documents may be missing.")
    documents: list[CourseDocument] = Field(description="Hardest first, unless `sort` says otherwise.")


class ProfileHead(BaseModel):
    name: str
    level: Level
    word_count: int
    grammar_count: int
    editable: bool = Field(description="Whether the caller may change it.")
    updated_at: datetime


class Profile(ProfileHead):
    words: list[str]
    grammar: list[str]


class TakenLine(BaseModel):
    line: int = Field(description="Of the file or sheet, from 1.")
    text: str
    words: list[str]


class LeftOutLine(BaseModel):
    line: int
    text: str
    reason: LeftOutReason


class WordList(BaseModel):
    taken: list[TakenLine]
    left_out: list[LeftOutLine]

    @property
    def words(self) -> list[str]:
        return list(dict.fromkeys(word for line in self.taken for word in line.words))


class FilledProfile(WordList):
    profile: Profile


class Event(BaseModel):
    id: str
    type: EventType
    created_at: datetime
    job_id: str | None
    document_id: str | None
    version: int | None
    batch_id: str | None = Field(description="Set for the job that expands a course archive.")


class Feed(BaseModel):
    items: list[Event]
    next: str = Field(description="Never null: keep it and ask again later. An empty page means no news.")


class Webhook(BaseModel):
    id: str
    url: str
    last_error: str | None = Field(description="Why the latest delivery failed; null if it did not.")
    created_at: datetime


class NewWebhook(Webhook):
    secret: str = Field(description="Signs the deliveries. It is shown only once.")
