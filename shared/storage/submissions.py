"""A submission, and the rows that record it."""

import hashlib
import json
import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from shared.media import TEXT, declared_type
from shared.queue import Queue
from shared.records import Change, Failure, Outcome
from shared.result import Level, LineKind
from shared.storage.jobs import MAX_ATTEMPTS
from shared.storage.scope import Scope
from shared.storage.tables import new_id

MAX_EXTERNAL_ID = 500
MAX_COURSE_ID = 255
MAX_TITLE = 1000
MAX_URL = 2000
# Of an item's type, and of its activity's id.
MAX_TAG = 64
WEB_ADDRESS = re.compile(r"https?://[^\s/\\?#\x00-\x1f][^\s\x00-\x1f]*", re.IGNORECASE)
# The columns that say where a document stands in the LMS.
PLACE = ("section", "item_type", "visible", "url", "activity")
# PostgreSQL's text takes no NUL, and UTF-8 no lone surrogate.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")

# How far ahead of ours a sender's clock may be. A date beyond that says nothing about the order of edits.
CLOCK_SKEW = timedelta(minutes=5)

Values = dict[str, Any]


class Imported(NamedTuple):
    """Of an item of a course archive."""

    path: str
    change: Change
    position: float = 0
    batch_id: str | None = None


@dataclass(frozen=True)
class Submission:
    content: bytes
    # It arrived as a string, so `content` is UTF-8 whatever the text itself declares.
    is_text: bool = True
    media_type: str | None = None
    filename: str | None = None
    external_id: str | None = None
    document_id: str | None = None
    course_id: str | None = None
    title: str | None = None
    target_level: Level | None = None
    source_modified_at: datetime | None = None
    features: bool = False
    line_kinds: dict[int, LineKind] | None = None
    # The version that was edited. If another is current by now, the submission is refused.
    base_version: int | None = None
    imported: Imported | None = None
    # Why an archive's item has no content.
    error: Failure | None = None
    profile: str | None = None
    # Those of `PLACE` that are to be set.
    place: Values = field(default_factory=dict)

    @property
    def characters(self) -> int:
        """Roughly, and 0 where only extraction can tell."""
        return len(self.content) if declared_type(self.filename, self.media_type) == TEXT else 0

    @cached_property
    def digest(self) -> str:
        """Equal for submissions that must give the same result."""
        digest = hashlib.sha256(json.dumps(declared_type(self.filename, self.media_type)).encode())
        if self.line_kinds or self.error:
            digest.update(json.dumps([sorted((self.line_kinds or {}).items()), repr(self.error)]).encode())
        digest.update(self.content)
        return digest.hexdigest()


class Receipt(NamedTuple):
    job_id: str
    outcome: Outcome
    # Where the job's id must be sent once the transaction is committed, if anywhere.
    queue: Queue | None


def is_credible(date: datetime | None, received: datetime) -> bool:
    return date is not None and date <= received + CLOCK_SKEW


def job_row(
    tenant_id: int,
    submission_id: str,
    document_id: str | None,
    version: int | None,
    queue: Queue,
    target_level: Level | None,
    features: bool,
    profile_id: str | None = None,
) -> Values:
    return {
        "id": new_id(),
        "tenant_id": tenant_id,
        "kind": "analysis",
        "submission_id": submission_id,
        "document_id": document_id,
        "version": version,
        "target_level": target_level,
        "profile_id": profile_id,
        "features": features,
        "queue": queue,
        "state": "queued",
        "max_attempts": MAX_ATTEMPTS,
    }


def course_external_id(course_id: str, external_id: str) -> str:
    """External ids are unique in a tenant, so those that a course chooses get a prefix of their own."""
    name = external_id if external_id.startswith(f"{course_id}/") else f"{course_id}/{external_id}"
    if len(name) <= MAX_EXTERNAL_ID:
        return name
    return name[: MAX_EXTERNAL_ID - 32] + hashlib.sha256(name.encode()).hexdigest()[:32]


def submission_row(
    scope: Scope, item: Submission, document_id: str | None, version: int | None, *, late: bool
) -> Values:
    return {
        "id": new_id(),
        "tenant_id": scope.tenant_id,
        "document_id": document_id,
        "version": version,
        "late": late,
        "digest": item.digest,
        "media_type": item.media_type,
        "filename": item.filename,
        "is_text": item.is_text,
        "source_modified_at": item.source_modified_at,
        "content": item.content,
        "error_code": item.error and item.error.code,
        "error_message": item.error and item.error.message,
        "line_kinds": item.line_kinds or None,
    }
