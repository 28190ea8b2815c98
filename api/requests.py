"""What clients may send."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    FiniteFloat,
    StrictBool,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import PydanticCustomError

from shared.limits import MAX_TEXT_CHARACTERS
from shared.media import TEXT, TEXT_TYPES
from shared.queue import Queue
from shared.records import State
from shared.report.phrases import Language
from shared.result import Level, LineKind
from shared.storage.batches import MAX_BATCH_ITEMS
from shared.storage.clock import in_utc
from shared.storage.courses import CourseOrder, MemberOrder
from shared.storage.history import Order
from shared.storage.paging import Window
from shared.storage.profiles import MAX_NAME
from shared.storage.submissions import (
    MAX_COURSE_ID,
    MAX_EXTERNAL_ID,
    MAX_TAG,
    MAX_TITLE,
    MAX_URL,
    PLACE,
    UNSTORABLE,
    WEB_ADDRESS,
    Submission,
)
from shared.storage.targets import Asked

MAX_WAIT_SECONDS = 30
MAX_PAGE = 500


def _storable(value: object) -> object:
    if not isinstance(value, str):
        return value
    if len(value) > MAX_TEXT_CHARACTERS:
        raise PydanticCustomError(
            "text_too_long", f"Is too long: the limit is {MAX_TEXT_CHARACTERS:,} characters"
        )
    if found := UNSTORABLE.search(value):
        code, name = (
            ("nul_character", "NUL character") if found[0] == "\0" else ("lone_surrogate", "lone surrogate")
        )
        raise PydanticCustomError(
            code, "Has a {name} at offset {offset}", {"name": name, "offset": found.start()}
        )
    return value


def _text_type(value: str) -> str:
    if (bare := value.partition(";")[0].strip().lower()) not in TEXT_TYPES:
        raise ValueError(f"Must be one of {', '.join(TEXT_TYPES)}; send other formats as a multipart file")
    return bare


def _web_address(value: str) -> str:
    if not WEB_ADDRESS.fullmatch(value):
        raise ValueError("Must be an address that starts with http:// or https://")
    return value


def _whole_day(value: object) -> object:
    return (
        f"{value}T00:00:00Z" if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", value) else value
    )


Storable = BeforeValidator(_storable)
Id = Annotated[str, Field(min_length=1, max_length=64), Storable]
ExternalId = Annotated[str, Field(min_length=1, max_length=MAX_EXTERNAL_ID), Storable]
CourseId = Annotated[str, Field(min_length=1, max_length=MAX_COURSE_ID), Storable]
Title = Annotated[str, Field(max_length=MAX_TITLE), Storable]
Tag = Annotated[str, Field(min_length=1, max_length=MAX_TAG), Storable]
WebAddress = Annotated[str, Field(max_length=MAX_URL), Storable, AfterValidator(_web_address)]
ProfileName = Annotated[str, Field(min_length=1, max_length=MAX_COURSE_ID + 1 + MAX_NAME), Storable]
VersionNumber = Annotated[int, Field(ge=1, lt=10**9)]
Moment = Annotated[
    AwareDatetime,
    BeforeValidator(_whole_day),
    AfterValidator(in_utc),
    WithJsonSchema(
        {
            "anyOf": [
                {"type": "string", "format": "date-time"},
                {"type": "string", "format": "date"},
                {"type": "number", "description": "Seconds since 1970"},
            ]
        }
    ),
]
File = Annotated[Any, WithJsonSchema({"type": "string", "format": "binary"})]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class CourseLabels(Request):
    title: Title | None = None
    target_level: Level | None = None
    profile: ProfileName | None = Field(
        default=None, description="A class profile. It goes before the level."
    )


class Labels(CourseLabels):
    course_id: CourseId | None = None


class Placement(Labels):
    external_id: ExternalId | None = Field(
        default=None,
        description="Your name for the document, unique in the tenant. Again, it adds a version.",
    )
    document_id: Id | None = Field(default=None, description="Adds a version, in place of `external_id`.")
    source_modified_at: Moment | None = Field(
        default=None, description="A submission older than the current version does not replace it."
    )
    features: StrictBool = Field(default=False, description="Also store each feature's value.")
    section: Title | None = None
    item_type: Tag | None = Field(default=None, description="The LMS's word for it, such as `page`.")
    visible: StrictBool | None = Field(default=None, description="`false` keeps it out of a course's totals.")
    url: WebAddress | None = Field(default=None, description="Its page in the LMS.")
    activity: Tag | None = Field(default=None, description="The LMS's id of the activity that holds it.")

    @model_validator(mode="after")
    def _one_name(self) -> Self:
        if self.external_id is not None and self.document_id is not None:
            raise ValueError("Give external_id or document_id, not both")
        return self

    def placement(self) -> dict[str, Any]:
        place = {name: value for name in PLACE if (value := getattr(self, name)) is not None}
        return {name: getattr(self, name) for name in Placement.model_fields if name not in PLACE} | {
            "place": place
        }


class JobOptions(Request):
    priority: Queue | None = Field(
        default=None,
        description="Left out: `interactive`, unless ten of the tenant's jobs wait. A long text is `bulk`.",
    )
    draft: StrictBool = Field(default=False, description="Analyse it, but make no document or version.")
    draft_id: Id | None = Field(
        default=None, description="Your editor's name for a text. Send it with each draft and with the save."
    )
    base_version: VersionNumber | None = Field(
        default=None, description="The version that was edited. If another is current, the answer is 409."
    )


class TextItem(Placement):
    text: Annotated[str, Field(json_schema_extra={"maxLength": MAX_TEXT_CHARACTERS}), Storable]
    media_type: Annotated[str, AfterValidator(_text_type), WithJsonSchema({"enum": list(TEXT_TYPES)})] = TEXT
    line_kinds: dict[Annotated[int, Field(ge=0, le=MAX_TEXT_CHARACTERS)], LineKind] | None = Field(
        default=None, description="For plain text from a file: what a line was there, by its number from 0."
    )

    def submission(self) -> Submission:
        content = self.text.encode()
        return Submission(content, media_type=self.media_type, line_kinds=self.line_kinds, **self.placement())


class TextJob(JobOptions, TextItem):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"text": "Der Antrag wird geprüft.", "target_level": "B1"}]}
    )


class FileJob(JobOptions, Placement):
    file: File
    media_type: Title | None = Field(default=None, description="Overrides the type that the file came with.")


class BatchRequest(Request):
    # Validated one by one, so that a bad item is rejected alone.
    items: list[Annotated[TextItem | Any, Field(union_mode="left_to_right")]] = Field(
        min_length=1, max_length=MAX_BATCH_ITEMS
    )


class ArchiveUpload(Request):
    file: File
    course_id: CourseId | None = Field(default=None, description="Left out: the archive's own, or its name.")
    target_level: Level | None = None
    profile: ProfileName | None = Field(default=None, description="Becomes the course's class profile.")
    replace: StrictBool = Field(default=True, description="`false` fails if the archive is another course's.")


class LinkRequest(Request):
    course_id: CourseId | None = Field(default=None, description="Left out: the link sees every course.")
    read_only: StrictBool = Field(default=False, description="It can read and check drafts, and no more.")


class Activity(Request):
    activity: Tag


class Chapter(Request):
    job_id: Id = Field(description="A job or draft that has succeeded.")


class WordListText(Request):
    text: Annotated[str, Storable]


class WordListUpload(Request):
    file: File


class JobIds(Request):
    ids: list[Id] = Field(max_length=MAX_PAGE)


class WebhookRequest(Request):
    url: Annotated[str, Field(max_length=2000), Storable]


class IdempotencyHeader(BaseModel):
    idempotency_key: str | None = Field(
        default=None, max_length=255, description="A repeat within 24 hours gets the first job or batch."
    )


class Paging(Request):
    limit: int = Field(default=50, ge=1, le=MAX_PAGE)
    cursor: str | None = Field(default=None, max_length=2000)

    @property
    def window(self) -> Window:
        return Window(self.limit, self.cursor or None)


class Waiting(Request):
    wait: FiniteFloat = Field(
        default=0,
        ge=0,
        description=f"Seconds to wait for the end, of which {MAX_WAIT_SECONDS} count. It may answer sooner.",
    )


class Target(Request):
    target_level: Level | None = Field(default=None, description="In place of the one that was submitted.")
    profile: ProfileName | None = Field(
        default=None, description="A class profile. It goes before the level."
    )

    @property
    def asked(self) -> Asked:
        return Asked(self.target_level, self.profile)


class ResultQuery(Target):
    features: bool | None = Field(default=None, description="Left out: included if the job computed them.")


class JobQuery(Paging):
    ids: Annotated[str, Field(max_length=33 * MAX_PAGE), Storable] | None = Field(
        default=None, description="Separated by commas."
    )
    state: State | None = None


class BatchQuery(Paging, Waiting):
    limit: int = Field(default=MAX_PAGE, ge=0, le=MAX_PAGE, description="0 gives the counts alone.")


class DocumentQuery(Paging, Target):
    q: Annotated[str, Field(max_length=200), Storable] | None = Field(
        default=None, description="Words of the title, in any case."
    )
    course_id: CourseId | None = None
    external_id: ExternalId | None = None
    level: Level | None = None
    too_hard_for: Level | None = Field(default=None, description="Those that do not fit this target level.")
    updated_after: Moment | None = None
    updated_before: Moment | None = None
    removed: bool | None = Field(
        default=None, description="`true`: those that the course's last archive lacks."
    )
    sort: Order | None = Field(
        default=None,
        description="Left out: `newest`, or `updated` with a date. `hardest` goes by the mean score.",
    )


class SentenceQuery(Paging, Target):
    min_score: FiniteFloat | None = None
    max_score: FiniteFloat | None = None
    sort: Literal["position", "hardest"] = "position"


class ComparisonQuery(Target):
    first: VersionNumber = Field(alias="from")
    second: VersionNumber = Field(alias="to")


class CourseListQuery(Paging):
    sort: CourseOrder = "id"


class SortedMembers(Target):
    sort: MemberOrder = "hardest"


class SheetQuery(SortedMembers):
    language: Language | None = Field(default=None, description="Of the headers. Left out: field names.")


class CourseQuery(SortedMembers):
    scores: bool = Field(default=False, description="Include each sentence's score, for a heatmap.")
