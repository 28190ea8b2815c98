import pytest

from tests.lti.platform import Platform
from tests.web.fixtures import browser, database, lesbar, page, school, settings  # noqa: F401


@pytest.fixture
def stranger(service):
    """A platform that is not registered."""
    with Platform(service.url) as platform:
        yield platform


@pytest.fixture
def platform(service, school, lesbar):  # noqa: F811
    with Platform(service.url) as platform:
        platform.id = lesbar("lti", "register", school.tenant, *platform.options())
        yield platform
