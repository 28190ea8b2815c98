"""Memos, from which the check of an edited text takes its unchanged sentences."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "memos",
        sa.Column("job_id", sa.String(32), nullable=False),
        sa.Column("tenant_id", sa.Integer(), nullable=False),
        sa.Column("analyzer", sa.Text(), nullable=False),
        sa.Column("lowest_hash", sa.BigInteger(), nullable=False),
        sa.Column("highest_hash", sa.BigInteger(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("job_id", name="memos_pkey"),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], "memos_job_id_fkey", ondelete="CASCADE"),
    )
    op.create_index(
        "memos_of_tenant_idx", "memos", ["tenant_id", "job_id", "size", "lowest_hash", "highest_hash"]
    )
    if op.get_bind().dialect.name == "postgresql":
        # A memo can be made again and lives for minutes, so it is worth neither logging nor compressing.
        op.execute("ALTER TABLE memos SET UNLOGGED, ALTER COLUMN content SET STORAGE EXTERNAL")
