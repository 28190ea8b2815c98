"""The tables.

Whatever holds users' data hangs from a tenant, document, job or batch by a cascading foreign key,
so that erasure is one DELETE and cannot miss a table.
"""

import secrets
import time
from datetime import datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    false,
    text,
    true,
)

from shared.storage.clock import UtcDateTime, now

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pkey",
        "fk": "%(table_name)s_%(column_0_name)s_fkey",
        "uq": "%(table_name)s_%(column_0_N_name)s_key",
        "ix": "%(table_name)s_%(column_0_N_name)s_idx",
    }
)

Id = String(32)
Digest = String(64)


def new_id() -> str:
    """Ids sort by their time of making, and cannot be guessed."""
    return f"{time.time_ns() // 1000:014x}{secrets.token_hex(9)}"


def tenant_column(*, index: bool = False) -> Column[int]:
    owner = ForeignKey("tenants.id", ondelete="CASCADE")
    return Column("tenant_id", Integer, owner, nullable=False, index=index)


def _part_of(table: str) -> ForeignKey:
    return ForeignKey(f"{table}.id", ondelete="CASCADE")


def _timestamp(name: str) -> Column[datetime]:
    return Column(name, UtcDateTime, nullable=False, default=now())


def _partial_index(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


tenants = Table(
    "tenants",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    # Positions in the change feed: the last one given out, and the last one that retention removed.
    Column("last_event", BigInteger, nullable=False, default=0),
    Column("expired_event", BigInteger, nullable=False, default=0),
    _timestamp("created_at"),
    sqlite_autoincrement=True,
)

api_keys = Table(
    "api_keys",
    metadata,
    Column("id", Id, primary_key=True),
    # A key outlives its tenant as a bare digest, so that the request to erase the tenant can be repeated.
    Column("tenant_id", Integer, ForeignKey("tenants.id", ondelete="SET NULL"), index=True),
    Column("digest", Digest, nullable=False, unique=True),
    _timestamp("created_at"),
    Column("revoked_at", UtcDateTime),
)

documents = Table(
    "documents",
    metadata,
    Column("id", Id, primary_key=True),
    tenant_column(),
    Column("external_id", Text),
    Column("course_id", Text),
    Column("title", Text),
    Column("target_level", String(2)),
    # The current version, and the highest. They differ after a late submission.
    Column("version", Integer, nullable=False),
    Column("last_version", Integer, nullable=False),
    Column("source_modified_at", UtcDateTime),
    # The current version's latest job and result, with copies of what lists filter and sort by.
    Column("job_id", Id, nullable=False),
    Column("result_id", Id),
    Column("level", String(2)),
    # The mean score; 0 without one.
    Column("difficulty", Double, nullable=False),
    # For how many levels, from A1 up, the text is too hard.
    Column("levels_exceeded", Integer, nullable=False),
    _timestamp("created_at"),
    _timestamp("updated_at"),
    # Also moves when nothing changed. Retention counts from here.
    _timestamp("submitted_at"),
    # Set for an item of a course archive: its place there, and what the last import brought.
    Column("import_path", Text),
    Column("import_digest", Digest),
    Column("import_title", Text),
    Column("import_target", String(2)),
    # While the item cannot be read: its last readable content, and the version that was current then.
    Column("readable_digest", Digest),
    Column("readable_version", Integer),
    # The current version was saved in Lesbar, so the LMS does not have it.
    Column("edited", Boolean, nullable=False, server_default=false()),
    # The course's last archive lacks it.
    Column("removed_at", UtcDateTime),
    # Its place in the LMS. `position` orders the items of a course, and need not be whole.
    Column("section", Text),
    Column("item_type", Text),
    Column("visible", Boolean, nullable=False, server_default=true()),
    Column("url", Text),
    Column("activity", Text),
    Column("position", Double),
    # The last archive that brought or removed it. An earlier one leaves it alone.
    Column("import_id", Id),
    Column("profile_id", Id),
    # `target_level` was chosen for this text, and did not just come with an archive.
    Column("own_target", Boolean, nullable=False, server_default=false()),
    Index(None, "tenant_id", "external_id", unique=True),
    Index(None, "tenant_id", "id"),
    Index(None, "tenant_id", "updated_at", "id"),
    Index(None, "tenant_id", "difficulty", "id"),
    Index(None, "tenant_id", "course_id", "id"),
    Index(None, "tenant_id", "course_id", "updated_at", "id"),
    Index(None, "tenant_id", "course_id", "difficulty", "id"),
    _partial_index(
        "documents_too_hard_idx", "tenant_id", "levels_exceeded", "id", where="result_id IS NOT NULL"
    ),
    _partial_index(
        "documents_hardest_too_hard_idx",
        "tenant_id",
        "levels_exceeded",
        "difficulty",
        "id",
        where="result_id IS NOT NULL",
    ),
    _partial_index("documents_by_level_idx", "tenant_id", "level", "id", where="level IS NOT NULL"),
    _partial_index(
        "documents_hardest_by_level_idx", "tenant_id", "level", "difficulty", "id", where="level IS NOT NULL"
    ),
)

# The versions of documents, and drafts, which have no number.
submissions = Table(
    "submissions",
    metadata,
    Column("id", Id, primary_key=True),
    tenant_column(index=True),
    Column("document_id", Id, _part_of("documents")),
    Column("version", Integer),
    Column("late", Boolean, nullable=False),
    Column("digest", Digest, nullable=False),
    Column("media_type", Text),
    Column("filename", Text),
    Column("is_text", Boolean, nullable=False),
    Column("source_modified_at", UtcDateTime),
    _timestamp("created_at"),
    # SQLite reads through a row to reach a column, so only what is mostly null may follow it.
    Column("content", LargeBinary, nullable=False),
    # Why an archive's item has no content. Its job fails with this.
    Column("error_code", Text),
    Column("error_message", Text),
    Column("line_kinds", JSON(none_as_null=True)),
    Index(None, "document_id", "version", unique=True),
)

batches = Table(
    "batches",
    metadata,
    Column("id", Id, primary_key=True),
    tenant_column(),
    Column("course_id", Text),
    Column("title", Text),
    Column("is_archive", Boolean, nullable=False),
    # A teacher sent it from the workbench, and waits for it.
    Column("from_session", Boolean, nullable=False),
    Column("filename", Text),
    # How many items have been recorded. A second attempt at an archive goes on from here.
    Column("size", Integer, nullable=False),
    _timestamp("created_at"),
    # The archive may take the place of another course's.
    Column("replaces", Boolean, nullable=False, server_default=true()),
    Index(None, "tenant_id", "course_id", "id"),
)

# The courses that an archive was imported into.
courses = Table(
    "courses",
    metadata,
    Column("tenant_id", Integer, _part_of("tenants"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("title", Text),
    # What the last archive called its course. A ZIP of files does not say.
    Column("origin", Text),
    Column("import_id", Id, _part_of("batches"), nullable=False, index=True),
    # The last import of the whole course. An earlier one that is still under way finds this, and stops.
    Column("whole_import_id", Id),
)

# What was chosen for a course in Lesbar.
course_labels = Table(
    "course_labels",
    metadata,
    Column("tenant_id", Integer, _part_of("tenants"), primary_key=True),
    Column("course_id", Text, primary_key=True),
    Column("title", Text),
    Column("target_level", String(2)),
    Column("profile_id", Id),
)

profiles = Table(
    "profiles",
    metadata,
    Column("id", Id, primary_key=True),
    tenant_column(),
    # Empty for a profile of the whole tenant.
    Column("course_id", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("level", String(2), nullable=False),
    Column("word_count", Integer, nullable=False),
    _timestamp("updated_at"),
    Column("grammar", JSON, nullable=False),
    Column("words", JSON, nullable=False),
    Index(None, "tenant_id", "course_id", "name", unique=True),
)

# In pieces, so that no process holds a whole archive in memory.
archive_chunks = Table(
    "archive_chunks",
    metadata,
    Column("batch_id", Id, _part_of("batches"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Id, primary_key=True),
    tenant_column(),
    Column("kind", String(16), nullable=False),
    # What it works on: a submission, or a batch's archive.
    Column("submission_id", Id, _part_of("submissions")),
    Column("batch_id", Id, _part_of("batches")),
    Column("document_id", Id),
    Column("version", Integer),
    # Only for a job without a document. A document may move to another course and takes its jobs along.
    Column("course_id", Text),
    Column("target_level", String(2)),
    Column("features", Boolean, nullable=False),
    Column("queue", String(16), nullable=False),
    Column("state", String(16), nullable=False, default="queued"),
    Column("progress", Double, nullable=False, default=0),
    # It only ever rises, also on a retry, since it tells one holder of the lease from the next.
    Column("attempts", Integer, nullable=False, default=0),
    Column("max_attempts", Integer, nullable=False),
    Column("lease_until", UtcDateTime),
    # The models and parser that decided its outcome. Null if it ended for a reason other than its input.
    Column("analyzer", Text),
    Column("error_code", Text),
    Column("error_message", Text),
    _timestamp("created_at"),
    _timestamp("queued_at"),
    # When a sweeper last found its message lost.
    Column("resent_at", UtcDateTime),
    Column("started_at", UtcDateTime),
    Column("finished_at", UtcDateTime),
    # Only for a draft: the digest of the sign-in that it belongs to, and its editor's name for the text.
    Column("session", Digest),
    Column("draft_id", Text),
    Column("profile_id", Id),
    Index(None, "submission_id", "id"),
    Index(None, "tenant_id", "id"),
    Index(None, "tenant_id", "state", "id"),
    Index(None, "tenant_id", "state", "queue"),
    Index(None, "state", "queue", "queued_at"),
    _partial_index("jobs_of_archives_idx", "batch_id", where="batch_id IS NOT NULL"),
    _partial_index("jobs_finished_idx", "queue", "finished_at", where="finished_at IS NOT NULL"),
    _partial_index("jobs_drafts_idx", "finished_at", where="version IS NULL"),
    _partial_index("jobs_own_drafts_idx", "tenant_id", "session", "draft_id", where="version IS NULL"),
)

# The columns of JSON are text: they are written once and read whole.
results = Table(
    "results",
    metadata,
    Column("job_id", Id, _part_of("jobs"), primary_key=True),
    Column("model_version", Text, nullable=False),
    Column("parser", Text, nullable=False),
    Column("summary", Text, nullable=False),
    # The sentences' scores in order, so that a list can judge each document without reading its sentences.
    Column("scores", Text, nullable=False),
    Column("features", Text),
    Column("skipped", Text, nullable=False),
    # As a JSON string, since PostgreSQL's text cannot hold every character.
    Column("text", Text, nullable=False),
    # The rest of shared.target.Outline. These three are null in results of format 1.
    Column("outline", Text),
    Column("vocabulary", Text),
    Column("grammar", Text),
    # shared.needs.Needs, which is parsed only for a class profile. A draft may have none.
    Column("needs", Text),
)

# A row is a run of sentences, with the position of its first and the highest score.
sentences = Table(
    "sentences",
    metadata,
    Column("job_id", Id, ForeignKey("results.job_id", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("score", Double, nullable=False),
    Column("detail", Text, nullable=False),
    Column("features", Text),
)

# What a text's analysis hands to the next one of that text. See shared.storage.memos.
memos = Table(
    "memos",
    metadata,
    Column("job_id", Id, _part_of("jobs"), primary_key=True),
    Column("tenant_id", Integer, nullable=False),
    Column("analyzer", Text, nullable=False),
    Column("lowest_hash", BigInteger, nullable=False),
    Column("highest_hash", BigInteger, nullable=False),
    Column("size", Integer, nullable=False),
    _timestamp("created_at"),
    Column("content", LargeBinary, nullable=False),
    Index("memos_of_tenant_idx", "tenant_id", "job_id", "size", "lowest_hash", "highest_hash"),
)

batch_items = Table(
    "batch_items",
    metadata,
    Column("batch_id", Id, _part_of("batches"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("outcome", String(16), nullable=False),
    Column("job_id", Id, _part_of("jobs"), index=True),
    # Only for a rejected item, which has no document to keep these.
    Column("external_id", Text),
    Column("course_id", Text),
    Column("title", Text),
    Column("error_code", Text),
    Column("error_message", Text),
    # For an archive's item: added, changed or unchanged since the import before.
    Column("change", String(16)),
)

# What an import tells besides its items: the documents that it removed, and what it did not read.
import_notes = Table(
    "import_notes",
    metadata,
    Column("batch_id", Id, _part_of("batches"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("document_id", Id, _part_of("documents"), index=True),
    Column("path", Text),
    Column("error_code", Text),
    Column("error_message", Text),
)

# A repeated request is answered from the job or batch, so no copy of a reply is kept.
idempotency_keys = Table(
    "idempotency_keys",
    metadata,
    Column("digest", Digest, primary_key=True),
    Column("fingerprint", Digest, nullable=False),
    Column("job_id", Id, _part_of("jobs"), index=True),
    Column("outcome", String(16)),
    Column("batch_id", Id, _part_of("batches"), index=True),
    _timestamp("created_at"),
    Index(None, "created_at"),
)

# Ids only, so an event may outlive what it tells of.
events = Table(
    "events",
    metadata,
    Column("id", Id, primary_key=True),
    tenant_column(),
    # Null until a reader of the feed numbers it.
    Column("position", BigInteger),
    Column("type", String(32), nullable=False),
    Column("job_id", Id),
    Column("document_id", Id),
    Column("version", Integer),
    Column("batch_id", Id),
    _timestamp("created_at"),
    Index(None, "tenant_id", "position", unique=True),
)

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Id, primary_key=True),
    tenant_column(index=True),
    Column("url", Text, nullable=False),
    Column("secret", Text, nullable=False),
    # Events up to this position in the feed have got their deliveries.
    Column("position", BigInteger, nullable=False),
    Column("last_error", Text),
    # From the receiver's `Retry-After`.
    Column("paused_until", UtcDateTime),
    _timestamp("created_at"),
)

deliveries = Table(
    "deliveries",
    metadata,
    Column("webhook_id", Id, _part_of("webhooks"), primary_key=True),
    Column("event_id", Id, _part_of("events"), primary_key=True, index=True),
    Column("attempts", Integer, nullable=False, default=0),
    _timestamp("due_at"),
    Index(None, "webhook_id", "due_at"),
)
