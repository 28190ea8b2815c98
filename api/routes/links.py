"""Sign-in links that a learning platform asks for on behalf of its teachers."""

from dataclasses import replace

from apiflask import APIBlueprint
from flask import request
from pydantic import BaseModel, Field

from api.auth import bearer_token, current_scope
from api.bodies import JSON, read_json
from api.context import backend
from api.openapi import bodies
from api.requests import LinkRequest
from api.web.sessions import key_id_of, link_to, open_session

blueprint = APIBlueprint("links", __name__)


class Link(BaseModel):
    url: str = Field(description="Open it within ten minutes. The sign-in then lasts twelve hours.")


@blueprint.post("/links")
@blueprint.output(Link, status_code=201)
@blueprint.doc(extensions=bodies({JSON: LinkRequest}))
def create_link() -> Link:
    """Get a link that signs a teacher in to the workbench, for one course or for all."""
    scope = current_scope()
    scope.require_key()
    wanted = read_json(LinkRequest)
    token = backend().database.write(
        open_session,
        replace(scope, course_id=wanted.course_id),
        key_id=key_id_of(bearer_token()),
        read_only=wanted.read_only,
        open_soon=True,
    )
    return Link(url=link_to(backend().settings.public_url or request.url_root, token))
