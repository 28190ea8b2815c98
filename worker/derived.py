"""Arrays that are slow to derive, kept in the user's cache and mapped into memory from there."""

import shutil
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from shared.downloads import cache_folder

Arrays = dict[str, NDArray[Any]]

_NAMES = "names.txt"


def derived_arrays(name: str, sources: Iterable[Path], derive: Callable[[], Arrays]) -> Arrays:
    """Calls `derive` once for each content of `sources`, its data and its code.

    A cache that is read-only and lacks the arrays only costs time.
    """
    checksum = 0
    for source in sources:
        checksum = zlib.crc32(source.read_bytes(), checksum)
    folder = cache_folder() / "derived" / f"{name}-{checksum:08x}"
    try:
        keys = (folder / _NAMES).read_text("utf-8").split("\n")
        return {key: np.asarray(np.load(folder / f"{key}.npy", mmap_mode="r")) for key in keys}
    except (OSError, EOFError, ValueError):
        arrays = derive()
    with suppress(OSError):
        _write(folder, arrays)
    return arrays


def _write(folder: Path, arrays: Arrays) -> None:
    """Processes that start together never see half a file."""
    partial = folder.with_suffix(f".{uuid4().hex}")
    partial.mkdir(parents=True)
    try:
        for key, array in arrays.items():
            np.save(partial / f"{key}.npy", array, allow_pickle=False)
        (partial / _NAMES).write_text("\n".join(arrays), "utf-8")
        shutil.rmtree(folder, ignore_errors=True)
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
