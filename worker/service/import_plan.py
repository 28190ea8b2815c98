"""What importing an archive into a course would do: which document each item continues, and which go."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from typing import IO

from shared.errors import InputError
from shared.records import Change, Failure
from shared.storage import imports
from shared.storage.courses import course_row
from shared.storage.database import Database
from shared.storage.imports import KnownItem
from shared.storage.scope import Scope
from shared.storage.submissions import (
    MAX_EXTERNAL_ID,
    MAX_TAG,
    MAX_TITLE,
    MAX_URL,
    UNSTORABLE,
    WEB_ADDRESS,
    Imported,
    Submission,
    course_external_id,
)
from worker.extract.courses import Course, CourseItem
from worker.extract.formats import extract
from worker.service.matching import NewItem, are_related, match_items
from worker.service.sources import stored_source

_WORD = re.compile(r"\w+")


class Archive:
    """The items, read once, since telling which is which needs them all. Their contents wait in a file."""

    def __init__(
        self, database: Database, course: Course, spool: IO[bytes], pause: Callable[[], None]
    ) -> None:
        self.course, self._database, self._spool, self._pause = course, database, spool, pause
        self._places: list[tuple[int, int]] = []
        self._words: dict[int | str, frozenset[str]] = {}
        # Each item without its content, and its digest.
        self.heads: list[tuple[Submission, str]] = []
        for item in course.items:
            pause()
            whole = _submission(item)
            self._places.append((spool.tell(), spool.write(whole.content)))
            self.heads.append((replace(whole, content=b""), whole.digest))

    def whole(self, position: int) -> Submission:
        start, length = self._places[position]
        self._spool.seek(start)
        return replace(self.heads[position][0], content=self._spool.read(length))

    def words(self, item: int | KnownItem) -> frozenset[str]:
        """Of the item at a position, or of a document's last import. Empty if it cannot be read."""
        key = item if isinstance(item, int) else item.id
        if key not in self._words:
            with self._database.read() as connection:
                stored = (
                    self.whole(item) if isinstance(item, int) else imports.imported_source(connection, item)
                )
            try:
                blocks = extract(stored_source(stored), self._pause) if stored else []
            except InputError:
                blocks = []
            self._words[key] = frozenset(
                word for block in blocks for word in _WORD.findall(block.text.lower())
            )
        return self._words[key]


