"""However a file meets games that a group has had, none is doubled and no round is lost."""

import json

import pytest

from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.plan import Options
from scorekeeper.services.transfer import importing
from scorekeeper.store import groups, players
from scorekeeper.store.failures import StoreError
from tests.support.phone import gin

pytestmark = pytest.mark.both_databases

SHEET = "Date,Ann,Bob\n2026-03-01,104,20\n2026-03-08,31,117\n"
UID = "0123456789abcdef"


def games(phone):
    return json.loads(phone.client.get(f"{phone.home}export.json").data)["games"]


def bring(phone, text, **fields):
    phone.upload(text.encode())
    if fields:
        phone.press("Update the preview", fields)
    return phone.confirm_import()


def offer(phone, *found):
    return phone.upload(json.dumps({"format": 1, "games": found}).encode(), "games.json")


def accept(phone, answers=None):
    page = phone.press("Import", answers)
    while "You can leave this page." in page.text:
        page = phone.open(page.url)
    return page


def points(**by_name):
    return {"outcome": "points", "points": by_name}


def group_id(database):
    with database.reading() as connection:
        return groups.list_groups(connection)[0].id


def rename(database, old, new):
    group = group_id(database)
    with database.writing() as connection:
        (id_,) = (i for i, name in players.player_names(connection, group).items() if name == old)
        players.update_player(connection, group, players.Player(id_, new, hidden=False))


@pytest.mark.parametrize("name", ["Bob", "Robert"])
def test_a_sheet_that_has_grown_adds_only_its_new_game_after_a_rename(phone, database, name):
    bring(phone, SHEET)
    rename(database, "Bob", "Robert")
    done = bring(phone, SHEET.replace("Bob", name) + "2026-03-15,100,5\n")
    assert "Imported 1 game. 2 games already here." in done.text
    assert [game["players"] for game in games(phone)] == [["Ann", "Robert"]] * 3


def test_a_sheet_is_known_again_under_another_stake_or_order_of_columns(phone):
    bring(phone, SHEET, stake="0.05", rules="standard")
    assert {(g["rules"]["stake"], g["rules"]["box_bonus"]) for g in games(phone)} == {("0.05", 25)}
    swapped = "Date,Bob,Ann\n2026-03-01,20,104\n2026-03-08,117,31\n"
    assert all("nothing new" in phone.upload(text.encode()).text for text in (SHEET, swapped))


def test_a_game_that_is_imported_again_leaves_no_copy_in_the_bin(phone):
    bring(phone, SHEET)
    phone.press("Undo import")
    phone.press("Undo import")
    bring(phone, SHEET, stake="0.05")
    assert [game["rules"]["stake"] for game in games(phone)] == ["0.05"] * 2
    assert "Restore" not in phone.open(f"{phone.home}bin").text


def test_a_deleted_game_is_named_and_one_tap_brings_it_back(phone):
    phone.start()
    phone.play(gin(0, 5))
    (exported,) = games(phone)
    phone.delete_game()
    assert games(phone) == []
    assert "This game was deleted here, and stays deleted" in offer(phone, exported).text
    accept(phone)
    assert games(phone) == []
    offer(phone, exported)
    assert "1 game back from the bin." in accept(phone, {"game-0": "bring_back"}).text
    assert [game["rounds"] for game in games(phone)] == [exported["rounds"]]


@pytest.mark.parametrize("file_id", ["1", UID])
def test_one_id_with_other_players_and_another_date_is_another_game(phone, file_id):
    same = {"id": file_id, "rounds": [{"outcome": "draw"}]}
    phone.import_games(same | {"players": ["Ann", "Bob"], "date": "2026-03-01"})
    phone.import_games(same | {"players": ["Cy", "Dee"], "date": "2026-03-08"})
    assert len(games(phone)) == 2


def test_a_rename_during_an_import_splits_nobody(phone, database, monkeypatch):
    phone.start()
    monkeypatch.setattr(importing, "_BATCH_ROWS", 1)

    def between_batches(written, total):
        if written == 1:
            rename(database, "Bob", "Robert")

    reading = read_file(SHEET.encode(), Options())
    importing.import_reading(database, group_id(database), "sheet", reading, between_batches)
    assert [game["players"] for game in games(phone)] == [["Ann", "Robert"]] * 3


def test_a_restore_from_the_bin_during_an_import_doubles_nothing(phone, database):
    bring(phone, SHEET)
    phone.press("Undo import")
    phone.press("Undo import")

    def restore_one(written, total):
        phone.open(f"{phone.home}bin")
        phone.press("Restore")

    reading = read_file(SHEET.encode(), Options())
    done = importing.import_reading(database, group_id(database), "sheet", reading, restore_one)
    assert (len(games(phone)), done.written, done.known) == (2, 1, 1)


def test_a_second_import_is_refused_while_one_is_running(phone, database):
    phone.start()
    reading, group = read_file(SHEET.encode(), Options()), group_id(database)

    def meanwhile(written, total):
        with pytest.raises(StoreError, match="Another import"):
            importing.import_reading(database, group, "second", reading)

    assert importing.import_reading(database, group, "first", reading, meanwhile).total == 2
    assert len(games(phone)) == 3


def test_a_name_can_be_matched_to_a_known_player_but_not_to_their_opponent(phone):
    phone.start("Ann", "Robert")
    preview = phone.upload(SHEET.encode())
    ids = {option.text: option.attrs["value"] for option in preview.root.all("option")}
    refused = phone.press("Import", {"matches-1-player": ids["Ann"]})
    assert "both matched to Ann" in refused.error_at("form")
    phone.press("Update the preview", {"matches-1-player": ids["Robert"]})
    assert len(games(phone)) == 1
    accept(phone)
    assert [game["players"] for game in games(phone)] == [["Ann", "Robert"]] * 3


def test_a_downloads_rounds_can_join_those_of_the_other_phone(phone):
    phone.start()
    phone.play(gin(0, 5))
    (saved,) = games(phone)
    phone.play(gin(1, 7))
    download = saved | {
        "rounds": [*saved["rounds"], points(Ann=9)],
        "unsaved": {"saved_rounds": saved["rounds"]},
    }
    assert "This game has two versions" in offer(phone, download).text
    assert "1 game brought up to date." in accept(phone, {"game-0": "all"}).text
    assert (len(games(phone)), phone.open(phone.game).totals) == (1, [39, 32])
    assert "nothing new" in offer(phone, download).text
    assert "Take back" in phone.open(f"{phone.game}/changes").text


def test_a_download_of_release_1_extends_its_game_and_an_older_one_adds_nothing(phone):
    phone.start(way="tally")
    phone.play(gin(0, 5))
    (saved,) = games(phone)
    offer(phone, saved | {"rounds": saved["rounds"] + [points(Bob=1)] * 120})
    accept(phone)
    assert "nothing new" in offer(phone, saved).text
    assert [len(game["rounds"]) for game in games(phone)] == [121]


def test_a_game_that_was_never_saved_keeps_its_id_where_that_is_free(phone, other_phone):
    unsaved = {"saved_rounds": []}
    game = {"id": UID, "players": ["Ann", "Bob"], "rounds": [points(Ann=9)], "unsaved": unsaved}
    for each in (phone, other_phone):
        each.import_games(game)
    assert phone.open(f"{phone.home}games/{UID}/sheet").status == 200
    assert other_phone.open(f"{other_phone.home}games/{UID}/sheet").status == 404
    for each in (phone, other_phone):
        offer(each, game | {"rounds": [points(Ann=9), points(Bob=4)]})
        accept(each)
        assert [len(stored["rounds"]) for stored in games(each)] == [2]
