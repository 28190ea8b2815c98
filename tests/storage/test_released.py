"""What a released Lesbar stored opens whole, and answers as it did. Never change the files in released/."""

import gzip
import hashlib
import json
from contextlib import closing
from pathlib import Path

import pytest

from lesbar.backups import restore_backup
from shared.result import Result
from shared.settings import Settings
from shared.storage import result_formats
from shared.storage.rescoring import rescore
from shared.storage.results import current_analyzer
from shared.storage.schema import migrate
from tests.service.rig import EASY, Rig, accepted, refusal, zipped

# By commit. The first has results of format 1, the second of format 2.
RELEASES = ["0106154", "8d606d7"]
# By format, a digest of the names in a result's schema.
SHAPES = {1: "da9f0c92dce3", 2: "3b3ed55ec1c2", 3: "3b3ed55ec1c2"}


@pytest.fixture(params=RELEASES)
def release(request):
    return Path(__file__).parent / "released" / request.param


@pytest.fixture
def record(release):
    return json.loads(gzip.decompress((release / "answers.json.gz").read_bytes()))


@pytest.fixture(params=["database", "backup"])
def upgraded(request, release, record, tmp_path, database_url, redis_url, analyzer):
    if request.param == "database":
        (tmp_path / "lesbar.db").write_bytes(gzip.decompress((release / "lesbar.db.gz").read_bytes()))
        database_url = f"sqlite:///{tmp_path / 'lesbar.db'}"
        migrate(Settings(database_url=database_url))
    else:
        with (release / "backup.jsonl.gz").open("rb") as backup:
            restore_backup(Settings(database_url=database_url), backup)
    rig = Rig(analyzer.analyze, database_url=database_url, redis_url=redis_url)
    with closing(rig.backend):
        yield rig, rig.app.test_client().sign_in(record["key"])


def only_fields_of(old, new):
    """An answer may gain fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: only_fields_of(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(only_fields_of, old, new))
    return new


def test_every_answer_is_as_it_was(upgraded, record):
    _, client = upgraded
    for path, answer in record["answers"].items():
        assert only_fields_of(answer, client.get(path).json) == answer, path
    for path, digest in record["sources"].items():
        assert hashlib.sha256(client.get(path).data).hexdigest() == digest, path
    assert client.get("/v1/export").data.endswith(b'{"record":"end"}\n')


def test_an_old_result_has_every_field_of_a_new_one(upgraded, record):
    _, client = upgraded
    for path in (path for path in record["answers"] if path.endswith("/result")):
        answer = client.get(path).json
        assert Result.model_validate(answer).model_dump(mode="json") == answer


def test_rescoring_brings_every_document_to_the_installed_analysis(upgraded):
    rig, client = upgraded
    for messages in rescore(rig.database, current_analyzer(rig.settings)):
        rig.queue.send(messages)
    rig.work()
    models = {
        document["model"]["version"] for document in client.read_all("/v1/documents") if document["model"]
    }
    assert models == {current_analyzer(rig.settings).partition("+")[0]}


@pytest.mark.parametrize("release", RELEASES[:1], indirect=True)
def test_an_item_of_an_old_import_leaves_with_the_next_archive(upgraded):
    rig, client = upgraded
    batch = accepted(client.upload("/v1/batches", zipped({"a.txt": EASY}), "Deutsch.zip"))
    rig.work()
    report = client.read(f"/v1/batches/{batch['id']}/report")
    assert ([entry["path"] for entry in report["removed"]], report["unchanged"]) == (["Woche 2/b.txt"], 1)


def test_a_new_shape_of_result_comes_with_a_new_format():
    """If this fails, add an upgrade to shared/storage/result_formats.py and the new digest to SHAPES."""
    schema = Result.model_json_schema()
    names = {name: sorted(part["properties"]) for name, part in (schema["$defs"] | {"": schema}).items()}
    digest = hashlib.sha256(json.dumps(names, sort_keys=True).encode()).hexdigest()[:12]
    assert digest == SHAPES[result_formats.current_format()]


def test_every_reader_applies_the_same_upgrade(rig, client, monkeypatch):
    for text in (EASY, f"{EASY} Ja."):
        job = client.submit(text, external_id="page")
    rig.work()
    upgrade = {
        "sentence": lambda sentence: sentence | {"words": 99},
        "summary": lambda old: old | {"words": 77},
    }
    monkeypatch.setitem(result_formats.UPGRADES, result_formats.current_format(), upgrade)
    document = f"/v1/documents/{job['document_id']}"
    result, comparison = (
        client.read(f"/v1/jobs/{job['id']}/result"),
        client.read(f"{document}/comparison", **{"from": 1, "to": 2}),
    )
    sentences = [
        result["sentences"],
        client.read_all(f"{document}/versions/2/sentences"),
        [comparison["sentences"][0]["before"]],
    ]
    assert {sentence["words"] for listed in sentences for sentence in listed} == {99}
    assert {
        answer["summary"]["words"] for answer in (result, comparison["after"], client.read(document))
    } == {77}

    newer = client.submit("Das ist neu.")
    rig.work()
    monkeypatch.undo()
    assert refusal(client.get(f"/v1/jobs/{newer['id']}/result")) == (409, "newer_format")
