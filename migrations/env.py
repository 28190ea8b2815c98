"""Runs the revisions inside the transaction that `shared.storage.schema.migrate` opened."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
