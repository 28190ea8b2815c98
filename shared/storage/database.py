"""Connections and transactions that behave alike on SQLite and PostgreSQL."""

import math
import os
import select
import sqlite3
import time
import weakref
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, InvalidatePoolError
from sqlalchemy.pool import ConnectionPoolEntry

from shared.errors import SetupError
from shared.refusals import Refusal
from shared.settings import Settings

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

SQLITE_BUSY_SECONDS = 30
RACE_ATTEMPTS = 5
PING_AFTER_SECONDS = 1
POSTGRESQL_DEADLOCK = "40P01"


class Database:
    """Connects on first use. A forked child makes connections of its own."""

    def __init__(self, settings: Settings, *, ping: bool = True) -> None:
        """`ping` tests a connection before each use. A caller that retries can save that round trip."""
        self.is_sqlite = settings.sqlite_path is not None
        try:
            self.engine = _sqlite_engine(settings) if self.is_sqlite else _postgresql_engine(settings, ping)
        except (ArgumentError, ValueError):
            forms = "postgresql://USER:PASSWORD@HOST/NAME or sqlite:////PATH"
            raise SetupError(f"LESBAR_DATABASE_URL must have the form {forms}.") from None
        _engines.add(self.engine)

    def read(self) -> Connection:
        """A connection on which each statement stands alone, for use in a `with` block."""
        return self.engine.connect()

    def write(
        self,
        operation: Callable[Concatenate[Connection, Arguments], Value],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Value:
        """Runs the operation in one transaction, and again if it loses a race for a key or a lock."""
        for _ in range(RACE_ATTEMPTS):
            try:
                with self.engine.connect() as connection:
                    # A SQLite transaction that reads first and then writes would fail instead of waiting.
                    connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN")
                    value = operation(connection, *args, **kwargs)
                    connection.commit()
                    return value
            except DBAPIError as error:
                deadlock = getattr(error.orig, "sqlstate", None) == POSTGRESQL_DEADLOCK
                if not deadlock and not isinstance(error, IntegrityError):
                    raise
                race = error
        raise Refusal(409, "conflict", "Other requests changed the same data. Try again.", 1) from race

    def close(self) -> None:
        self.engine.dispose()


def _sqlite_engine(settings: Settings) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(settings.sqlite_path)),
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        connect_args={"timeout": SQLITE_BUSY_SECONDS},
        pool_size=settings.api_threads,
        max_overflow=-1,
        # The last one used has the pages in its cache.
        pool_use_lifo=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        for pragma in (
            "foreign_keys=ON",
            "secure_delete=ON",
            "synchronous=FULL",
            "journal_size_limit=67108864",
        ):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql_engine(settings: Settings, ping: bool) -> Engine:
    if not settings.database.startswith("postgresql+psycopg://"):
        raise ValueError
    engine = create_engine(
        settings.database,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        connect_args={"connect_timeout": 5},
        pool_size=10,
        max_overflow=5,
        # The few connections that the load needs stay in use, and so need no ping.
        pool_use_lifo=True,
    )
    if ping:
        event.listen(engine, "checkout", _test_connection)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        # A process that is frozen inside a transaction would hold its locks, and so its job, for ever.
        connection.execute(
            f"SET idle_in_transaction_session_timeout = '{max(settings.lease_seconds, 10):.0f}s'"
        )
        connection.execute("SET TIME ZONE 'UTC'")
        # The default, pglz, takes longer to compress a result than all else in storing it.
        connection.execute(
            "SELECT set_config(name, 'lz4', false) FROM pg_settings "
            "WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)"
        )

    return engine


def _test_connection(connection: Any, record: ConnectionPoolEntry, _: Any) -> None:
    """A ping takes as long as a query. It is saved if the connection was just used and is still open."""
    import psycopg

    used, record.info["used"] = record.info.get("used", -math.inf), time.monotonic()
    try:
        farewell = select.poll()
        farewell.register(connection.fileno(), select.POLLIN)
        if record.info["used"] - used > PING_AFTER_SECONDS or farewell.poll(0):
            connection.execute("")
    except psycopg.Error as error:
        raise InvalidatePoolError from error


_engines: weakref.WeakSet[Engine] = weakref.WeakSet()


def _leave_connections_to_the_parent() -> None:
    for engine in _engines:
        engine.dispose(close=False)


os.register_at_fork(after_in_child=_leave_connections_to_the_parent)
