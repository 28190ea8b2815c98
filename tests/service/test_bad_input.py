import io
import json

import pytest

from shared.limits import MAX_FILE_BYTES
from shared.storage import tables
from tests.service.rig import EASY, accepted, refusal, zipped


@pytest.mark.parametrize(
    ("body", "status", "code", "cause"),
    [
        (b'{"text": "Hallo', 400, "malformed_json", "line 1, column 10"),
        (b"", 400, "malformed_json", "line 1"),
        ('{"text": "Bär"}'.encode("cp1252"), 400, "malformed_json", "not UTF-8"),
        (b"[" * 100_000, 400, "malformed_json", "nested"),
        (b"1" * 5000, 400, "malformed_json", "number"),
        (b'["Hallo"]', 422, "invalid_field", "JSON object"),
        (b"{}", 422, "missing_field", "text"),
        (b'{"txt": "Hallo"}', 422, "unknown_field", "txt"),
        (b'{"text": "a", "\\ud800": 1}', 422, "lone_surrogate", "surrogate"),
        (b'{"text": 5}', 422, "invalid_field", "text"),
        (b'{"text": "Hal\\u0000lo"}', 422, "nul_character", "NUL character at offset 3"),
        (b'{"text": "Hal\\ud83dlo"}', 422, "lone_surrogate", "surrogate at offset 3"),
        (b'{"text": "a", "title": "\\u0000"}', 422, "nul_character", "title"),
        (b'{"text": "a", "external_id": ""}', 422, "invalid_field", "external_id"),
        (b'{"text": "a", "target_level": "B3"}', 422, "invalid_field", "'B2'"),
        (b'{"text": "a", "media_type": "application/pdf"}', 422, "invalid_field", "multipart"),
        (b'{"text": "a", "source_modified_at": "2026-01-01T10:00"}', 422, "invalid_field", "timezone"),
        (b'{"text": "a", "source_modified_at": "0001-01-01T00:00+02:00"}', 422, "invalid_field", "year"),
        (b'{"text": "a", "external_id": "a", "document_id": "b"}', 422, "invalid_field", "not both"),
        (b'{"text": "a", "external_id": "a", "draft": true}', 422, "invalid_field", "draft"),
        (b'{"text": "%s"}' % (b"a" * 1_000_001), 413, "text_too_long", "1,000,000"),
        (b'{"text": "%s"}' % (b"a" * 14_000_000), 413, "text_too_long", "1,000,000"),
    ],
    ids=lambda value: value[:30] if isinstance(value, bytes) else "",
)
def test_a_bad_body_is_refused_with_its_cause(rig, client, body, status, code, cause):
    response = client.post("/v1/jobs", data=body, content_type="application/json")
    assert refusal(response) == (status, code)
    assert cause in response.json["detail"]
    assert rig.count(tables.jobs) == 0


def test_the_longest_text_is_taken_however_json_spells_it(client):
    body = json.dumps({"text": "😀" * 1_000_000})
    assert accepted(client.post("/v1/jobs", data=body, content_type="application/json"))


def test_json_is_read_with_a_byte_order_mark_and_without_a_content_type(client):
    body = json.dumps({"text": EASY}).encode("utf-8-sig")
    assert accepted(client.post("/v1/jobs", data=body, content_type="application/x-www-form-urlencoded"))
    assert refusal(client.post("/v1/jobs", data=EASY, content_type="text/plain")) == (
        415,
        "unsupported_media_type",
    )


def test_a_wrong_upload_is_refused_with_where_it_belongs(client):
    archive = zipped({"a.txt": EASY})
    assert refusal(client.upload("/v1/jobs", archive, "kurs.mbz")) == (415, "course_archive")
    assert refusal(client.upload("/v1/batches", b"%PDF", "a.pdf")) == (415, "not_an_archive")
    assert refusal(client.upload("/v1/jobs", b"a", "a.txt", level="B1")) == (422, "unknown_field")
    assert refusal(client.upload("/v1/jobs", b"a", "a.txt", features="ja")) == (422, "invalid_field")
    for form, code in [
        ({"title": "a"}, "missing_field"),
        ({"file": "Hallo"}, "invalid_field"),
        ({"file": [(io.BytesIO(b"a"), "a.txt"), (io.BytesIO(b"b"), "b.txt")]}, "invalid_field"),
    ]:
        assert refusal(client.post("/v1/jobs", data=form, content_type="multipart/form-data")) == (422, code)


def test_a_file_one_byte_over_the_limit_is_refused(client):
    assert refusal(client.upload("/v1/jobs", bytes(MAX_FILE_BYTES + 1), "a.txt")) == (413, "file_too_large")


def test_an_archive_over_the_limit_is_refused_unread(client):
    claim = {"CONTENT_LENGTH": str(600 * 2**20)}
    response = client.post(
        "/v1/batches", content_type="multipart/form-data; boundary=a", environ_overrides=claim
    )
    assert refusal(response) == (413, "archive_too_large")


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/v1/documents?course=7", 422, "unknown_field"),
        ("/v1/documents?limit=0", 422, "invalid_field"),
        ("/v1/documents?course_id=%00", 422, "nul_character"),
        ("/v1/documents?cursor=abc", 422, "invalid_cursor"),
        ("/v1/documents?cursor=%C3%A4", 422, "invalid_cursor"),
        ("/v1/documents?sort=hardest&cursor=WyJhIl0", 422, "invalid_cursor"),
        ("/v1/events?cursor=Wy0xXQ", 422, "invalid_cursor"),
        ("/v1/jobs/a?wait=nan", 422, "invalid_field"),
        ("/v1/jobs/%00", 404, "not_found"),
        ("/v1/documents/a/versions/99999999999999999999", 404, "not_found"),
        ("/v1/nothing", 404, "not_found"),
        ("/v1/tenant", 405, "method_not_allowed"),
    ],
)
def test_a_bad_path_or_query_is_a_problem_too(client, path, status, code):
    assert refusal(client.get(path)) == (status, code)
