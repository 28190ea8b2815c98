"""Class profiles: the words and grammar that a class has had."""

from apiflask import APIBlueprint
from flask import Response

from api.auth import current_scope
from api.bodies import JSON, MEGABYTE, read_json
from api.context import backend
from api.openapi import NO_CONTENT, bodies
from api.requests import Chapter, Paging
from shared.limits import MAX_WORD_CHARACTERS
from shared.profile import Knowledge, ProfileChange
from shared.records import Page, Profile, ProfileHead
from shared.storage import profiles
from shared.storage.results import job_outline
from shared.storage.scrubbing import scrub

PROFILE = "/profiles/<course:name>"
MAX_JSON_BYTES = 5 * MEGABYTE

blueprint = APIBlueprint("profiles", __name__)


@blueprint.get("/profiles")
@blueprint.input(Paging, location="query", arg_name="query")
@blueprint.output(Page[ProfileHead])
def list_profiles(query: Paging) -> Page[ProfileHead]:
    """List the class profiles by name, without their words."""
    with backend().database.read() as connection:
        return profiles.list_profiles(connection, current_scope(), query.window)


@blueprint.get(PROFILE)
@blueprint.output(Profile)
def get_profile(name: str) -> Profile:
    """Get a class profile."""
    with backend().database.read() as connection:
        return profiles.get_profile(connection, current_scope(), name)


@blueprint.put(PROFILE)
@blueprint.output(Profile)
@blueprint.doc(extensions=bodies({JSON: Knowledge}))
def put_profile(name: str) -> Profile:
    """Make or replace a class profile."""
    knowledge = read_json(Knowledge, MAX_JSON_BYTES)
    return backend().database.write(profiles.put_profile, current_scope(), name, knowledge)


@blueprint.patch(PROFILE)
@blueprint.output(Profile)
@blueprint.doc(extensions=bodies({JSON: ProfileChange}))
def change_profile(name: str) -> Profile:
    """Add or remove words and grammar, or set the level.

    Changes that arrive together all count.
    """
    return _change(name, read_json(ProfileChange, MAX_JSON_BYTES))


@blueprint.delete(PROFILE)
@blueprint.doc(responses=NO_CONTENT)
def erase_profile(name: str) -> Response:
    """Erase a class profile."""
    backend().database.write(profiles.erase_profile, current_scope(), name)
    scrub(backend().database)
    return Response(status=204)


@blueprint.post(f"{PROFILE}/chapters")
@blueprint.output(Profile)
@blueprint.doc(extensions=bodies({JSON: Chapter}))
def add_chapter(name: str) -> Profile:
    """Add the words and grammar of a text that the class has had."""
    job_id = read_json(Chapter).job_id
    with backend().database.read() as connection:
        outline = job_outline(connection, current_scope(), job_id)
    words = [lemma for lemma in outline.words if len(lemma) <= MAX_WORD_CHARACTERS]
    return _change(name, ProfileChange.model_construct(add_words=words, add_grammar=list(outline.grammar)))


def _change(name: str, change: ProfileChange) -> Profile:
    return backend().database.write(profiles.change_profile, current_scope(), name, change)
