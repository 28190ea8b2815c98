import pytest

from tests.web.fixtures import browser, database, lesbar, page, school, settings  # noqa: F401


@pytest.fixture
def link(service, school, lesbar):  # noqa: F811
    return lesbar("link", school.tenant, "--url", service.url)
