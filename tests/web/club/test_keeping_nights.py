"""Nights through exports, imports, backups, merges and housekeeping."""

import json
from contextlib import closing

import pytest
from sqlalchemy import update

from scorekeeper.files.findings import FileError
from scorekeeper.files.game_file import read_game_file
from scorekeeper.files.limits import UPLOAD_LIMITS
from scorekeeper.services import players
from scorekeeper.settings import Settings
from scorekeeper.store.database.backups import back_up, restore
from scorekeeper.store.database.schema import open_database
from scorekeeper.store.groups import find_group, secret_in
from scorekeeper.store.housekeeping import clear_out
from scorekeeper.store.models.games import GameRow
from scorekeeper.store.players import list_players
from tests.store.contents import rows_of
from tests.support.club import Organiser, standings_on

pytestmark = pytest.mark.both_databases


@pytest.fixture
def played(night):
    """Two sittings with a swap, an early leaver, and an arrival who never got a game."""
    (one, _), (other, _), _ = night.tables.values()
    night.swap(one, other)
    night.finish_sitting()
    night.press("Next sitting")
    night.finish_sitting()
    night.leave("Walter")
    night.arrive("Zoë")
    night.close()
    return night


def import_into(organiser, file):
    organiser.phone.upload(json.dumps(file).encode(), "games.json")
    return organiser.phone.confirm_import()


def only_night(organiser):
    page = organiser.phone.open(f"{organiser.home}nights")
    (past,) = page.root.all("ul", **{"class": "list"})
    return organiser.phone.open(past.one("a").attrs["href"])


def players_of(night, database):
    with database.connect() as connection:
        group = find_group(connection, secret_in(night.home))
        return group, {player.name: player.id for player in list_players(connection, group.id)}


def test_an_export_carries_the_nights_and_the_name_to_another_group(app, played):
    played.phone.open(f"{played.home}nights/name")
    played.phone.press("Save the name", {"name": "Tuesday Knockers"})
    file, elsewhere = played.export(), Organiser(app)
    import_into(elsewhere, file)
    assert file["group_name"] == "Tuesday Knockers" and elsewhere.export() == file
    assert standings_on(only_night(elsewhere)) == played.standings


def test_importing_again_doubles_no_night(played):
    file = played.export()
    import_into(played, file | {"games": [*file["games"], {"players": ["Al", "Bo"]}]})
    assert played.export()["nights"] == file["nights"]


def test_an_undone_import_takes_its_nights_along_and_another_brings_them_back(app, played):
    file, elsewhere = played.export(), Organiser(app)
    import_into(elsewhere, file)
    elsewhere.phone.press("Undo import")
    elsewhere.phone.press("Undo import")
    assert "nights" not in elsewhere.export()
    import_into(elsewhere, file)
    assert elsewhere.export()["nights"] == file["nights"]


def test_a_backup_keeps_the_nights(played, database, tmp_path):
    back_up(database, backup := tmp_path / "backup")
    restore(fresh := Settings(tmp_path / "fresh"), backup)
    with closing(open_database(fresh)) as restored:
        assert rows_of(restored) == rows_of(database)


def test_housekeeping_keeps_a_night_and_its_players_until_its_games_are_gone(played, database):
    before = played.export()
    clear_out(database)
    assert played.export() == before and "Zoë" in players_of(played, database)[1]
    with database.writing() as connection:
        connection.execute(update(GameRow).values(deleted_at=1))
    clear_out(database)
    rows = rows_of(database)
    assert [rows[name] for name in ("nights", "night_players", "night_byes", "players")] == [[]] * 4


def test_a_merge_hands_over_games_and_byes(night, database):
    night.finish_sitting()
    had_bye = night.bye
    night.leave(had_bye)
    night.arrive("Maggie")
    group, ids = players_of(night, database)
    players.merge_players(database, group.id, ids[had_bye], ids["Maggie"])
    assert ("Maggie", 1, 0, 0) in night.standings and len(night.standings) == 7
    night.press("Next sitting")
    assert any("Maggie" in pair for pair in night.tables.values())


@pytest.mark.parametrize(
    "damage",
    [
        {"date": None},
        {"pairing": ["winners"]},
        {"id": "\x00"},
        {"rules": {"target": None}},
        {"players": ["Al", "al"]},
        {"sittings": []},
        {"sittings": [{"tables": [{"number": 2**40, "game": "1", "players": ["Al", "Bo"]}]}]},
        {"sittings": [{"tables": [{"number": 1, "game": "1", "players": ["Al"]}]}]},
        {"sittings": [{"tables": [], "bye": 7}]},
    ],
)
def test_a_damaged_night_is_refused_by_its_number(damage):
    night = {"id": "1", "date": "2026-03-14", "pairing": "winners", "rules": {}}
    night["sittings"] = [{"tables": []}]
    with pytest.raises(FileError, match=r"^Club night 2: "):
        read_game_file({"games": [], "nights": [night, night | damage]}, UPLOAD_LIMITS)
