import json

import pytest
from click.testing import CliRunner

from lesbar.cli import main
from shared.storage import tables
from tests.service.rig import EASY, refusal


@pytest.fixture
def lesbar(rig):
    def run(*arguments, typed=None, **settings):
        settings = {"database_url": rig.settings.database_url, "redis_url": rig.settings.redis_url} | settings
        env = {f"LESBAR_{name.upper()}": value for name, value in settings.items()}
        return CliRunner().invoke(main, arguments, typed, env, catch_exceptions=False)

    return run


def test_a_key_is_printed_alone_listed_and_revoked(rig, lesbar):
    (key,) = lesbar("keys", "create", "Schule Süd").stdout.splitlines()
    client = rig.app.test_client().sign_in(key)
    assert client.read("/v1/me")["tenant"] == "Schule Süd"
    key_id, tenant, _, state = lesbar("keys", "list").stdout.strip().split("\t")
    assert (tenant, state) == ("Schule Süd", "active")
    assert lesbar("keys", "revoke", key_id).exit_code == 0
    assert refusal(client.get("/v1/me")) == (401, "invalid_key")
    assert lesbar("keys", "list", tenant).stdout.endswith("revoked\n")
    assert lesbar("keys", "revoke", "unknown").exit_code == 1
    assert lesbar("keys", "create", " ").exit_code == 2


def test_the_first_key_needs_no_migration_before_it(lesbar, tmp_path):
    assert lesbar("keys", "create", "school", database_url="", home=str(tmp_path / "new")).stdout.startswith(
        "lsb_"
    )


def test_a_tenant_is_exported_and_erased_only_after_asking(rig, client, lesbar):
    client.submit()
    records = [json.loads(line) for line in lesbar("tenants", "export", "school").stdout.splitlines()]
    assert [record["text"] for record in records if record["record"] == "submission"] == [EASY]
    assert "no tenant" in lesbar("tenants", "export", "unknown").stderr
    assert lesbar("tenants", "erase", "school", typed="n\n").exit_code == 1
    assert "school" in lesbar("tenants", "list").stdout
    for _ in range(2):
        assert lesbar("tenants", "erase", "school", "--yes").exit_code == 0
    assert (lesbar("tenants", "list").stdout, rig.count(tables.submissions)) == ("", 0)


def test_rescore_queues_what_the_installed_model_has_not_scored(rig, client, lesbar, new_model):
    job = client.submit()
    rig.work()
    assert lesbar("rescore").stdout.startswith("Queued 0 versions")
    new_model()
    assert lesbar("rescore", "--tenant", "school").stdout.startswith("Queued 1 version ")
    assert (rig.queue.length("bulk"), rig.work()) == (1, 1)
    assert client.document(job)["model"]["version"] == "newer"
