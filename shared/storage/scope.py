"""What a caller may see."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Table

from shared.refusals import Refusal


@dataclass(frozen=True, slots=True)
class Scope:
    """A tenant's data, or one course of it. Whatever lies outside looks as if it did not exist."""

    tenant_id: int
    course_id: str | None = None
    # The digest of a person's sign-in at the workbench. None for a program with a key.
    session: str | None = None
    read_only: bool = False
    may_erase: bool = True

    def covers(self, table: Table) -> ColumnElement[bool]:
        """The condition on a table that has `tenant_id` and `course_id`."""
        own = table.c.tenant_id == self.tenant_id
        return own if self.course_id is None else own & (table.c.course_id == self.course_id)

    def course_for(self, requested: str | None) -> str | None:
        """The course that a submission goes into."""
        if self.course_id is None:
            return requested
        if requested not in (None, self.course_id):
            raise Refusal(403, "other_course", "This sign-in can only write to its own course.")
        return self.course_id

    def require_key(self) -> None:
        if self.session or self.course_id is not None:
            raise Refusal(403, "key_required", "This concerns the whole tenant, so it needs an API key.")

    def require_write(self) -> None:
        if self.read_only:
            raise Refusal(403, "read_only", "This sign-in can read and check drafts, but change nothing.")

    def require_erase(self) -> None:
        if not self.may_erase:
            raise Refusal(403, "may_not_erase", "This sign-in cannot delete texts. Ask your administrator.")
