"""What a course's last archive held, whose a draft is, and the layout of an edited file."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# By document, the item that its latest import had for it.
_LAST_ITEMS = """
    SELECT * FROM (
        SELECT jobs.document_id, jobs.version, submissions.digest, submissions.late, batches.course_id,
            archive.target_level,
            row_number() OVER (PARTITION BY jobs.document_id ORDER BY batches.id DESC) AS age
        FROM batches
        JOIN jobs AS archive ON archive.batch_id = batches.id
        JOIN batch_items ON batch_items.batch_id = batches.id
        JOIN jobs ON jobs.id = batch_items.job_id
        JOIN submissions ON submissions.id = jobs.submission_id
    ) AS items WHERE age = 1
"""
# An item that was taken for late keeps no digest, so that the next import puts it right.
_MARK_ITEMS = f"""
    UPDATE documents SET
        import_path = coalesce(substr(documents.external_id, length(documents.course_id) + 2), ''),
        import_digest = CASE WHEN item.late THEN NULL ELSE item.digest END,
        import_title = documents.title,
        import_target = item.target_level,
        edited = NOT item.late AND documents.version > item.version
    FROM ({_LAST_ITEMS}) AS item
    WHERE item.document_id = documents.id AND item.course_id = documents.course_id
"""
_FILL_COURSES = """
    INSERT INTO courses (tenant_id, id, title, import_id)
    SELECT tenant_id, course_id, title, id FROM batches WHERE id IN (
        SELECT max(id) FROM batches WHERE title IS NOT NULL AND course_id IS NOT NULL
        GROUP BY tenant_id, course_id
    )
"""


def _part_of(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], f"{table}_{column}_fkey", ondelete="CASCADE")


def upgrade() -> None:
    for table, name, kind in (
        ("documents", "import_path", sa.Text()),
        ("documents", "import_digest", sa.String(64)),
        ("documents", "import_title", sa.Text()),
        ("documents", "import_target", sa.String(2)),
        ("documents", "readable_digest", sa.String(64)),
        ("documents", "readable_version", sa.Integer()),
        ("documents", "removed_at", sa.DateTime(timezone=True)),
        ("submissions", "error_code", sa.Text()),
        ("submissions", "error_message", sa.Text()),
        ("submissions", "line_kinds", sa.JSON()),
        ("jobs", "session", sa.String(64)),
        ("jobs", "draft_id", sa.Text()),
        ("batch_items", "change", sa.String(16)),
    ):
        op.add_column(table, sa.Column(name, kind))
    op.add_column("documents", sa.Column("edited", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("batches", sa.Column("replaces", sa.Boolean(), nullable=False, server_default=sa.true()))
    drafts = sa.text("version IS NULL")
    op.create_index(
        "jobs_own_drafts_idx",
        "jobs",
        ["tenant_id", "session", "draft_id"],
        sqlite_where=drafts,
        postgresql_where=drafts,
    )
    op.create_table(
        "courses",
        sa.Column("tenant_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("title", sa.Text()),
        sa.Column("origin", sa.Text()),
        sa.Column("import_id", sa.String(32), nullable=False),
        sa.PrimaryKeyConstraint("tenant_id", "id", name="courses_pkey"),
        _part_of("courses", "tenant_id", "tenants"),
        _part_of("courses", "import_id", "batches"),
    )
    op.create_index("courses_import_id_idx", "courses", ["import_id"])
    op.create_table(
        "import_notes",
        sa.Column("batch_id", sa.String(32), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("document_id", sa.String(32)),
        sa.Column("path", sa.Text()),
        sa.Column("error_code", sa.Text()),
        sa.Column("error_message", sa.Text()),
        sa.PrimaryKeyConstraint("batch_id", "position", name="import_notes_pkey"),
        _part_of("import_notes", "batch_id", "batches"),
        _part_of("import_notes", "document_id", "documents"),
    )
    op.create_index("import_notes_document_id_idx", "import_notes", ["document_id"])
    op.execute(_MARK_ITEMS)
    op.execute(_FILL_COURSES)
