"""The tables of the workbench and the LTI tool. None holds a name, an address or a user's id."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, Table, Text, UniqueConstraint, false, true

from shared.storage.clock import UtcDateTime
from shared.storage.tables import Digest, Id, metadata, tenant_column

lti_platforms = Table(
    "lti_platforms",
    metadata,
    Column("id", Id, primary_key=True),
    tenant_column(index=True),
    Column("issuer", Text, nullable=False),
    Column("client_id", Text, nullable=False),
    Column("deployment_ids", JSON, nullable=False),
    Column("auth_url", Text, nullable=False),
    Column("jwks_url", Text, nullable=False),
    # The sites that may show the workbench in a frame.
    Column("origins", JSON, nullable=False),
    Column("erasing_roles", JSON, nullable=False, server_default="[]"),
    # Schools that share an issuer and a client id have a row each, with their own deployments.
    UniqueConstraint("issuer", "client_id", "tenant_id"),
)

lti_logins = Table(
    "lti_logins",
    metadata,
    Column("state", Digest, primary_key=True),
    Column("platform_id", Id, ForeignKey("lti_platforms.id", ondelete="CASCADE"), nullable=False),
    Column("nonce", Text, nullable=False),
    Column("used", Boolean, nullable=False),
    Column("expires_at", UtcDateTime, nullable=False, index=True),
)

lti_invitations = Table(
    "lti_invitations",
    metadata,
    Column("digest", Digest, primary_key=True),
    tenant_column(),
    Column("origin", Text, nullable=False),
    Column("other_origins", JSON, nullable=False, server_default="[]"),
    Column("expires_at", UtcDateTime, nullable=False),
)

lti_keys = Table(
    "lti_keys",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("private_pem", Text, nullable=False),
    Column("public_pem", Text, nullable=False),
)

web_sessions = Table(
    "web_sessions",
    metadata,
    Column("digest", Digest, primary_key=True),
    tenant_column(),
    Column("course_id", Text),
    # A session ends with the key or the platform that opened it.
    Column("key_id", Id, ForeignKey("api_keys.id", ondelete="CASCADE")),
    Column("platform_id", Id, ForeignKey("lti_platforms.id", ondelete="CASCADE")),
    Column("expires_at", UtcDateTime, nullable=False, index=True),
    Column("read_only", Boolean, nullable=False, server_default=false()),
    Column("may_erase", Boolean, nullable=False, server_default=true()),
    # For a link that has not been opened yet: how long the session lasts from then on.
    Column("lasts_seconds", Integer),
)
