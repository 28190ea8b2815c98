"""Class profiles. One belongs to a course, or else to the whole tenant."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, case, delete, func, insert, select, update

from shared.limits import MAX_PROFILE_WORDS
from shared.profile import Knowledge, ProfileChange
from shared.records import Page, Profile, ProfileHead
from shared.refusals import Refusal, not_found
from shared.storage.clock import now
from shared.storage.paging import Window, read_page
from shared.storage.scope import Scope
from shared.storage.scrubbing import note_erasure
from shared.storage.tables import course_labels, documents, new_id, profiles
from shared.target import word_key

MAX_NAME = 100
MAX_PROFILES_OF_COURSE = 200
MAX_PROFILES_OF_TENANT = 2000
# In place of a course's id, since nulls would slip through the unique index.
NO_COURSE = ""

_HEAD = profiles.c["id", "course_id", "level", "word_count", "updated_at", "grammar"]


def shown_name(scope: Scope) -> ColumnElement[str]:
    """Outside its course, a course's profile is 'COURSE/NAME'."""
    is_own = profiles.c.course_id.in_([NO_COURSE, scope.course_id or NO_COURSE])
    return case((is_own, profiles.c.name), else_=profiles.c.course_id + "/" + profiles.c.name)


def list_profiles(connection: Connection, scope: Scope, window: Window) -> Page[ProfileHead]:
    query = select(*_HEAD, shown_name(scope).label("name")).where(_visible(scope))
    rows, cursor = read_page(connection, query, [shown_name(scope), profiles.c.id], window)
    return Page[ProfileHead](items=[ProfileHead(**_fields(scope, row)) for row in rows], next=cursor)


def get_profile(connection: Connection, scope: Scope, name: str) -> Profile:
    if (profile_id := _find(connection, scope, name)) is None:
        raise not_found("profile")
    return _read(connection, scope, profile_id)


def id_of_profile(connection: Connection, scope: Scope, name: str) -> str:
    """For a name in a request's field or parameter."""
    if (profile_id := _find(connection, scope, name)) is None:
        raise Refusal(422, "unknown_profile", "profile: There is no profile of this name.")
    return profile_id


def put_profile(connection: Connection, scope: Scope, name: str, knowledge: Knowledge) -> Profile:
    locked = _lock(connection, scope, name)
    values = _columns(knowledge.words, knowledge.grammar) | {"level": knowledge.level}
    if locked is None:
        return _read(connection, scope, _create(connection, scope, name, values))
    return _store(connection, scope, locked.id, values)


def change_profile(connection: Connection, scope: Scope, name: str, change: ProfileChange) -> Profile:
    """The row is locked from reading to writing, so no colleague's change is lost."""
    if (row := _lock(connection, scope, name)) is None:
        raise not_found("profile")
    dropped = set(map(word_key, change.remove_words))
    words = [word for word in row.words if word_key(word) not in dropped] + change.add_words
    grammar = [code for code in row.grammar if code not in change.remove_grammar] + change.add_grammar
    return _store(connection, scope, row.id, _columns(words, grammar) | {"level": change.level or row.level})


def erase_profile(connection: Connection, scope: Scope, name: str) -> None:
    """The caller scrubs. Jobs keep the bare id, which then names nothing."""
    if (row := _lock(connection, scope, name)) is None:
        return
    for table in (documents, course_labels):
        its_users = (table.c.tenant_id == scope.tenant_id) & (table.c.profile_id == row.id)
        connection.execute(update(table).where(its_users).values(profile_id=None))
    connection.execute(delete(profiles).where(profiles.c.id == row.id))
    note_erasure(connection)


def _visible(scope: Scope) -> ColumnElement[bool]:
    """A course sees its own profiles, and those that were set on it or its texts from outside."""
    own = profiles.c.tenant_id == scope.tenant_id
    if scope.course_id is None:
        return own
    in_use = [select(table.c.profile_id).where(scope.covers(table)) for table in (course_labels, documents)]
    return own & ((profiles.c.course_id == scope.course_id) | profiles.c.id.in_(in_use[0].union(in_use[1])))


def _find(connection: Connection, scope: Scope, name: str) -> str | None:
    query = select(profiles.c.id).where(_visible(scope), shown_name(scope) == name)
    # A course's own profile goes before the tenant's of the same name.
    found: str | None = connection.scalar(query.order_by(profiles.c.course_id.desc()).limit(1))
    return found


def _lock(connection: Connection, scope: Scope, name: str) -> Row[Any] | None:
    query = select(profiles).where(profiles.c.id == _find(connection, scope, name))
    row = connection.execute(query.with_for_update()).first()
    if row is not None and scope.course_id not in (None, row.course_id):
        raise Refusal(403, "shared_profile", "This profile is not the course's own. Copy it to a new name.")
    return row


def _create(connection: Connection, scope: Scope, name: str, values: dict[str, Any]) -> str:
    if len(name) > MAX_NAME or "/" in name or not name.isprintable() or not name.strip(" ."):
        message = f"name: Must be up to {MAX_NAME} printable characters, with no slash."
        raise Refusal(422, "invalid_field", message)
    owner = {"tenant_id": scope.tenant_id, "course_id": scope.course_id or NO_COURSE}
    most = MAX_PROFILES_OF_COURSE if scope.course_id else MAX_PROFILES_OF_TENANT
    if connection.execute(select(func.count()).select_from(profiles).filter_by(**owner)).scalar_one() >= most:
        raise Refusal(409, "too_many_profiles", f"There are {most:,} profiles already. Delete one.")
    connection.execute(insert(profiles).values(id=(profile_id := new_id()), name=name, **owner, **values))
    return profile_id


def _store(connection: Connection, scope: Scope, profile_id: str, values: dict[str, Any]) -> Profile:
    connection.execute(update(profiles).where(profiles.c.id == profile_id).values(**values, updated_at=now()))
    return _read(connection, scope, profile_id)


def _columns(words: Iterable[str], grammar: Iterable[str]) -> dict[str, Any]:
    distinct: dict[str, str] = {}
    for word in words:
        distinct.setdefault(word_key(word), word)
    if len(distinct) > MAX_PROFILE_WORDS:
        raise Refusal(422, "profile_too_large", f"A profile holds at most {MAX_PROFILE_WORDS:,} words.")
    return {"words": [*distinct.values()], "word_count": len(distinct), "grammar": [*dict.fromkeys(grammar)]}


def _read(connection: Connection, scope: Scope, profile_id: str) -> Profile:
    query = select(*_HEAD, profiles.c.words, shown_name(scope).label("name"))
    if (row := connection.execute(query.where(profiles.c.id == profile_id)).first()) is None:
        raise not_found("profile")
    return Profile(**_fields(scope, row))


def _fields(scope: Scope, row: Row[*tuple[Any, ...]]) -> dict[str, Any]:
    editable = scope.course_id in (None, row.course_id) and not scope.read_only
    return row._asdict() | {"grammar_count": len(row.grammar), "editable": editable}
