import pytest

from worker.analysis import read
from worker.extract.blocks import Source


@pytest.fixture
def reading(parser):
    return lambda content, filename=None: read(Source(content, None, filename), parser)


@pytest.fixture
def sentences(reading):
    return lambda *source: [placed.sentence.text for placed in reading(*source).sentences]


@pytest.fixture
def skipped(reading):
    return lambda *source: [(passage.kind, passage.text) for passage in reading(*source).skipped]
