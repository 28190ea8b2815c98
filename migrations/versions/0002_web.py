"""Sessions of the workbench, and LTI's platforms, logins, invitations and key."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _part_of(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], f"{table}_{column}_fkey", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "lti_platforms",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("tenant_id", sa.Integer(), nullable=False),
        sa.Column("issuer", sa.Text(), nullable=False),
        sa.Column("client_id", sa.Text(), nullable=False),
        sa.Column("deployment_ids", sa.JSON(), nullable=False),
        sa.Column("auth_url", sa.Text(), nullable=False),
        sa.Column("jwks_url", sa.Text(), nullable=False),
        sa.Column("origins", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="lti_platforms_pkey"),
        sa.UniqueConstraint("issuer", "client_id", name="lti_platforms_issuer_client_id_key"),
        _part_of("lti_platforms", "tenant_id", "tenants"),
    )
    op.create_index("lti_platforms_tenant_id_idx", "lti_platforms", ["tenant_id"])
    op.create_table(
        "lti_logins",
        sa.Column("state", sa.String(64), nullable=False),
        sa.Column("platform_id", sa.String(32), nullable=False),
        sa.Column("nonce", sa.Text(), nullable=False),
        sa.Column("used", sa.Boolean(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("state", name="lti_logins_pkey"),
        _part_of("lti_logins", "platform_id", "lti_platforms"),
    )
    op.create_index("lti_logins_expires_at_idx", "lti_logins", ["expires_at"])
    op.create_table(
        "lti_invitations",
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("tenant_id", sa.Integer(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="lti_invitations_pkey"),
        _part_of("lti_invitations", "tenant_id", "tenants"),
    )
    op.create_table(
        "lti_keys",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("private_pem", sa.Text(), nullable=False),
        sa.Column("public_pem", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="lti_keys_pkey"),
    )
    op.create_table(
        "web_sessions",
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("tenant_id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Text()),
        sa.Column("key_id", sa.String(32)),
        sa.Column("platform_id", sa.String(32)),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="web_sessions_pkey"),
        _part_of("web_sessions", "tenant_id", "tenants"),
        _part_of("web_sessions", "key_id", "api_keys"),
        _part_of("web_sessions", "platform_id", "lti_platforms"),
    )
    op.create_index("web_sessions_expires_at_idx", "web_sessions", ["expires_at"])
