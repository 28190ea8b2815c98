"""Paging by the last row's sort key, which costs the same on every page."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, Field, FiniteFloat, TypeAdapter
from pydantic_core import to_json
from sqlalchemy import ColumnElement, Connection, Double, Integer, Row, Select, literal, tuple_

from shared.refusals import Refusal
from shared.storage.clock import UtcDateTime, in_utc

Position = Annotated[int, Field(ge=-(2**31), lt=2**31)]


@dataclass(frozen=True, slots=True)
class Window:
    """Which page of a list is wanted."""

    limit: int = 50
    cursor: str | None = None


def read_page(
    connection: Connection,
    query: Select[Any],
    keys: Sequence[ColumnElement[Any]],
    window: Window,
    *,
    descending: bool = False,
) -> tuple[Sequence[Row[Any]], str | None]:
    """The rows in the order of `keys`, which together are unique, and the next page's cursor."""
    query = query.add_columns(*(key.label(f"sort_{index}") for index, key in enumerate(keys)))
    rows = connection.execute(page_query(query, keys, window, descending=descending)).all()
    if len(rows) <= window.limit:
        return rows, None
    return rows[:-1], encode_cursor(*rows[-2][-len(keys) :])


def page_query(
    query: Select[Any], keys: Sequence[ColumnElement[Any]], window: Window, *, descending: bool
) -> Select[Any]:
    """One row more than the window, to tell whether there is a next page."""
    if window.cursor is not None:
        values = decode_cursor(window.cursor, *map(_python_type, keys))
        last = tuple_(*(literal(value, key.type) for key, value in zip(keys, values, strict=True)))
        query = query.where(tuple_(*keys) < last if descending else tuple_(*keys) > last)
    return query.order_by(*(key.desc() if descending else key for key in keys)).limit(window.limit + 1)


def encode_cursor(*values: float | str | datetime) -> str:
    return base64.urlsafe_b64encode(to_json(values)).decode().rstrip("=")


def decode_cursor(cursor: str, *types: Any) -> tuple[Any, ...]:
    try:
        adapter: TypeAdapter[tuple[Any, ...]] = TypeAdapter(tuple[*types])  # type: ignore[valid-type]
        return adapter.validate_json(base64.urlsafe_b64decode(cursor + "=="), strict=True)
    except ValueError:
        raise Refusal(422, "invalid_cursor", "The cursor is not one that this list gave out.") from None


def _python_type(key: ColumnElement[Any]) -> Any:
    if isinstance(key.type, UtcDateTime):
        return Annotated[AwareDatetime, AfterValidator(in_utc)]
    if isinstance(key.type, Integer):
        return Position
    return FiniteFloat if isinstance(key.type, Double) else Annotated[str, Field(pattern=r"^[^\x00]*$")]
