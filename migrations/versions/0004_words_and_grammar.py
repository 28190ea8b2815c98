"""A result's graded words and grammar."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for name in ("outline", "vocabulary", "grammar"):
        op.add_column("results", sa.Column(name, sa.Text))
