"""Alembic's revisions. `lesbar migrate` applies them."""
