"""What must hold however many migrations there are."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.plan import Options
from scorekeeper.services.transfer.exporting import export_group
from scorekeeper.settings import Settings
from scorekeeper.store.database import schema
from scorekeeper.store.database.backups import back_up, restore
from scorekeeper.store.database.connection import Database, database_url, sqlite_url
from scorekeeper.store.database.schema import open_database
from scorekeeper.store.groups import list_groups
from scorekeeper.store.models import Base
from tests.store.contents import TODAY, add_season, all_rows, checked_rounds, sqlite_file
from tests.support.servers import ROOT

pytestmark = pytest.mark.both_databases

FORMAT_1 = ROOT / "tests/formats/1"
# What people entered, as opposed to what the app works out again after a migration.
ENTERED_TABLES = ("groups", "players", "games", "seats", "rounds", "changes")


def test_the_migrations_form_one_chain_in_the_order_of_their_file_names():
    scripts = list(ScriptDirectory(str(schema.MIGRATIONS)).walk_revisions())[::-1]
    names = schema.revisions()
    assert [script.revision for script in scripts] == names
    assert [script.down_revision for script in scripts] == [None, *names[:-1]]


def json_defaults_differ(context, found, column, found_default, default, rendered_default):
    """PostgreSQL cannot compare JSON, so its text is compared. None leaves a column to Alembic."""
    if isinstance(column.type, sa.JSON) and found_default:
        return found_default.removesuffix("::json") != rendered_default
    return None


def test_the_migrations_make_what_the_models_describe(settings):
    with closing(open_database(settings)) as database, database.connect() as connection:
        options = {"compare_server_default": json_defaults_differ}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, Base.metadata) == []


def test_the_migrations_also_match_in_what_alembic_does_not_compare(sqlite_settings, tmp_path):
    """Rebuilding a table on SQLite can silently lose any of these."""

    def described(settings):
        with closing(Database(database_url(settings))) as database, database.connect() as found:
            inspector = sa.inspect(found)
            sql = dict(found.exec_driver_sql("SELECT name, sql FROM sqlite_master").all())
            return {
                table: {
                    "primary key": inspector.get_pk_constraint(table)["constrained_columns"],
                    "checks": {c["sqltext"] for c in inspector.get_check_constraints(table)},
                    "options": set(re.findall("AUTOINCREMENT|WITHOUT ROWID", sql[table])),
                    "index conditions": {
                        index["name"]: sql[index["name"]].partition(" WHERE ")[2]
                        for index in inspector.get_indexes(table)
                    },
                    "on delete": set(
                        found.exec_driver_sql(
                            'SELECT "from", on_delete FROM pragma_foreign_key_list(?)', (table,)
                        )
                    ),
                }
                for table in Base.metadata.tables
            }

    from_models = Settings(tmp_path / "models")
    with closing(Database(database_url(from_models))) as database:
        Base.metadata.create_all(database.engine)
    assert described(sqlite_settings) == described(from_models)


@pytest.fixture(params=["sqlite", "postgres"])
def format_1_settings(request, tmp_path):
    """A database as release 1 left it."""
    original = shutil.copy(FORMAT_1 / "scorekeeper.sqlite3", tmp_path)
    if request.param == "sqlite":
        return Settings(tmp_path)
    settings = Settings(tmp_path / "hosted", request.getfixturevalue("postgres").new_database())
    with (
        closing(Database(database_url(settings))) as hosted,
        closing(Database(sqlite_url(original))) as home,
        hosted.writing() as target,
        home.reading() as source,
    ):
        alembic = Config(attributes={"connection": target})
        alembic.set_main_option("script_location", str(schema.MIGRATIONS))
        command.upgrade(alembic, "0001")
        copy_format_1(source, target)
    return settings


def copy_format_1(source, target):
    (in_sqlite := sa.MetaData()).reflect(source)
    (in_postgres := sa.MetaData()).reflect(target)
    for table in in_postgres.sorted_tables:
        rows = source.execute(sa.select(in_sqlite.tables[table.name])).mappings().all()
        if rows and table.name != "alembic_version":
            target.execute(sa.insert(table), [dict(row) for row in rows])
            if "id" in table.c:
                sequence = sa.func.pg_get_serial_sequence(table.name, "id")
                target.execute(sa.select(sa.func.setval(sequence, max(row.id for row in rows))))


def assert_holds_format_1(settings, original):
    with closing(sqlite3.connect(f"{original.as_uri()}?immutable=1", uri=True)) as connection:
        counts = {
            table: connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
            for table in ENTERED_TABLES
        }
    rows = all_rows(settings)
    assert {table: len(rows[table]) for table in ENTERED_TABLES} == counts
    with closing(open_database(settings)) as database:
        assert len(checked_rounds(database)) == counts["games"]
        with database.reading() as connection:
            (group,) = list_groups(connection)
        with export_group(database, group.id, "json") as file:
            exported = read_file(file.read(), Options()).records
    assert group.secret in (FORMAT_1 / "game-path.txt").read_text()
    assert exported == read_file((FORMAT_1 / "export.json").read_bytes(), Options()).records
    add_season(settings, games=2)
    assert len(all_rows(settings)["games"]) == counts["games"] + 2


def test_a_format_1_database_migrates_whole(format_1_settings):
    assert_holds_format_1(format_1_settings, FORMAT_1 / "scorekeeper.sqlite3")


def test_a_format_1_backup_restores_whole_and_is_left_as_it_was(settings, tmp_path):
    backup = tmp_path / "gin.backup"
    backup.write_bytes(contents := (FORMAT_1 / "backup.sqlite3").read_bytes())
    restore(settings, backup)
    assert_holds_format_1(settings, backup)
    assert backup.read_bytes() == contents


def test_a_format_1_file_is_copied_before_it_is_migrated(tmp_path, monkeypatch):
    def dump(path):
        with closing(sqlite3.connect(path)) as connection:
            return list(connection.iterdump())

    settings = Settings(tmp_path)
    before = dump(shutil.copy(FORMAT_1 / "scorekeeper.sqlite3", sqlite_file(settings)))
    # So that there is something to migrate to, even while format 1 is the latest.
    monkeypatch.setattr(schema, "revisions", lambda known=schema.revisions: [*known(), "9000"])
    open_database(settings).close()
    (copy,) = tmp_path.glob("backups/before-upgrade-*.sqlite3")
    assert dump(copy) == before


def sample_value(connection, column):
    for foreign_key in column.foreign_keys:
        return connection.scalar(sa.select(foreign_key.column).limit(1))
    samples = {sa.Boolean: True, sa.Integer: 1, sa.JSON: {"a": [1]}, sa.LargeBinary: b"\0\xff"}
    for kind, value in samples.items():
        if isinstance(column.type, kind):
            return value
    return {str: "é", float: 0.5}.get(column.type.python_type, TODAY)


def test_a_row_of_every_table_moves_to_postgres_and_back(sqlite_settings, postgres, tmp_path):
    add_season(sqlite_settings, games=3)
    with closing(open_database(sqlite_settings)) as database:
        with database.writing() as connection:
            for table in Base.metadata.sorted_tables:
                if not connection.execute(sa.select(table)).first():
                    row = {column.name: sample_value(connection, column) for column in table.c}
                    connection.execute(sa.insert(table), row)
        back_up(database, tmp_path / "from-sqlite")
    rows = all_rows(sqlite_settings)
    assert all(rows.values())

    restore(
        hosted := Settings(tmp_path / "hosted", postgres.new_database()), tmp_path / "from-sqlite"
    )
    assert all_rows(hosted) == rows
    with closing(open_database(hosted)) as database:
        back_up(database, tmp_path / "from-postgres")
    restore(home := Settings(tmp_path / "home"), tmp_path / "from-postgres")
    assert all_rows(home) == rows
