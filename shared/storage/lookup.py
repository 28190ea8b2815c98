"""Reading one row by its key, for the statements that nearly every request runs."""

from collections import namedtuple
from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import Connection, Dialect, Select
from sqlalchemy.exc import DBAPIError

Conversion = tuple[int, Callable[[Any], Any]]


class Lookup:
    """A SELECT that SQLAlchemy compiles once and the driver runs, in less than half the time of `execute`.

    Its parameters must be strings or numbers, since they are not converted.
    """

    def __init__(self, query: Select[*tuple[Any, ...]]) -> None:
        self._query = query
        self._row = namedtuple("Row", query.selected_columns.keys())  # type: ignore[misc]
        # Both by the dialect's name.
        self._compiled: dict[str, tuple[str, dict[str, Any], Sequence[str] | None]] = {}
        self._conversions: dict[str, list[Conversion]] = {}

    def first(self, connection: Connection, **parameters: str | int | None) -> Any:
        """The row as a named tuple, or None."""
        dialect, driver = connection.dialect, connection.connection
        if dialect.name not in self._compiled:
            self._compile(dialect)
        sql, constants, order = self._compiled[dialect.name]
        values = constants | parameters
        try:
            cursor = driver.cursor()
            cursor.execute(sql, values if order is None else [values[name] for name in order])
            rows = cursor.fetchall()
        except dialect.loaded_dbapi.Error as error:
            if dialect.is_disconnect(error, driver, None):
                connection.invalidate(error)
            raise DBAPIError.instance(sql, None, error, dialect.loaded_dbapi.Error) from error
        if not rows:
            return None
        if dialect.name not in self._conversions:
            self._find_conversions(dialect, cursor.description)
        row = list(rows[0])
        for index, convert in self._conversions[dialect.name]:
            row[index] = convert(row[index])
        return self._row(*row)

    def _compile(self, dialect: Dialect) -> None:
        compiled = self._query.compile(dialect=dialect)
        constants = {name: bound.value for bound, name in compiled.bind_names.items() if not bound.required}
        self._compiled[dialect.name] = compiled.string, constants, compiled.positiontup

    def _find_conversions(self, dialect: Dialect, description: Any) -> None:
        self._conversions[dialect.name] = [
            (index, convert)
            for index, column in enumerate(self._query.selected_columns)
            if (convert := column.type.dialect_impl(dialect).result_processor(dialect, description[index][1]))
        ]
