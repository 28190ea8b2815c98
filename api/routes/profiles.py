"""Class profiles: the words and grammar that a class has had."""

from apiflask import APIBlueprint
from flask import Response, request

from api.auth import current_scope
from api.bodies import JSON, MEGABYTE, MULTIPART, read_json, read_upload
from api.context import backend
from api.openapi import NO_CONTENT, bodies
from api.requests import Chapter, Paging, WordListText, WordListUpload
from shared.errors import InputError
from shared.limits import MAX_WORD_CHARACTERS, MAX_WORD_LIST_BYTES
from shared.profile import Knowledge, ProfileChange
from shared.records import FilledProfile, Page, Profile, ProfileHead
from shared.refusals import Refusal
from shared.storage import profiles
from shared.storage.results import job_outline
from shared.storage.scrubbing import scrub
from shared.word_lists import read_word_list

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


@blueprint.post(f"{PROFILE}/word-list")
@blueprint.output(FilledProfile)
@blueprint.doc(extensions=bodies({JSON: WordListText, MULTIPART: WordListUpload}))
def add_word_list(name: str) -> FilledProfile:
    """Add the words of a list in text, CSV or XLSX, and see which lines were taken."""
    if request.mimetype == MULTIPART:
        message = f"The word list is larger than {MAX_WORD_LIST_BYTES // MEGABYTE} MB."
        _, file = read_upload(WordListUpload, MAX_WORD_LIST_BYTES, Refusal(413, "file_too_large", message))
        content: bytes | str = file.read()
    else:
        content = read_json(WordListText, MAX_JSON_BYTES).text
    try:
        found = read_word_list(content)
    except InputError as error:
        raise Refusal(422, error.code, error.message) from None
    profile = _change(name, ProfileChange.model_construct(add_words=found.words))
    return FilledProfile(**dict(found), profile=profile)


def _change(name: str, change: ProfileChange) -> Profile:
    return backend().database.write(profiles.change_profile, current_scope(), name, change)
