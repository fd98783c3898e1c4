import json

import pytest

from scorekeeper.codec.game_json import write_record
from scorekeeper.codec.records import Record
from scorekeeper.services.transfer import importing as imports
from scorekeeper.store.failures import UnavailableError
from scorekeeper.web.transfer import import_routes as transfer
from tests.games import CASES, WAYS, generated_game
from tests.support.past_games import open_listed
from tests.support.phone import gin, knock

pytestmark = pytest.mark.both_databases

EQUAL_GAMES = "Date,Ann,Bob\n2026-03-01,104,20\n2026-03-01,104,20\n"


def exported(phone, kind="json"):
    return phone.client.get(f"{phone.home}export.{kind}").data


def as_carried(export, kind):
    """Only a game file carries the stamps."""
    file = json.loads(export)
    for part in [file, *file["games"]] if kind != "json" else []:
        del part["stamps"]
    return file


def game_count(phone):
    return len(json.loads(exported(phone))["games"])


@pytest.mark.parametrize("kind", ["json", "csv", "xlsx"])
def test_an_export_gives_the_same_games_and_stats_in_another_group(phone, other_phone, kind):
    names = ("=1+1", "Zoë", "李", "Dee")
    phone.import_games(*(write_record(Record(generated_game(w, 1, names), note=w)) for w in WAYS))
    phone.start()
    cards = {"hands": {"0": "7h 8h 9h 2s 2d 2c Ks Kh Kd 4c"}, "melds": []}
    assert "cards" in phone.play(knock(0, 4, 20) | {"cards": cards}).game["rounds"][0]["data"]
    other_phone.upload(exported(phone, kind))
    other_phone.press("Import")
    assert as_carried(exported(other_phone), kind) == as_carried(exported(phone), kind)
    assert (
        other_phone.open(f"{other_phone.home}stats").text == phone.open(f"{phone.home}stats").text
    )
    assert phone.home.split("/")[2].encode() not in exported(phone, kind)


def test_hidden_players_and_saved_rules_travel_in_the_game_file(phone, other_phone):
    phone.start(save_as="Lake rules")
    phone.open(f"{phone.home}players")
    phone.follow("Bob")
    phone.press("Save player", {"hidden": "y"})
    other_phone.upload(exported(phone))
    other_phone.press("Import")
    group = other_phone.ask("play/group")["group"]
    assert (group["names"], [saved["name"] for saved in group["saved"]]) == (
        ["Ann"],
        ["Lake rules"],
    )


@pytest.mark.parametrize("kind", ["json", "csv", "xlsx"])
def test_a_groups_own_export_adds_nothing(phone, kind):
    phone.start()
    phone.play(gin(0, 5))
    assert "nothing new" in phone.upload(exported(phone, kind)).text


@pytest.mark.parametrize(
    "sample", sorted((CASES / "spreadsheets").glob("*.csv")), ids=lambda p: p.stem
)
def test_the_same_file_twice_adds_nothing(phone, sample):
    phone.upload(sample.read_bytes())
    assert "Imported" in phone.press("Import").text
    assert "nothing new" in phone.upload(sample.read_bytes()).text


def test_the_preview_stores_no_game_and_shows_which_names_are_known(phone):
    phone.start("ANN", "Cy")
    phone.open(f"{phone.home}import")
    preview = phone.press("Preview", {"pasted": EQUAL_GAMES.replace(",", "\t")})
    assert "2 games found" in preview.text
    proposed = [
        next(match.all("option")).text for match in preview.root.all("select", **{"class": "match"})
    ]
    assert proposed == ["Known as ANN", "A new player"]
    assert game_count(phone) == 1
    for _ in range(2):
        phone.press("Import 2 games", on=preview)
    assert game_count(phone) == 3


def test_a_date_with_two_readings_is_asked_about(phone):
    assert (
        "One question" in phone.upload(EQUAL_GAMES.replace("2026-03-01", "1/3/2026").encode()).text
    )
    phone.press("1/3/2026 is 1 March")
    phone.press("Import")
    assert "1 March 2026" in phone.follow("Go to Games").text


def test_an_error_names_its_place_and_keeps_the_pasted_cells(phone):
    phone.start()
    phone.open(f"{phone.home}import")
    pasted = "Round,Ann,Bob\n1,12,\n2,,30\n3,4x,\n4,9,"
    page = phone.press("Preview", {"pasted": pasted})
    assert all(part in page.error_at("form") for part in ("ow 4", "Ann", "4x"))
    assert page.submission("Preview")[2]["pasted"] == pasted


def test_undo_asks_first_and_sends_the_games_to_the_bin(phone):
    phone.upload(EQUAL_GAMES.encode())
    phone.press("Import")
    question = phone.press("Undo import")
    assert all(part in question.text for part in ("scores.csv", "2 games", "1 Mar 2026", "Ann"))
    assert game_count(phone) == 2
    phone.press("Undo import")
    assert game_count(phone) == 0
    assert phone.open(f"{phone.home}bin").text.count("Restore") == 2
    assert "Nothing to count" in phone.open(f"{phone.home}stats").text
    assert "Import 2 games" in phone.upload(EQUAL_GAMES.encode()).text


def test_undo_keeps_a_game_that_was_played_on(phone):
    done = phone.import_games({"players": ["Ann", "Bob"]}, {"players": ["Cy", "Dee"]})
    open_listed(phone)
    phone.play(gin(0, 5))
    assert "1 game is kept" in phone.press("Undo import", on=done).text
    assert "Kept" in phone.press("Undo import").text
    assert (game_count(phone), phone.open(phone.game).totals) == (1, [30, 0])


def test_an_import_that_fails_midway_shows_none_of_its_games(phone, monkeypatch):
    real, batches = imports.add_games, []

    def add_games(*arguments):
        batches.append(real(*arguments))
        if len(batches) == 2:
            raise UnavailableError("The server's disk is full.")
        return batches[-1]

    monkeypatch.setattr(imports, "_BATCH_ROWS", 1)
    monkeypatch.setattr(imports, "add_games", add_games)
    phone.upload(EQUAL_GAMES.encode())
    assert "disk is full. No game was stored." in phone.press("Import").text
    assert game_count(phone) == 0


def test_a_game_that_is_longer_than_a_batch_arrives_whole(phone, monkeypatch):
    monkeypatch.setattr(imports, "_BATCH_ROWS", 2)
    rounds = [{"outcome": "points", "points": {"Ann": points}} for points in range(1, 8)]
    phone.upload(json.dumps({"players": ["Ann", "Bob"], "rounds": rounds}).encode())
    phone.press("Import")
    (game,) = json.loads(phone.client.get(f"{phone.home}export.json").text)["games"]
    assert game["rounds"] == rounds


def test_an_upload_past_the_limit_is_refused_by_its_size(phone, monkeypatch):
    monkeypatch.setattr(transfer, "MAX_UPLOAD", 1000)
    page = phone.upload(b"x" * 20_000)
    assert (page.status, "up to 50 MB" in page.text) == (413, True)


def test_counts_of_games_have_separators(phone):
    preview = phone.upload(("Ann,Bob\n" + "104,20\n20,104\n" * 500).encode())
    assert "1,000 games found" in preview.text
