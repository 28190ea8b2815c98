"""Generated requests, valid and not, must get no 5xx and no answer that the document does not describe."""

import os
import re
import socket
from types import SimpleNamespace

import hypothesis
import pytest
import schemathesis
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from api.app import create_app
from shared.settings import Settings
from tests.service.rig import EASY, MIXED, accepted, zipped

EXAMPLES = int(os.environ.get("LESBAR_TEST_EXAMPLES", "8"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
DOCUMENT = create_app(Settings(database_url="sqlite:////unused")).spec
OPERATIONS = [(method.upper(), path) for path, methods in DOCUMENT["paths"].items() for method in methods]
BODIES = {
    "/v1/jobs": {"text": EASY},
    "/v1/jobs/status": {"ids": []},
    "/v1/batches": {"items": [{"text": EASY}]},
    "/v1/documents/{document_id}": {"title": "Neu"},
    "/v1/webhooks": {"url": "none"},
    "/v1/links": {"course_id": "7"},
    "/v1/courses/{course_id}": {"title": "Neu"},
    "/v1/courses/{course_id}/remove-activity": {"activity": "1"},
    "/v1/profiles/{name}": {"level": "A2"},
    "/v1/profiles/{name}/word-list": {"text": "die Umfrage, -n"},
}


def destructiveness(operation):
    method, path = operation
    return path == "/v1/tenant", method == "DELETE", method == "PATCH"


def test_the_document_is_valid_and_has_every_route(rig):
    schemathesis.openapi.from_dict(rig.app.test_client().read("/openapi.json")).validate()
    routes = {
        (method, re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule))
        for rule in rig.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/v1/")
    }
    assert routes == {operation for operation in OPERATIONS if operation[1].startswith("/v1/")}


@pytest.fixture(autouse=True)
def _no_name_resolution(monkeypatch):
    """A generated webhook URL must not lead to a look-up."""

    def unknown(*_, **__):
        raise socket.gaierror

    monkeypatch.setattr("shared.addresses.socket", SimpleNamespace(getaddrinfo=unknown, SOCK_STREAM=1))


def test_the_api_keeps_to_its_document(rig, client, monkeypatch):
    # The rig runs jobs itself, so no worker has announced that it is ready.
    monkeypatch.setattr("api.routes.health.queues_without_worker", lambda queue: [])
    client.submit(MIXED, external_id="page", course_id="7", target_level="A2", features=True)
    batch = client.submit_batch({"text": EASY, "external_id": "page"}, {"text": 1})
    archive = accepted(client.upload("/v1/batches", zipped({"a.txt": EASY}), "a.zip", course_id="7"))
    rig.work()
    job = batch["items"][0]
    known = {
        "job_id": job["id"],
        "document_id": job["document_id"],
        "batch_id": archive["id"],
        "course_id": "7",
        "name": "7a",
    }
    client.put("/v1/profiles/7a", json={"level": "A2", "words": ["Kommission"]})
    bodies = BODIES | {"/v1/profiles/{name}/chapters": {"job_id": job["id"]}}
    schema = schemathesis.openapi.from_wsgi("/openapi.json", rig.app)
    succeeded = set()

    def try_out(case):
        response = case.call(headers={"Authorization": f"Bearer {client.key}"})
        case.validate_response(response, checks=CHECKS)
        if response.status_code < 300:
            succeeded.add((case.method, case.path))

    def with_real_ids(case):
        case.path_parameters = {name: known.get(name, 1) for name in case.path_parameters}
        return case

    for method, path in sorted(OPERATIONS, key=destructiveness):
        operation = schema[path][method]
        cases = operation.as_strategy()
        if operation.body or operation.query:
            cases |= operation.as_strategy(generation_mode=schemathesis.GenerationMode.NEGATIVE)
        settings = hypothesis.settings(
            max_examples=EXAMPLES, suppress_health_check=list(hypothesis.HealthCheck)
        )
        settings(hypothesis.given(cases | cases.map(with_real_ids))(try_out))()
        query = {"from": 1, "to": 2} if path.endswith("comparison") else {}
        body = {"body": bodies[path], "media_type": "application/json"} if operation.body else {}
        try_out(
            with_real_ids(
                operation.Case(
                    path_parameters=dict.fromkeys(re.findall("{(.+?)}", path)), query=query, **body
                )
            )
        )
    assert set(OPERATIONS) - succeeded == {
        ("POST", "/v1/jobs/{job_id}/cancel"),
        ("POST", "/v1/jobs/{job_id}/retry"),
        ("POST", "/v1/webhooks"),
    }
