"""The tenant as a whole: who it is, its export and its erasure."""

from apiflask import APIBlueprint
from flask import Response
from pydantic import BaseModel, Field

from api.auth import bearer_token, current_scope
from api.context import backend
from api.openapi import NO_CONTENT, download
from shared.storage import erasure, tenants
from shared.storage.export import export_tenant
from shared.storage.scrubbing import scrub

JSON_LINES = "application/x-ndjson"

# These routes read no body and authenticate themselves, since one of them takes an erased tenant's key.
blueprint = APIBlueprint("tenant", __name__)


class Caller(BaseModel):
    tenant: str | None
    course_id: str | None = Field(description="Set if the caller sees only this course.")
    read_only: bool = Field(description="The caller can read and check drafts, but change nothing.")
    may_erase: bool = Field(description="The caller can erase documents and courses for good.")


@blueprint.get("/me")
@blueprint.output(Caller)
def get_caller() -> Caller:
    """Check a key, and see whose it is."""
    scope = current_scope()
    with backend().database.read() as connection:
        return Caller(
            tenant=tenants.tenant_name(connection, scope),
            course_id=scope.course_id,
            read_only=scope.read_only,
            may_erase=scope.may_erase and not scope.read_only,
        )


@blueprint.get("/export")
@blueprint.doc(responses=download(JSON_LINES, "One record a line. The last is `end`."))
def export() -> Response:
    """Download all of the tenant's data."""
    headers = {"Content-Disposition": "attachment; filename=lesbar-export.jsonl"}
    return Response(export_tenant(backend().database, current_scope()), headers=headers, mimetype=JSON_LINES)


@blueprint.delete("/tenant")
@blueprint.doc(responses=NO_CONTENT)
def erase_tenant() -> Response:
    """Erase the tenant and all of its data.

    Afterwards its keys can repeat this request and do nothing else.
    """
    database = backend().database
    with database.read() as connection:
        is_repeat = tenants.is_key_of_erased_tenant(connection, bearer_token())
    if is_repeat:
        scrub(database)
    else:
        erasure.erase_tenant(database, current_scope())
    return Response(status=204)
