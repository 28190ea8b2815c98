import pytest

from worker.extract.blocks import Source
from worker.reader import read


@pytest.fixture
def reading(parser):
    return lambda content, filename=None: read(Source(content, None, filename), parser)


@pytest.fixture
def sentences(reading):
    return lambda *source: [placed.sentence.text for placed in reading(*source).sentences]


@pytest.fixture
def skipped(reading):
    return lambda *source: [(passage.kind, passage.text) for passage in reading(*source).skipped]
