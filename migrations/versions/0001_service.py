"""Tenants, documents, jobs, results, batches and the change feed."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tenants",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("last_event", sa.BigInteger(), nullable=False),
        sa.Column("expired_event", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="tenants_pkey"),
        sa.UniqueConstraint("name", name="tenants_name_key"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "api_keys",
        sa.Column("id", sa.String(length=32), nullable=False),
        sa.Column("tenant_id", sa.Integer()),
        sa.Column("digest", sa.String(length=64), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("revoked_at", sa.DateTime(timezone=True)),
        sa.ForeignKeyConstraint(
            ["tenant_id"], ["tenants.id"], name="api_keys_tenant_id_fkey", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name="api_keys_pkey"),
        sa.UniqueConstraint("digest", name="api_keys_digest_key"),
    )
    op.create_index("api_keys_tenant_id_idx", "api_keys", ["tenant_id"])
    op.create_table(
        "batches",
        sa.Column("id", sa.String(length=32), nullable=False),
        sa.Column("tenant_id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Text()),
        sa.Column("title", sa.Text()),
        sa.Column("is_archive", sa.Boolean(), nullable=False),
        sa.Column("from_session", sa.Boolean(), nullable=False),
        sa.Column("filename", sa.Text()),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["tenant_id"], ["tenants.id"], name="batches_tenant_id_fkey", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="batches_pkey"),
    )
    op.create_index("batches_tenant_id_course_id_id_idx", "batches", ["tenant_id", "course_id", "id"])
    op.create_table(
        "documents",
        sa.Column("id", sa.String(length=32), nullable=False),
        sa.Column("tenant_id", sa.Integer(), nullable=False),
        sa.Column("external_id", sa.Text()),
        sa.Column("course_id", sa.Text()),
        sa.Column("title", sa.Text()),
        sa.Column("target_level", sa.String(length=2)),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("last_version", sa.Integer(), nullable=False),
        sa.Column("source_modified_at", sa.DateTime(timezone=True)),
        sa.Column("job_id", sa.String(length=32), nullable=False),
        sa.Column("result_id", sa.String(length=32)),
        sa.Column("level", sa.String(length=2)),
        sa.Column("difficulty", sa.Double(), nullable=False),
        sa.Column("levels_exceeded", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("submitted_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["tenant_id"], ["tenants.id"], name="documents_tenant_id_fkey", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="documents_pkey"),
    )
    op.create_index(
        "documents_by_level_idx",
        "documents",
        ["tenant_id", "level", "id"],
        sqlite_where=sa.text("level IS NOT NULL"),
        postgresql_where=sa.text("level IS NOT NULL"),
    )
    op.create_index(
        "documents_hardest_by_level_idx",
        "documents",
        ["tenant_id", "level", "difficulty", "id"],
        sqlite_where=sa.text("level IS NOT NULL"),
        postgresql_where=sa.text("level IS NOT NULL"),
    )
    op.create_index(
        "documents_hardest_too_hard_idx",
        "documents",
        ["tenant_id", "levels_exceeded", "difficulty", "id"],
        sqlite_where=sa.text("result_id IS NOT NULL"),
        postgresql_where=sa.text("result_id IS NOT NULL"),
    )
    op.create_index(
        "documents_tenant_id_course_id_difficulty_id_idx",
        "documents",
        ["tenant_id", "course_id", "difficulty", "id"],
    )
    op.create_index("documents_tenant_id_course_id_id_idx", "documents", ["tenant_id", "course_id", "id"])
    op.create_index(
        "documents_tenant_id_course_id_updated_at_id_idx",
        "documents",
        ["tenant_id", "course_id", "updated_at", "id"],
    )
    op.create_index("documents_tenant_id_difficulty_id_idx", "documents", ["tenant_id", "difficulty", "id"])
    op.create_index(
        "documents_tenant_id_external_id_idx", "documents", ["tenant_id", "external_id"], unique=True
    )
    op.create_index("documents_tenant_id_id_idx", "documents", ["tenant_id", "id"])
    op.create_index("documents_tenant_id_updated_at_id_idx", "documents", ["tenant_id", "updated_at", "id"])
    op.create_index(
        "documents_too_hard_idx",
        "documents",
        ["tenant_id", "levels_exceeded", "id"],
        sqlite_where=sa.text("result_id IS NOT NULL"),
        postgresql_where=sa.text("result_id IS NOT NULL"),
    )
    op.create_table(
        "events",
        sa.Column("id", sa.String(length=32), nullable=False),
        sa.Column("tenant_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.BigInteger()),
        sa.Column("type", sa.String(length=32), nullable=False),
        sa.Column("job_id", sa.String(length=32)),
        sa.Column("document_id", sa.String(length=32)),
        sa.Column("version", sa.Integer()),
        sa.Column("batch_id", sa.String(length=32)),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["tenant_id"], ["tenants.id"], name="events_tenant_id_fkey", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="events_pkey"),
    )
    op.create_index("events_tenant_id_position_idx", "events", ["tenant_id", "position"], unique=True)
    op.create_table(
        "webhooks",
        sa.Column("id", sa.String(length=32), nullable=False),
        sa.Column("tenant_id", sa.Integer(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("last_error", sa.Text()),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["tenant_id"], ["tenants.id"], name="webhooks_tenant_id_fkey", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="webhooks_pkey"),
    )
    op.create_index("webhooks_tenant_id_idx", "webhooks", ["tenant_id"])
    op.create_table(
        "archive_chunks",
        sa.Column("batch_id", sa.String(length=32), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["batch_id"], ["batches.id"], name="archive_chunks_batch_id_fkey", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("batch_id", "position", name="archive_chunks_pkey"),
    )
    op.create_table(
        "deliveries",
        sa.Column("webhook_id", sa.String(length=32), nullable=False),
        sa.Column("event_id", sa.String(length=32), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["event_id"], ["events.id"], name="deliveries_event_id_fkey", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["webhook_id"], ["webhooks.id"], name="deliveries_webhook_id_fkey", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("webhook_id", "event_id", name="deliveries_pkey"),
    )
    op.create_index("deliveries_event_id_idx", "deliveries", ["event_id"])
    op.create_index("deliveries_webhook_id_due_at_idx", "deliveries", ["webhook_id", "due_at"])
    op.create_table(
        "submissions",
        sa.Column("id", sa.String(length=32), nullable=False),
        sa.Column("tenant_id", sa.Integer(), nullable=False),
        sa.Column("document_id", sa.String(length=32)),
        sa.Column("version", sa.Integer()),
        sa.Column("late", sa.Boolean(), nullable=False),
        sa.Column("digest", sa.String(length=64), nullable=False),
        sa.Column("media_type", sa.Text()),
        sa.Column("filename", sa.Text()),
        sa.Column("is_text", sa.Boolean(), nullable=False),
        sa.Column("source_modified_at", sa.DateTime(timezone=True)),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_id"], ["documents.id"], name="submissions_document_id_fkey", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["tenant_id"], ["tenants.id"], name="submissions_tenant_id_fkey", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="submissions_pkey"),
    )
    op.create_index(
        "submissions_document_id_version_idx", "submissions", ["document_id", "version"], unique=True
    )
    op.create_index("submissions_tenant_id_idx", "submissions", ["tenant_id"])
    op.create_table(
        "jobs",
        sa.Column("id", sa.String(length=32), nullable=False),
        sa.Column("tenant_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(length=16), nullable=False),
        sa.Column("submission_id", sa.String(length=32)),
        sa.Column("batch_id", sa.String(length=32)),
        sa.Column("document_id", sa.String(length=32)),
        sa.Column("version", sa.Integer()),
        sa.Column("course_id", sa.Text()),
        sa.Column("target_level", sa.String(length=2)),
        sa.Column("features", sa.Boolean(), nullable=False),
        sa.Column("queue", sa.String(length=16), nullable=False),
        sa.Column("state", sa.String(length=16), nullable=False),
        sa.Column("progress", sa.Double(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("max_attempts", sa.Integer(), nullable=False),
        sa.Column("lease_until", sa.DateTime(timezone=True)),
        sa.Column("analyzer", sa.Text()),
        sa.Column("error_code", sa.Text()),
        sa.Column("error_message", sa.Text()),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("queued_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("resent_at", sa.DateTime(timezone=True)),
        sa.Column("started_at", sa.DateTime(timezone=True)),
        sa.Column("finished_at", sa.DateTime(timezone=True)),
        sa.ForeignKeyConstraint(["batch_id"], ["batches.id"], name="jobs_batch_id_fkey", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["submission_id"], ["submissions.id"], name="jobs_submission_id_fkey", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["tenant_id"], ["tenants.id"], name="jobs_tenant_id_fkey", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="jobs_pkey"),
    )
    op.create_index(
        "jobs_drafts_idx",
        "jobs",
        ["finished_at"],
        sqlite_where=sa.text("version IS NULL"),
        postgresql_where=sa.text("version IS NULL"),
    )
    op.create_index(
        "jobs_finished_idx",
        "jobs",
        ["queue", "finished_at"],
        sqlite_where=sa.text("finished_at IS NOT NULL"),
        postgresql_where=sa.text("finished_at IS NOT NULL"),
    )
    op.create_index(
        "jobs_of_archives_idx",
        "jobs",
        ["batch_id"],
        sqlite_where=sa.text("batch_id IS NOT NULL"),
        postgresql_where=sa.text("batch_id IS NOT NULL"),
    )
    op.create_index("jobs_state_queue_queued_at_idx", "jobs", ["state", "queue", "queued_at"])
    op.create_index("jobs_submission_id_id_idx", "jobs", ["submission_id", "id"])
    op.create_index("jobs_tenant_id_id_idx", "jobs", ["tenant_id", "id"])
    op.create_index("jobs_tenant_id_state_id_idx", "jobs", ["tenant_id", "state", "id"])
    op.create_index("jobs_tenant_id_state_queue_idx", "jobs", ["tenant_id", "state", "queue"])
    op.create_table(
        "batch_items",
        sa.Column("batch_id", sa.String(length=32), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("outcome", sa.String(length=16), nullable=False),
        sa.Column("job_id", sa.String(length=32)),
        sa.Column("external_id", sa.Text()),
        sa.Column("course_id", sa.Text()),
        sa.Column("title", sa.Text()),
        sa.Column("error_code", sa.Text()),
        sa.Column("error_message", sa.Text()),
        sa.ForeignKeyConstraint(
            ["batch_id"], ["batches.id"], name="batch_items_batch_id_fkey", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name="batch_items_job_id_fkey", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("batch_id", "position", name="batch_items_pkey"),
    )
    op.create_index("batch_items_job_id_idx", "batch_items", ["job_id"])
    op.create_table(
        "idempotency_keys",
        sa.Column("digest", sa.String(length=64), nullable=False),
        sa.Column("fingerprint", sa.String(length=64), nullable=False),
        sa.Column("job_id", sa.String(length=32)),
        sa.Column("outcome", sa.String(length=16)),
        sa.Column("batch_id", sa.String(length=32)),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["batch_id"], ["batches.id"], name="idempotency_keys_batch_id_fkey", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["job_id"], ["jobs.id"], name="idempotency_keys_job_id_fkey", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("digest", name="idempotency_keys_pkey"),
    )
    op.create_index("idempotency_keys_batch_id_idx", "idempotency_keys", ["batch_id"])
    op.create_index("idempotency_keys_created_at_idx", "idempotency_keys", ["created_at"])
    op.create_index("idempotency_keys_job_id_idx", "idempotency_keys", ["job_id"])
    op.create_table(
        "results",
        sa.Column("job_id", sa.String(length=32), nullable=False),
        sa.Column("model_version", sa.Text(), nullable=False),
        sa.Column("parser", sa.Text(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("scores", sa.Text(), nullable=False),
        sa.Column("features", sa.Text()),
        sa.Column("skipped", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name="results_job_id_fkey", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("job_id", name="results_pkey"),
    )
    op.create_table(
        "sentences",
        sa.Column("job_id", sa.String(length=32), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("features", sa.Text()),
        sa.ForeignKeyConstraint(
            ["job_id"], ["results.job_id"], name="sentences_job_id_fkey", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("job_id", "position", name="sentences_pkey"),
    )
