import numpy as np
import pytest

from worker import derived


class Doubling:
    """Doubles the bytes of a file, and counts how often it had to."""

    def __init__(self, file):
        self.file, self.calls = file, 0

    def derive(self):
        self.calls += 1
        return {"doubled": 2 * np.fromfile(self.file, np.uint8)}

    def __call__(self):
        return derived.derived_arrays("doubling", [self.file], self.derive)["doubled"].tolist()


@pytest.fixture
def doubling(tmp_path, monkeypatch):
    monkeypatch.setattr(derived, "cache_folder", lambda: tmp_path / "cache")
    (tmp_path / "source").write_bytes(b"\1\2")
    return Doubling(tmp_path / "source")


def test_arrays_are_derived_once_for_each_content_of_their_sources(doubling):
    assert (doubling(), doubling(), doubling.calls) == ([2, 4], [2, 4], 1)
    doubling.file.write_bytes(b"\1\3")
    assert (doubling(), doubling(), doubling.calls) == ([2, 6], [2, 6], 2)


@pytest.mark.parametrize("length", [0, 20, -1])
def test_a_file_that_was_cut_short_is_replaced(doubling, tmp_path, length):
    doubling()
    (file,) = tmp_path.rglob("*.npy")
    file.write_bytes(file.read_bytes()[:length])
    assert (doubling(), doubling(), doubling.calls) == ([2, 4], [2, 4], 2)


def test_a_cache_that_cannot_be_written_is_done_without(doubling, tmp_path):
    (tmp_path / "cache").touch()
    assert (doubling(), doubling(), doubling.calls) == ([2, 4], [2, 4], 2)
