import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from shared import downloads
from shared.errors import SetupError
from tests.support.processes import environment, run_lesbar


@pytest.fixture
def attempts(tmp_path, monkeypatch):
    """Stands in for the network with an empty cache. Put an error in the list to make a download fail."""
    made = []

    async def install(cache, prefix):
        (prefix / "bin").mkdir()
        (prefix / "bin" / "redis-server").touch()
        if made and isinstance(made[-1], Exception):
            raise made.pop()
        time.sleep(0.1)
        made.append(prefix)

    monkeypatch.setattr(downloads, "user_cache_path", lambda name: tmp_path / name)
    monkeypatch.setattr(downloads, "_install_redis", install)
    return made


def test_setup_prints_where_the_model_and_redis_are():
    paths = json.loads(run_lesbar("setup", "--json", env=environment()).stdout)
    assert json.loads(Path(paths["parser_model"], "meta.json").read_text())["lang"] == "de"
    assert os.access(paths["redis_server"], os.X_OK)


def test_setup_downloads_nothing_when_the_settings_name_both(tmp_path):
    env = environment(parser_model=tmp_path, redis_url="redis://127.0.0.1:1")
    env |= {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    paths = json.loads(run_lesbar("setup", "--json", env=env).stdout)
    assert paths == {"parser_model": str(tmp_path), "redis_server": None}
    assert not (tmp_path / "cache").exists()


def test_racing_callers_share_one_download(attempts):
    with ThreadPoolExecutor(4) as pool:
        paths = set(pool.map(lambda _: downloads.redis_server(), range(4)))
    assert len(paths) == len(attempts) == 1


def test_a_download_that_broke_off_names_the_way_out_and_is_made_again(attempts):
    attempts.append(ConnectionError("connection reset"))
    with pytest.raises(SetupError, match=r"connection reset.*LESBAR_REDIS_URL"):
        downloads.redis_server()
    assert downloads.redis_server().exists()
    assert len(attempts) == 1
