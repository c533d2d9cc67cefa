"""These tests know Skillbook only from outside, so that no change inside can excuse them."""

from contextlib import ExitStack
from functools import cache

import pytest

from tests.upgrade.clients import serving
from tests.upgrade.release import ENGINES, FIRST, SOURCES


@pytest.fixture(scope="package")
def sites(tmp_path_factory):
    """Starts each site once. They are shared, so leave the stored campaigns as they are."""
    with ExitStack() as stack:

        @cache
        def site_of(release, source):
            return stack.enter_context(serving(release, source, tmp_path_factory.mktemp("data")))

        yield site_of


@pytest.fixture
def release():
    """A test of another release, or of each, has this as a parameter."""
    return FIRST


@pytest.fixture(params=ENGINES)
def site(request, sites, release):
    """The release's database, upgraded."""
    return sites(release, request.param)


@pytest.fixture(params=SOURCES)
def upgraded(request, sites, release):
    """The same, and also its backup, restored."""
    return sites(release, request.param)