class ImportPlan:
    """What importing the archive into one course would do."""

    def __init__(self, database: Database, scope: Scope, archive: Archive) -> None:
        self._archive, self._course_id = archive, str(scope.course_id)
        with database.read() as connection:
            self.known = imports.known_items(connection, scope)
            self._course = course_row(connection, scope.tenant_id, self._course_id)
        self.items = {item: position for position, item in enumerate(self._new_items())}
        self._covered = [old for old in self.known if self._covers(old)]
        self._current = [old for old in self._covered if old.path is not None and not old.removed]
        self._matches = match_items(list(self.items), self._covered, self._words)
        self._sections = {old.activity: old.section for old in self._covered if old.activity and old.section}
        self._positions = self._find_positions()

    def continues_course(self) -> bool:
        fewest = min(len(self.items), len(self._current))
        return fewest > 0 and are_related(self._matches, fewest, self._words)

    def replaces_another_course(self) -> bool:
        before, origin = self._course and self._course.origin, self._archive.course.course_id
        if not self._current:
            return False
        return before != origin if before and origin else not self.continues_course()

    def names(self) -> dict[str, str]:
        """The new external id of each document that gets one."""
        wanted, kept = {item.external_id for item in self.items}, set(self._matches.values())
        names = {
            old.id: imports.displaced_id(old)
            for old in self.known
            if old.external_id in wanted and old not in kept
        }
        return names | {
            old.id: item.external_id
            for item, old in self._matches.items()
            if old.external_id != item.external_id
        }

    def submission(self, item: NewItem, batch_id: str) -> Submission:
        position, old = self.items[item], self._matches.get(item)
        change: Change = "added"
        if old is not None and not old.removed:
            same = (old.last_digest, old.title) == (self._archive.heads[position][1], item.title)
            # Moodle's cartridges number their folders anew each time, so only an id that lasts can move.
            change = (
                "unchanged"
                if same and (old.external_id == item.external_id or not item.anchored)
                else "changed"
            )
        whole = self._archive.whole(position)
        imported = Imported(item.path, change, self._positions[position], batch_id)
        place = whole.place | {"section": self._section(position)}
        return replace(whole, external_id=item.external_id, imported=imported, place=place)

    def removed(self) -> list[str]:
        kept = set(self._matches.values())
        return [old.id for old in self._current if old not in kept]

    def _new_items(self) -> Iterator[NewItem]:
        """Two members may come to one id, as 'Übung' does in two encodings. The later one gets a number."""
        heads = self._archive.heads
        ids = [course_external_id(self._course_id, str(head.external_id)) for head, _ in heads]
        uses, taken = Counter(ids), set()
        for (head, digest), wanted in zip(heads, ids, strict=True):
            numbered = (f"{wanted[: MAX_EXTERNAL_ID - 10]}#{number}" for number in count(2))
            name = (
                next(n for n in numbered if n not in taken and n not in uses) if wanted in taken else wanted
            )
            taken.add(name)
            anchored = uses[wanted] == 1 and not self._archive.course.ids_are_titles
            assert head.imported is not None
            yield NewItem(name, head.imported.path, head.title, None if head.error else digest, anchored)

    def _section(self, position: int) -> str | None:
        """Moodle's backup of one activity names no section, so the activity stays in the one that it has."""
        place = self._archive.heads[position][0].place
        kept = None if self._archive.course.only is None else self._sections.get(place["activity"])
        return place["section"] or kept

    def _find_positions(self) -> list[float]:
        """Single activities keep their place, or go to the end of their section, or else of the course."""
        size = len(self.items)
        if self._archive.course.only is None or not size:
            return list(range(size))
        section, covered = self._section(0), set(self._covered)
        placed = [(old.position, old) for old in self.known if old.position is not None and not old.removed]
        others = [at for at, old in placed if old not in covered]
        neighbours = [at for at, old in placed if old not in covered and old.section == section]
        before = [at for at, old in placed if old in covered and (old.section == section or not neighbours)]
        if before:
            first = min(before)
            low = max((at for at in others if at < first), default=first - 1)
        else:
            low = max(neighbours or others, default=0)
        high = min((at for at in others if at > low), default=low + 1)
        return [low + (high - low) * (number + 1) / (size + 1) for number in range(size)]

    def _covers(self, old: KnownItem) -> bool:
        if (only := self._archive.course.only) is None:
            return True
        activities = (course_external_id(self._course_id, name) for name in only)
        return any(f"{old.external_id}/".startswith(f"{activity}/") for activity in activities)

    def _words(self, item: NewItem | KnownItem) -> frozenset[str]:
        return self._archive.words(self.items[item] if isinstance(item, NewItem) else item)


def _submission(item: CourseItem) -> Submission:
    head = Submission(
        b"",
        external_id=UNSTORABLE.sub("\ufffd", item.external_id),
        title=storable(item.title, MAX_TITLE),
        source_modified_at=item.modified_at,
        imported=Imported(storable(item.path, MAX_TITLE) or "", "added"),
        error=as_failure(item.error) if item.error else None,
        place={
            "section": storable(item.section, MAX_TITLE),
            "item_type": storable(item.item_type, MAX_TAG),
            "visible": item.visible,
            "url": _web_address(item.url),
            "activity": storable(item.activity, MAX_TAG),
        },
    )
    if item.source is None:
        return head
    content = item.source.content
    return replace(
        head,
        content=content.encode(errors="replace") if isinstance(content, str) else content,
        is_text=isinstance(content, str),
        media_type=storable(item.source.media_type, MAX_TITLE),
        filename=storable(item.source.filename, MAX_TITLE),
    )


def _web_address(url: str | None) -> str | None:
    """Pages link to it, and an archive can hold anything."""
    return storable(url, MAX_URL) if url and len(url) <= MAX_URL and WEB_ADDRESS.fullmatch(url) else None


def as_failure(error: InputError) -> Failure:
    return Failure(code=error.code, message=error.message)


def storable(name: str | None, length: int) -> str | None:
    return UNSTORABLE.sub("\ufffd", name or "")[:length] or None
