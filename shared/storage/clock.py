"""Time by the database's clock, the only one that all processes share."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import DateTime, Dialect, Float, TypeDecorator, literal, literal_column
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class UtcDateTime(TypeDecorator[datetime]):
    """SQLite keeps no time zone, so everything is stored in UTC."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is None:
            return None
        return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)


def in_utc(moment: datetime) -> datetime:
    """For validating a client's time: at the ends of the calendar a change of zone would overflow."""
    if not 1 < moment.year < 9999:
        raise ValueError("the year is out of range")
    return moment.astimezone(UTC)


class Now(FunctionElement[datetime]):
    type = UtcDateTime()
    inherit_cache = True


def now(offset_seconds: float = 0) -> Now:
    return Now(literal(offset_seconds, Float) if offset_seconds else literal_column("0"))


@compiles(Now, "postgresql")
def _postgresql_now(element: Now, compiler: SQLCompiler, **options: Any) -> str:
    return f"(statement_timestamp() + make_interval(secs => {compiler.process(element.clauses, **options)}))"


@compiles(Now, "sqlite")
def _sqlite_now(element: Now, compiler: SQLCompiler, **options: Any) -> str:
    # Six decimals, as SQLAlchemy writes them: SQLite compares times as text.
    offset = compiler.process(element.clauses, **options)
    return f"strftime('%Y-%m-%d %H:%M:%f000', 'now', {offset} || ' seconds')"
