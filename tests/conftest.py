import gc
from pathlib import Path

import pytest
from django.contrib.contenttypes.management import create_contenttypes
from django.core.cache import cache
from django.db import connection
from django.db.models.signals import post_migrate
from hypothesis import HealthCheck, settings

from campaign.web import rates
from tests.replaying import replayed
from tests.server import Server, url_of_test_database
from tests.sheets.discord.standin import StandIn
from tests.stack import with_room
from tests.table import Table

TESTS = Path(__file__).parent
SLOW_FOLDERS = {TESTS / name for name in ("browser", "faults", "upgrade")}
# Quick tests that .ci/run repeats on PostgreSQL, since they send queries that its crawls do not.
WITH_OWN_QUERIES = (
    "campaign/",
    "sheets/api/",
    "sheets/campaigns/",
    "sheets/characters/test_asking.py",
    "sheets/chronicle/",
    "sheets/clock/test_moves.py",
    "sheets/demo/",
    "sheets/dice/test_hidden.py",
    "sheets/discord/test_settings.py",
    "sheets/fields/test_layout.py",
    "sheets/files/",
    "sheets/growth/",
    "sheets/history/",
    "sheets/log/",
    "sheets/party/tonight/",
    "sheets/portraits/",
    "sheets/spreadsheets/test_field_columns.py",
    "sheets/spreadsheets/test_preview.py",
    "sheets/test_long_jobs.py",
    "sheets/training/test_seeking.py",
    "sheets/training/test_size.py",
    "sheets/versions/",
    "test_actions.py",
    "test_cases.py",
    "test_languages.py",
)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--cases", metavar="DIR", help="play the rules cases in DIR instead")
    parser.addoption("--quick", action="store_true", help="no browser, fault or slow tests")


def pytest_configure(config):
    config.addinivalue_line("markers", "on_postgresql: .ci/run repeats it there")
    gc.set_threshold(50_000)  # a request makes thousands of objects, and few outlive it
    # Skillbook has no use for these rows, which Django would make again after each flush.
    post_migrate.disconnect(create_contenttypes)
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


def pytest_ignore_collect(collection_path, config):
    if config.getoption("quick") and collection_path in SLOW_FOLDERS:
        return True
    return None


@pytest.hookimpl(tryfirst=True)  # before -m looks at the markers
def pytest_collection_modifyitems(config, items):
    for item in items:
        if not SLOW_FOLDERS.isdisjoint(item.path.parents):
            item.add_marker("slow")
            if not uses_database(item):
                item.add_marker(pytest.mark.xdist_group(group_of(item.path)))
        if is_repeated(item):
            item.add_marker("on_postgresql")
    # The crawls are the longest. Begun last, one would keep a worker busy alone at the end.
    items.sort(key=lambda item: item.path.parent != TESTS)
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def is_repeated(item):
    """Besides those that ask for it. A test with no database still tries the lowest versions."""
    if item.path.parent.name == "upgrade":
        return "postgresql" in item.name
    if item.path.parent.name == "rules":  # only its names use a library
        return item.path.stem == "test_names"
    if item.get_closest_marker("slow"):
        return False
    has_own_queries = item.nodeid.removeprefix("tests/").startswith(WITH_OWN_QUERIES)
    return has_own_queries or not uses_database(item)


def uses_database(item):
    fixtures = {"db", "transactional_db"}.intersection(item.fixturenames)
    return bool(fixtures or item.get_closest_marker("django_db"))


def group_of(path):
    """Tests that start their own servers take long. Each group goes to one worker, and early."""
    return "upgrade" if path.parent.name == "upgrade" else path.stem


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    pyfuncitem.obj = with_room(pyfuncitem.obj)


def pytest_collection_finish():
    gc.freeze()  # what is imported stays, so no collection need look through it again


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """Each worker has a data folder of its own already, so only PostgreSQL needs a suffix."""
    if connection.vendor == "postgresql":
        request.getfixturevalue("django_db_modify_db_settings_parallel_suffix")


@pytest.fixture(autouse=True)
def empty_caches():
    cache.clear()
    rates.counts.clear()


@pytest.fixture
def table(db):
    return replayed(Table)


@pytest.fixture
def pips(db):
    return replayed(Table, "pips")


@pytest.fixture(scope="session")
def shared_server(django_db_setup):
    from django.conf import settings

    with Server(settings.DATA, url_of_test_database()) as running:
        yield running


@pytest.fixture
def server(transactional_db, shared_server):
    """The real server, on the test database. It is running at the start of each test."""
    shared_server.start()
    return shared_server


@pytest.fixture
def discord(settings):
    with StandIn() as standin:
        settings.DISCORD_API = standin.api
        yield standin
