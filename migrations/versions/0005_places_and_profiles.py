"""An item's place in its course, class profiles, what a course is judged for, and read-only sign-ins."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_MARK_OWN_TARGETS = """
    UPDATE documents SET own_target = true WHERE target_level <> coalesce(import_target, '')
"""


def _of_tenant(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["tenant_id"], ["tenants.id"], f"{table}_tenant_id_fkey", ondelete="CASCADE"
    )


def upgrade() -> None:
    for table, name, kind in (
        ("documents", "section", sa.Text()),
        ("documents", "item_type", sa.Text()),
        ("documents", "url", sa.Text()),
        ("documents", "activity", sa.Text()),
        ("documents", "position", sa.Double()),
        ("documents", "import_id", sa.String(32)),
        ("documents", "profile_id", sa.String(32)),
        ("jobs", "profile_id", sa.String(32)),
        ("courses", "whole_import_id", sa.String(32)),
        ("results", "needs", sa.Text()),
        ("web_sessions", "lasts_seconds", sa.Integer()),
    ):
        op.add_column(table, sa.Column(name, kind))
    for table, name, default in (
        ("documents", "visible", sa.true()),
        ("documents", "own_target", sa.false()),
        ("web_sessions", "read_only", sa.false()),
    ):
        op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default=default))
    op.create_table(
        "course_labels",
        sa.Column("tenant_id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Text(), nullable=False),
        sa.Column("title", sa.Text()),
        sa.Column("target_level", sa.String(2)),
        sa.Column("profile_id", sa.String(32)),
        sa.PrimaryKeyConstraint("tenant_id", "course_id", name="course_labels_pkey"),
        _of_tenant("course_labels"),
    )
    op.create_table(
        "profiles",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("tenant_id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("level", sa.String(2), nullable=False),
        sa.Column("word_count", sa.Integer(), nullable=False),
        sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("grammar", sa.JSON(), nullable=False),
        sa.Column("words", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="profiles_pkey"),
        _of_tenant("profiles"),
    )
    op.create_index(
        "profiles_tenant_id_course_id_name_idx", "profiles", ["tenant_id", "course_id", "name"], unique=True
    )
    op.execute(_MARK_OWN_TARGETS)
    op.execute("UPDATE courses SET whole_import_id = import_id")
