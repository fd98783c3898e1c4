import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from scorekeeper.errors import ScorekeeperError
from scorekeeper.settings import Settings
from scorekeeper.store.database import schema
from scorekeeper.store.database.connection import Database, database_url, sqlite_url
from scorekeeper.store.database.schema import open_database
from tests.store.contents import add_season, all_rows, rows_of, sqlite_file
from tests.support.client import Client
from tests.support.servers import ROOT, Server

pytestmark = pytest.mark.both_databases

UPGRADE = """
import time
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{latest}"

def upgrade():
    with open({runs!r}, "a") as runs:
        runs.write("ran\\n")
    with op.batch_alter_table("groups") as groups:
        groups.add_column(sa.Column("motto", sa.Text()))
        groups.alter_column("maker", type_=sa.String(99))
    {last_step}
"""
# Each loads its code and then waits for the others, so that they reach the database at once.
START_TOGETHER = """
import os, pathlib, sys, time
from scorekeeper.cli import host_commands, main
from scorekeeper.store.database import schema

schema.MIGRATIONS = pathlib.Path({migrations!r})
pathlib.Path(f"ready-{{os.getpid()}}").touch()
while len(list(pathlib.Path().glob("ready-*"))) < 3:
    time.sleep(0.01)
sys.exit(main())
"""


@pytest.fixture
def next_version(tmp_path, monkeypatch):
    """Gives the app one more migration. On SQLite it rebuilds a table that others refer to."""

    def install(last_step="pass"):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        values = {"latest": schema.revisions()[-1], "runs": str(tmp_path / "runs")}
        (folder / "versions/9000_next.py").write_text(UPGRADE.format(last_step=last_step, **values))
        monkeypatch.setattr(schema, "MIGRATIONS", folder)
        return folder

    return install


def execute(settings, statement):
    with closing(Database(database_url(settings))) as database, database.writing() as connection:
        result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


def refusal(settings):
    with pytest.raises(ScorekeeperError) as refused:
        open_database(settings)
    assert "\n" not in str(refused.value)
    return str(refused.value)


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_servers_that_start_together_migrate_once(kind, request, tmp_path, next_version):
    url = request.getfixturevalue("postgres").new_database() if kind == "postgres" else ""
    folder = next_version("time.sleep(0.5)")
    script = START_TOGETHER.format(migrations=str(folder))
    settings = Settings(tmp_path / "data", url)
    servers = [Server(settings, (sys.executable, "-c", script)) for _ in range(3)]
    for server in servers:
        server.environment["PYTHONPATH"] = str(ROOT)
        server.launch()
    try:
        assert [Client(s.wait().port).request("/health").text for s in servers] == ["ok"] * 3
    finally:
        for server in servers:
            server.kill()
    assert (tmp_path / "runs").read_text() == "ran\n"


def test_an_upgrade_keeps_every_row_and_rebuilds_the_summaries(settings, next_version):
    add_season(settings)
    before = all_rows(settings)
    next_version("op.execute('DELETE FROM results'); op.execute('UPDATE games SET winners = NULL')")
    assert all_rows(settings) == before
    assert execute(settings, "SELECT motto FROM groups") == [(None,)]


def test_sqlite_is_copied_before_an_upgrade_and_only_then(sqlite_settings, next_version):
    add_season(sqlite_settings)
    before = all_rows(sqlite_settings)
    next_version()
    for _ in range(2):
        open_database(sqlite_settings).close()
    (copy,) = sqlite_settings.data_dir.glob("backups/before-upgrade-*.sqlite3")
    with closing(Database(sqlite_url(copy))) as database:
        assert rows_of(database) == before
    assert b"motto" not in copy.read_bytes()


def test_a_failed_upgrade_changes_nothing(settings, next_version, monkeypatch):
    add_season(settings)
    before = all_rows(settings)
    next_version("op.execute('DELETE FROM rounds'); raise KeyboardInterrupt")
    with pytest.raises(KeyboardInterrupt):
        open_database(settings)
    monkeypatch.undo()
    assert all_rows(settings) == before


def test_a_database_from_a_newer_version_is_refused(settings):
    execute(settings, "UPDATE alembic_version SET version_num = '9000'")
    files = {path: path.read_bytes() for path in settings.data_dir.glob("*.sqlite3")}
    assert "newer version of the app, and was left as it is. Upgrade the app." in refusal(settings)
    assert {path: path.read_bytes() for path in files} == files
    assert execute(settings, "SELECT version_num FROM alembic_version") == [("9000",)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"Dear Ann, " * 500,
        lambda data: data[: len(data) // 2],
        lambda data: data[:-20_000] + b"\xff" * 20_000,
        lambda data: data[:100] + b"\0" * 400 + data[500:],
    ],
    ids=["not a database", "cut short", "overwritten", "no schema"],
)
def test_a_damaged_database_is_refused_untouched(sqlite_settings, damage):
    add_season(sqlite_settings)
    path = sqlite_file(sqlite_settings)
    path.write_bytes(damaged := damage(path.read_bytes()))
    message = refusal(sqlite_settings)
    assert "is damaged, and was left as it is. Run `scorekeeper restore FILE`" in message
    assert path.read_bytes() == damaged


def test_another_programs_database_is_refused(settings):
    execute(settings, "ALTER TABLE groups RENAME TO invoices")
    assert "not a database of this app" in refusal(settings)


def test_a_first_start_that_was_killed_is_taken_up_again(tmp_path):
    settings = Settings(tmp_path)
    # With so small a cache, the file is half written when the process ends.
    script = (
        "import os, sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript('"
        "PRAGMA cache_size = 1; BEGIN; CREATE TABLE groups (a); "
        "INSERT INTO groups VALUES (zeroblob(200000));') and os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, sqlite_file(settings)], check=True)
    assert sqlite_file(settings).stat().st_size
    assert all_rows(settings)["groups"] == []


def test_postgres_refusals_are_one_line_without_the_password(postgres, tmp_path):
    settings = Settings(tmp_path, url := postgres.new_database())
    execute(settings, "REVOKE CREATE ON SCHEMA public FROM PUBLIC; CREATE ROLE guest LOGIN")
    as_guest = url.replace("postgres@", "guest:hunter2@")
    for wrong, cause in ((as_guest, "permission denied"), (f"{as_guest}x", "does not exist")):
        message = refusal(replace(settings, database_url=wrong))
        assert cause in message
        assert "hunter2" not in message


def test_a_connect_timeout_in_the_url_is_used(postgres, tmp_path):
    url = postgres.new_database()
    url += f"{'&' if '?' in url else '?'}connect_timeout="
    database = open_database(Settings(tmp_path, f"{url}17"))
    with closing(database), database.reading() as connection:
        parameters = connection.connection.driver_connection.info.get_parameters()
    assert parameters["connect_timeout"] == "17"
    assert "whole seconds" in refusal(Settings(tmp_path, f"{url}soon"))
