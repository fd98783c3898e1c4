"""Which tests run, and a fresh database for each.

Tests that use `settings` run on SQLite, and on PostgreSQL too if they are marked `both_databases`.
A plain run leaves out the slow tests: those marked `slow`, those on PostgreSQL, other_browsers/,
and most of browser/. `--all` runs everything, and naming a file or folder runs everything in it.
"""

import gc
import shutil
from collections import Counter
from contextlib import closing

import pytest
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

from scorekeeper.settings import Settings
from scorekeeper.store.database.schema import open_database
from scorekeeper.web import create_app
from tests.support.phone import Phone
from tests.support.postgres import Postgres, find_programs

QUICK_BROWSER_TESTS = {"test_playing.py"}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the slow tests")
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


def pytest_ignore_collect(collection_path, config):
    # Not even imported, because they need the other-browsers extra.
    if collection_path.name == "other_browsers" and not _runs_slow_tests(config):
        return True
    return None


def pytest_generate_tests(metafunc):
    if "settings" in metafunc.fixturenames and metafunc.definition.get_closest_marker(
        "both_databases"
    ):
        metafunc.parametrize("settings", ["sqlite", "postgres"], indirect=True)


def pytest_collection_modifyitems(config, items):
    if not _runs_slow_tests(config):
        config.hook.pytest_deselected(items=[item for item in items if _is_slow(item)])
        items[:] = [item for item in items if not _is_slow(item)]


def pytest_collection_finish():
    # Otherwise each full garbage collection walks all the modules and tests again.
    gc.freeze()


def _runs_slow_tests(config):
    return config.getoption("--all") or bool(config.getoption("file_or_dir"))


def _is_slow(item):
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    names = [*item.fixturenames, *(value for value in parameters if isinstance(value, str))]
    if "browser" in item.fixturenames and item.path.name not in QUICK_BROWSER_TESTS:
        return True
    return "postgres" in names or item.get_closest_marker("slow") is not None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def postgres():
    programs = find_programs()
    if not programs:
        pytest.skip("needs PostgreSQL's server programs and the postgres extra")
    server = Postgres(programs)
    yield server
    server.remove()


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    with closing(open_database(Settings(tmp_path_factory.mktemp("migrated")))) as database:
        return database.file


@pytest.fixture(scope="session")
def migrated_postgres(postgres, tmp_path_factory):
    url = postgres.new_database()
    open_database(Settings(tmp_path_factory.mktemp("migrated"), url)).close()
    return url


@pytest.fixture
def sqlite_settings(tmp_path, migrated_sqlite):
    (folder := tmp_path / "data").mkdir()
    shutil.copy(migrated_sqlite, folder)
    return Settings(folder)


@pytest.fixture
def postgres_settings(tmp_path, postgres, migrated_postgres):
    url = postgres.new_database(like=migrated_postgres)
    yield Settings(tmp_path / "postgres-data", url)
    postgres.drop_database(url)


@pytest.fixture
def settings(request):
    return request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_settings")


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture(scope="session")
def compiled_routes():
    """Werkzeug compiles a function for each route of each app, which took a fifth of a web test."""
    compile_builder, builders = Rule._compile_builder, {}

    def compile_once(rule, append_unknown=True):
        key = (rule.rule, repr(rule.defaults), append_unknown)
        if key not in builders:
            builders[key] = compile_builder(rule, append_unknown)
        return builders[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", compile_once)
        yield


@pytest.fixture
def make_app(compiled_templates, compiled_routes):
    apps = []

    def make(settings):
        apps.append(app := create_app(settings))
        app.testing = True
        app.jinja_env.bytecode_cache = compiled_templates
        return app

    yield make
    for app in apps:
        app.extensions["database"].close()


@pytest.fixture
def app(make_app, settings):
    return make_app(settings)


@pytest.fixture
def database(app):
    return app.extensions["database"]


@pytest.fixture
def phone(app):
    return Phone(app)


@pytest.fixture
def other_phone(app):
    return Phone(app)


def pytest_terminal_summary(terminalreporter):
    """The simulation excuses a round that a person removed or kept twice. This says how many."""
    counts = Counter()
    for report in terminalreporter.stats.get("passed", ()):
        counts.update(dict(report.user_properties))
    if rounds := counts["rounds"]:
        share = counts["held to exactly once"] / rounds
        terminalreporter.line(
            f"The simulation held {share:.0%} of {rounds} rounds to exactly once."
        )
