"""Renaming, hiding and merging players, and names that differ in an apostrophe."""

import pytest

from scorekeeper.store.models import Base
from scorekeeper.store.models.groups import PlayerRow
from tests.support.past_games import dates, import_four_games, listed, player_id, player_page, won

pytestmark = pytest.mark.both_databases

STRAIGHT, CURLY = "O'Neil", "O\u2019Neil"


@pytest.fixture
def history(phone):
    import_four_games(phone)


def names(phone):
    return [name.text for name in phone.open(f"{phone.home}players").root.one("main").all("b")]


def test_a_renamed_players_history_follows(phone, history):
    player_page(phone, "Dee")
    assert "merge them" in phone.press("Save player", {"name": "ann"}).error_at("name")
    phone.press("Save player", {"name": "Deirdre"})
    assert "Deirdre winner" in listed(phone)[1]


def test_a_hidden_player_leaves_the_picker_and_keeps_their_games(phone, history):
    player_page(phone, "Dee")
    phone.press("Save player", {"hidden": "y"})
    assert phone.ask("play/group")["group"]["names"] == ["Ann", "Bob", "Bobby", "Cy"]
    assert "Dee winner" in listed(phone)[1]


def test_players_merge_unless_they_met(phone, history):
    ann, bob = player_id(phone, "Ann"), player_id(phone, "Bob")
    player_page(phone, "Bobby")
    assert "met in 1 game" in phone.press("Merge", {"into": ann}).error_at("into")
    assert "Bobby" not in phone.press("Merge", {"into": bob}).text
    assert dates(phone, f"player={bob}") == [4, 2, 1]


def test_only_merges_that_will_be_accepted_are_offered(phone, history):
    offered = [option.text for option in player_page(phone, "Bobby").root.all("option")]
    assert offered == ["Choose a player", "Bob", "Cy", "Dee"]
    assert "Choose the player" in phone.press("Merge").error_at("into")
    assert phone.page.value("name") == "Bobby"


def test_two_players_who_only_play_each_other_are_offered_no_merge(phone):
    phone.import_games(won("2026-03-01"))
    assert "nobody to merge with" in player_page(phone, "Ann").text


def test_a_refused_name_stays_in_the_form(phone, history):
    player_page(phone, "Dee")
    page = phone.press("Save player", {"name": "x" * 41, "hidden": "y"})
    assert (page.status, page.value("name")) == (422, "x" * 41)
    assert "checked" in page.root.one("input", name="hidden").attrs


def test_players_are_listed_alphabetically_with_their_games(phone):
    phone.import_games(won("2026-03-01", "Zoe", "Élodie"), won("2026-03-02", "Frank", "Zoe"))
    assert "Élodie 1 game Frank 1 game Zoe 2 games" in phone.open(f"{phone.home}players").text


def test_a_name_typed_on_an_iphone_finds_the_known_player(phone):
    phone.import_games(won("2026-03-01", STRAIGHT))
    phone.start(CURLY, "Bob")
    phone.import_games(won("2026-03-02", CURLY))
    assert names(phone) == ["Bob", STRAIGHT]
    player_page(phone, "Bob")
    assert "Another player is called" in phone.press("Save", {"name": CURLY}).error_at("name")


def test_players_who_were_stored_apart_stay_apart(phone):
    phone.import_games(won("2026-03-01", STRAIGHT, CURLY))
    phone.start(CURLY, "Bob")
    assert dates(phone, f"player={player_id(phone, STRAIGHT)}") == [1]
    player_page(phone, CURLY)
    assert phone.press("Save player", {"hidden": "y"}).status == 200
    player_page(phone, CURLY)
    assert phone.press("Save player", {"name": STRAIGHT}).status == 422
    phone.start(STRAIGHT, CURLY)
    assert names(phone) == ["Bob", STRAIGHT, CURLY]


def test_a_new_game_cannot_seat_one_name_under_both_apostrophes(phone):
    assert "Two players are called" in phone.start(STRAIGHT, CURLY).error_at("player_1")


def test_a_game_file_with_both_spellings_keeps_them_apart_from_a_known_one(phone):
    phone.import_games(won("2026-03-01", STRAIGHT))
    phone.import_games(won("2026-03-02", STRAIGHT, CURLY))
    assert names(phone) == ["Bob", STRAIGHT, CURLY]
    assert dates(phone, f"player={player_id(phone, CURLY)}") == [2]


def test_the_preview_of_an_import_knows_a_name_under_either_apostrophe(phone):
    phone.import_games(won("2026-03-01", STRAIGHT))
    page = phone.upload(f"Date,{CURLY},Bob\n2026-03-02,101,20".encode())
    assert f"Known as {STRAIGHT}" in page.text


def test_a_merge_knows_every_table_that_points_to_a_player():
    """A table that is new here needs a line in store/merging.py."""
    pointing = {
        table.name
        for table in Base.metadata.tables.values()
        if any(key.references(PlayerRow.__table__) for key in table.foreign_keys)
    }
    assert pointing == {
        "former_names",
        "seats",
        "night_players",
        "night_byes",
        "night_walkovers",
        "payments",
        "earlier_wins",
    }
