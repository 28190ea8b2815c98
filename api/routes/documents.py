"""Documents, their versions and how they changed."""

from io import BytesIO

from apiflask import APIBlueprint
from flask import Response, send_file

from api.answers import json_answer
from api.auth import current_scope
from api.bodies import JSON, read_json
from api.context import backend
from api.openapi import NO_CONTENT, bodies, download
from api.requests import ComparisonQuery, DocumentQuery, Labels, Paging, ResultQuery, SentenceQuery, Target
from api.storage import changes
from shared.records import Comparison, Document, Page, Sentence, TrendPoint, Version
from shared.result import Result
from shared.storage import erasure, history, results
from shared.storage.targets import Targets

BYTES = "application/octet-stream"
VERSION = "/documents/<document_id>/versions/<int:version>"

blueprint = APIBlueprint("documents", __name__)


@blueprint.get("/documents")
@blueprint.input(DocumentQuery, location="query", arg_name="query")
@blueprint.output(Page[Document])
def list_documents(query: DocumentQuery) -> Page[Document]:
    """List documents, each with the summary of its current version."""
    wanted = history.DocumentFilter(
        **query.model_dump(exclude={"limit", "cursor", "sort", *Target.model_fields})
    )
    with backend().database.read() as connection:
        return history.list_documents(
            connection, current_scope(), wanted, query.window, query.sort, query.asked
        )


@blueprint.get("/documents/<document_id>")
@blueprint.input(Target, location="query", arg_name="query")
@blueprint.output(Document)
def get_document(document_id: str, query: Target) -> Document:
    """Get a document."""
    with backend().database.read() as connection:
        return history.get_document(connection, current_scope(), document_id, query.asked)


@blueprint.patch("/documents/<document_id>")
@blueprint.output(Document)
@blueprint.doc(extensions=bodies({JSON: Labels}))
def relabel_document(document_id: str) -> Document:
    """Change a document's title, course, target level or class profile.

    Null clears a field. No version is made.
    """
    labels = read_json(Labels).model_dump(exclude_unset=True)
    return backend().database.write(history.relabel_document, current_scope(), document_id, labels)


@blueprint.delete("/documents/<document_id>")
@blueprint.doc(responses=NO_CONTENT)
def erase_document(document_id: str) -> Response:
    """Erase a document with its versions, uploads, jobs and results."""
    erasure.erase_document(backend().database, current_scope(), document_id)
    return Response(status=204)


@blueprint.get("/documents/<document_id>/trend")
@blueprint.output(Page[TrendPoint])
def get_trend(document_id: str) -> Page[TrendPoint]:
    """Get the scores of a document's versions, oldest first."""
    with backend().database.read() as connection:
        return changes.get_trend(connection, current_scope(), document_id)


@blueprint.get("/documents/<document_id>/comparison")
@blueprint.input(ComparisonQuery, location="query", arg_name="query")
@blueprint.output(Comparison)
@blueprint.doc(responses=[409])
def compare_versions(document_id: str, query: ComparisonQuery) -> Response:
    """Compare two versions sentence by sentence."""
    with backend().database.read() as connection:
        pieces = changes.comparison_json(
            connection, current_scope(), document_id, query.first, query.second, query.asked
        )
    return Response(pieces, mimetype=JSON)


@blueprint.get("/documents/<document_id>/versions")
@blueprint.input(Paging, location="query", arg_name="query")
@blueprint.output(Page[Version])
def list_versions(document_id: str, query: Paging) -> Page[Version]:
    """List a document's versions, newest first."""
    with backend().database.read() as connection:
        return history.list_versions(connection, current_scope(), document_id, query.window)


@blueprint.get(VERSION)
@blueprint.output(Version)
def get_version(document_id: str, version: int) -> Version:
    """Get a version."""
    with backend().database.read() as connection:
        return history.get_version(connection, current_scope(), document_id, version)


@blueprint.get(f"{VERSION}/result")
@blueprint.input(ResultQuery, location="query", arg_name="query")
@blueprint.output(Result)
@blueprint.doc(responses=[409])
def get_version_result(document_id: str, version: int, query: ResultQuery) -> Response:
    """Get a version's latest result."""
    with backend().database.read() as connection:
        document = history.document_row(connection, current_scope(), document_id)
        latest = history.latest_result(connection, document, version)
        target = Targets(connection, current_scope(), query.asked).of_document(document)
    return json_answer(results.result_json(backend().database, latest.job_id, target, query.features))


@blueprint.get(f"{VERSION}/sentences")
@blueprint.input(SentenceQuery, location="query", arg_name="query")
@blueprint.output(Page[Sentence])
@blueprint.doc(responses=[409])
def list_sentences(document_id: str, version: int, query: SentenceQuery) -> Page[Sentence]:
    """List a version's sentences."""
    with backend().database.read() as connection:
        document = history.document_row(connection, current_scope(), document_id)
        return results.list_sentences(
            connection,
            history.latest_result(connection, document, version),
            Targets(connection, current_scope(), query.asked).of_document(document),
            query.window,
            sort=query.sort,
            min_score=query.min_score,
            max_score=query.max_score,
        )


@blueprint.get(f"{VERSION}/source")
@blueprint.doc(responses=download(BYTES, "The bytes as submitted; UTF-8 for a text."))
def get_source(document_id: str, version: int) -> Response:
    """Download a version as it was submitted."""
    with backend().database.read() as connection:
        source = history.get_source(connection, current_scope(), document_id, version)
    # Never under its own type: a submitted page must not run in a browser on our origin.
    name = source.filename or f"version-{version}.txt"
    return send_file(
        BytesIO(source.content), BYTES, as_attachment=True, download_name=name, conditional=False
    )
