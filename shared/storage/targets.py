"""What a result is judged for: the request's choice, then the text's, then its course's."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, select

from shared.result import Level
from shared.storage.lookup import Lookup
from shared.storage.profiles import id_of_profile, shown_name
from shared.storage.scope import Scope
from shared.storage.tables import course_labels, documents, profiles
from shared.target import Target

WITH_COURSE = documents.outerjoin(
    course_labels,
    (course_labels.c.tenant_id == documents.c.tenant_id)
    & (course_labels.c.course_id == documents.c.course_id),
)
COURSE_CHOICE = (
    course_labels.c.target_level.label("course_level"),
    course_labels.c.profile_id.label("course_profile_id"),
)
_OF_DOCUMENT = Lookup(
    select(*documents.c["target_level", "profile_id", "own_target", "import_target"], *COURSE_CHOICE)
    .select_from(WITH_COURSE)
    .where(documents.c.id == bindparam("document"))
)
_OF_COURSE = Lookup(
    select(*course_labels.c["target_level", "profile_id"]).where(
        course_labels.c.tenant_id == bindparam("tenant"), course_labels.c.course_id == bindparam("course")
    )
)


class Asked(NamedTuple):
    """What a request names."""

    level: Level | None = None
    profile: str | None = None


NOTHING_ASKED = Asked()


class Choice(NamedTuple):
    """What is stored on a job, document or course."""

    target_level: Level | None
    profile_id: str | None


def choices_of(document: Row[*tuple[Any, ...]]) -> list[Choice]:
    """In their order, for a row with `COURSE_CHOICE`. A level that came with an archive is the last."""
    return [
        Choice(document.target_level if document.own_target else None, document.profile_id),
        Choice(document.course_level, document.course_profile_id),
        Choice(document.target_level, None),
    ]


def course_choice(connection: Connection, tenant_id: int, course_id: str | None) -> Choice:
    row = course_id and _OF_COURSE.first(connection, tenant=tenant_id, course=course_id)
    return Choice(*row) if row else Choice(None, None)


def as_columns(connection: Connection, scope: Scope, labels: dict[str, Any]) -> dict[str, Any]:
    """Turns a PATCH's `profile` into `profile_id`. A level that is set alone takes the profile's place."""
    columns = dict(labels)
    if "profile" in labels or labels.get("target_level"):
        name = columns.pop("profile", None)
        columns["profile_id"] = None if name is None else id_of_profile(connection, scope, name)
    return columns


class Targets:
    """Finds targets for one request, and reads each profile once."""

    def __init__(self, connection: Connection, scope: Scope, asked: Asked = NOTHING_ASKED) -> None:
        self._connection, self._scope = connection, scope
        self._profiles: dict[str, Target | None] = {}
        profile_id = None if asked.profile is None else id_of_profile(connection, scope, asked.profile)
        self._asked = Choice(asked.level, profile_id)

    def first(self, *choices: Choice) -> Target | None:
        for level, profile_id in (self._asked, *choices):
            if target := self._profile(profile_id) or (level and Target(level)):
                return target
        return None

    def of_document(self, document: Row[*tuple[Any, ...]]) -> Target | None:
        return self.first(*choices_of(document))

    def of_job(self, job: Row[Any]) -> Target | None:
        own = Choice(job.target_level, job.profile_id)
        if self._asked.target_level:
            return self.first()
        document = job.document_id and _OF_DOCUMENT.first(self._connection, document=job.document_id)
        if not document:
            return self.first(own, course_choice(self._connection, job.tenant_id, job.course_id))
        if not document.own_target and job.target_level in (document.target_level, document.import_target):
            # It only came with an archive.
            return self.first(Choice(None, job.profile_id), *choices_of(document), own)
        return self.first(own, *choices_of(document))

    def name_of(self, profile_id: str | None) -> str | None:
        target = self._profile(profile_id)
        return target.profile if target else None

    def _profile(self, profile_id: str | None) -> Target | None:
        if profile_id is None:
            return None
        if profile_id not in self._profiles:
            query = select(shown_name(self._scope), *profiles.c["level", "words", "grammar"])
            row = self._connection.execute(query.where(profiles.c.id == profile_id)).first()
            self._profiles[profile_id] = Target.of_profile(*row) if row else None
        return self._profiles[profile_id]
