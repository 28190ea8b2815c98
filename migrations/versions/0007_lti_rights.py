"""Who may erase after an LTI launch, schools that share a client id, and invitations for several hosts."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    with op.batch_alter_table("lti_platforms") as platforms:
        platforms.add_column(sa.Column("erasing_roles", sa.JSON(), nullable=False, server_default="[]"))
        platforms.drop_constraint("lti_platforms_issuer_client_id_key", type_="unique")
        platforms.create_unique_constraint(
            "lti_platforms_issuer_client_id_tenant_id_key", ["issuer", "client_id", "tenant_id"]
        )
    op.add_column(
        "lti_invitations", sa.Column("other_origins", sa.JSON(), nullable=False, server_default="[]")
    )
    op.add_column(
        "web_sessions", sa.Column("may_erase", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    op.execute("UPDATE web_sessions SET may_erase = false WHERE platform_id IS NOT NULL")
