"""What each released format stored still opens, whole. Never remake the files beside this one."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import MetaData

from scorekeeper.cli.sheet_output import sheet_json
from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.plan import Options
from scorekeeper.settings import Settings
from scorekeeper.store.database.backups import restore
from scorekeeper.store.database.connection import Database, database_url
from scorekeeper.store.database.copies import open_read_only
from scorekeeper.store.database.schema import _upgrade, check_sqlite, revisions
from tests.support.phone import Phone

pytestmark = pytest.mark.both_databases

FORMATS = sorted(path for path in Path(__file__).parent.iterdir() if path.name.isdigit())
POCKET_FORMATS = FORMATS[2:]


@pytest.fixture(params=FORMATS, ids=lambda path: f"format {path.name}")
def released(request):
    return request.param


def assert_holds_all(data, released):
    """The same games as the game file that was exported then, with the sheets they had then."""
    found = read_file(data, Options()).records
    assert found == read_file((released / "export.json").read_bytes(), Options()).records
    sheets = map(json.loads, (released / "sheets.jsonl").read_text("utf-8").splitlines())
    for record, sheet in zip(found, sheets, strict=True):
        assert sheet.items() <= sheet_json(record).items()


def assert_holds_what_is_beside_the_games(exported, released):
    """Saved rules, payments, nights and so on. A later export may say more about each."""

    def holds(now, then):
        if isinstance(then, dict):
            return all(key in now and holds(now[key], value) for key, value in then.items())
        if isinstance(then, list):
            return len(now) == len(then) and all(map(holds, now, then))
        return now == then

    for key, value in json.loads((released / "export.json").read_bytes()).items():
        if key == "stamps":
            # Each export has its own date.
            del value["saved_on"]
        assert key in ("format", "games") or holds(exported[key], value), key


def assert_has_the_pockets_sheets(data, released):
    lines = (released / "pocket-sheets.jsonl").read_text("utf-8").splitlines()
    for record, sheet in zip(read_file(data, Options()).records, lines, strict=True):
        assert json.loads(sheet).items() <= sheet_json(record).items()


def assert_plays_on(app, released):
    phone = Phone(app)
    game = (released / "game-path.txt").read_text().strip()
    assert phone.open(game).totals == [22, 37]
    exported = phone.client.get(f"{phone.home}export.json")
    assert_holds_all(exported.data, released)
    assert_holds_what_is_beside_the_games(exported.json, released)
    assert "Kitchen tally" in phone.open(f"{phone.home}more").text
    assert "Peña" in phone.open(f"{phone.home}stats").text
    assert "Bob knocks with 9" in phone.open(f"{game}/changes").text
    assert len(phone.open(game).game["rounds"][0]["data"]["cards"]["hands"]) == 2

    if (night := released / "night-path.txt").exists():
        assert "Margaret" in Phone(app).open(night.read_text().strip()).text


def test_the_database_opens(released, make_app, tmp_path):
    shutil.copy(released / "scorekeeper.sqlite3", tmp_path)
    assert_plays_on(make_app(Settings(tmp_path)), released)


def test_postgres_is_copied_before_an_upgrade(released, make_app, postgres, tmp_path):
    settings = Settings(tmp_path, database_url=postgres.new_database())
    original = Path(shutil.copy(released / "scorekeeper.sqlite3", tmp_path / "released.sqlite3"))
    with closing(Database(database_url(settings))) as database:
        revision = load_as_released(original, database)
    assert_plays_on(make_app(settings), released)
    copies = list(tmp_path.glob("backups/before-upgrade-*"))
    assert len(copies) == (revision != revisions()[-1])
    for copy in copies:
        assert check_sqlite(copy, "") == revision
        restore(other := Settings(tmp_path / "other"), copy)
        assert_plays_on(make_app(other), released)


def load_as_released(path, database):
    """Gives an empty database the schema and rows of an earlier release. Returns its revision."""
    revision, schema = check_sqlite(path, ""), MetaData()
    with closing(open_read_only(path)) as source, database.writing() as target:
        _upgrade(target, revision)
        schema.reflect(target, only=lambda name, _schema: name != "alembic_version")
        for table in schema.sorted_tables:
            marks = ", ".join(f"CAST(%s AS {column.type})" for column in table.columns)
            names = ", ".join(f'"{column.name}"' for column in table.columns)
            for row in source.execute(f"SELECT {names} FROM {table.name}"):
                texts = tuple(None if value is None else str(value) for value in row)
                target.exec_driver_sql(f"INSERT INTO {table.name} VALUES ({marks})", texts)
    return revision


def test_the_backup_restores(released, make_app, settings, tmp_path):
    restore(settings, Path(shutil.copy(released / "backup.sqlite3", tmp_path)))
    assert_plays_on(make_app(settings), released)


@pytest.mark.parametrize("kind", ["json", "csv", "xlsx"])
def test_the_export_imports(released, make_app, sqlite_settings, kind):
    phone = Phone(make_app(sqlite_settings))
    phone.upload((released / f"export.{kind}").read_bytes(), f"export.{kind}")
    phone.confirm_import()
    exported = phone.client.get(f"{phone.home}export.json")
    assert_holds_all(exported.data, released)
    if kind == "json":
        assert_holds_what_is_beside_the_games(exported.json, released)


@pytest.mark.parametrize("released", POCKET_FORMATS, ids=lambda path: path.name)
def test_the_copy_of_a_pocket_edition_imports(phone, released):
    phone.upload((released / "pocket-copy.json").read_bytes(), "copy.json")
    phone.confirm_import()
    assert_has_the_pockets_sheets(phone.client.get(f"{phone.home}export.json").data, released)


@pytest.mark.parametrize("number", [1, 2])
def test_a_game_that_cannot_be_scored_stops_no_upgrade(make_app, tmp_path, caplog, number):
    released = FORMATS[number - 1]
    game = (released / "game-path.txt").read_text().strip()
    impossible = json.dumps({"outcome": "knock", "by": 0, "deadwood": {"0": 50, "1": 60}})
    with closing(sqlite3.connect(shutil.copy(released / "scorekeeper.sqlite3", tmp_path))) as old:
        of_game = "game_id = (SELECT id FROM games WHERE uid = ?)"
        old.execute(f"UPDATE rounds SET data = ? WHERE {of_game}", (impossible, game[-16:]))
        old.commit()
    phone = Phone(make_app(Settings(tmp_path)))
    assert f"The game {game[-16:]} (Ann, Bob; 2026-03-09) cannot be scored" in caplog.text
    assert "Ann cannot knock with 50" in phone.open(game).text
    home = game.partition("games/")[0]
    for page in ("", "games", "stats", "settle-up", "print/games", "new"):
        assert phone.open(home + page).status == 200, page
    exported = {g["id"]: g for g in phone.client.get(f"{home}export.json").json["games"]}
    assert len(exported) == len(json.loads((released / "export.json").read_bytes())["games"])
    (game_id,) = (id_ for id_, game in exported.items() if "unscorable" in game)
    assert '"Ann": 50' in json.dumps(exported[game_id])
    for kind in ("json", "csv", "xlsx"):
        other = Phone(phone.client.application)
        data = phone.client.get(f"{home}export.{kind}").data
        shown = other.upload(data, f"games.{kind}").text + other.confirm_import().text
        games = other.client.get(f"{other.home}export.json").json["games"]
        assert {game["id"] for game in games} == exported.keys() - {game_id}
        assert "The game of Ann, Bob (9 Mar 2026) cannot" in shown

    stats = phone.open(f"{home}stats").text
    phone.open(game)
    file = json.loads(phone.client.get(phone.page.control("a", "Game file").attrs["href"]).data)
    phone.press("Delete game")
    assert "cannot be scored" in phone.press("Restore").text
    assert phone.open(f"{home}stats").text == stats
    phone.open(game)
    phone.press("Delete game")
    for round_ in file["games"][0]["rounds"]:
        round_["deadwood"]["Ann"] = 5
    phone.import_games(*file["games"])
    assert len(phone.client.get(f"{home}export.json").json["games"]) == len(exported)
