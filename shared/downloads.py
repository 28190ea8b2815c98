"""What pip cannot install: the German spaCy model and Redis, from conda-forge into the user's cache."""

import asyncio
import hashlib
import shutil
import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from types import SimpleNamespace

from filelock import FileLock
from platformdirs import user_cache_path

from shared.errors import SetupError
from shared.settings import Settings

CHANNEL = "conda-forge"
MODEL_NAME = "de_core_news_md"
MODEL_VERSION = "3.8.0"
REDIS_MAJOR_VERSION = "8"


def cache_folder() -> Path:
    return user_cache_path("lesbar")


def parser_model(settings: Settings) -> Path:
    """The folder of the spaCy model: the one that the settings name, or else the downloaded one."""
    if settings.parser_model is not None:
        return settings.parser_model
    release = f"{MODEL_NAME}-{MODEL_VERSION}"
    return _fetch(release, Path("site-packages", MODEL_NAME, release), _install_model, "LESBAR_PARSER_MODEL")


def redis_server() -> Path:
    name = f"redis-server-{REDIS_MAJOR_VERSION}"
    return _fetch(name, Path("bin", "redis-server"), _install_redis, "LESBAR_REDIS_URL")


async def _install_model(cache: Path, prefix: Path) -> None:
    """Only unpacks the package: installing it would bring a second Python and spaCy."""
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_writer, extract
    from rich.console import Console
    from rich.progress import Progress

    spec = f"spacy-model-{MODEL_NAME} =={MODEL_VERSION}"
    (records,) = await Gateway(cache / "repodata").query([CHANNEL], ["noarch"], [spec], recursive=False)
    if not records:
        raise LookupError("the channel does not list it")
    record = max(records, key=lambda record: record.build_number)
    archive = prefix / record.file_name
    with (
        Progress(console=Console(stderr=True), disable=not sys.stderr.isatty()) as progress,
        archive.open("wb") as file,
    ):
        task = progress.add_task(MODEL_NAME, total=record.size)

        def write(chunk: bytes) -> None:
            progress.advance(task, file.write(chunk))

        await download_to_writer(Client(), record.url, SimpleNamespace(write=write))
    with archive.open("rb") as downloaded:
        if hashlib.file_digest(downloaded, "sha256").digest() != record.sha256:
            raise ValueError("its checksum is wrong")
    extract(archive, prefix)
    archive.unlink()


async def _install_redis(cache: Path, prefix: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    records = await solve(
        [CHANNEL],
        [f"redis-server {REDIS_MAJOR_VERSION}.*"],
        gateway=Gateway(cache / "repodata"),
        virtual_packages=VirtualPackage.detect(),
    )
    # rattler checks each archive against the SHA-256 in its record.
    await install(records, prefix, cache_dir=cache / "packages", show_progress=sys.stderr.isatty())


def _fetch(
    name: str, wanted: Path, install: Callable[[Path, Path], Coroutine[None, None, None]], alternative: str
) -> Path:
    cache = cache_folder()
    prefix = cache / name
    # Written last, so that a download that was cut short is never taken for a whole one.
    complete = prefix / ".complete"

    def is_there() -> bool:
        return complete.exists() and (prefix / wanted).exists()

    if is_there():
        return prefix / wanted
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "download.lock"):
            if not is_there():
                print(f"Downloading {name} from {CHANNEL} into {cache}", file=sys.stderr, flush=True)
                shutil.rmtree(prefix, ignore_errors=True)
                prefix.mkdir()
                asyncio.run(install(cache, prefix))
                complete.touch()
    except Exception as error:  # rattler's errors share no base class
        raise SetupError(
            f"Could not download {name} from {CHANNEL}: {error}. "
            f"Run `lesbar setup` again with a network connection, or set {alternative}."
        ) from error
    return prefix / wanted
