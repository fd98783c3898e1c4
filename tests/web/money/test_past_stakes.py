"""A stake for many games at once."""

import pytest

from tests.store.contents import checked_rounds
from tests.web.money.staked import exported, game, player_id


@pytest.fixture(autouse=True)
def games(phone):
    phone.import_games(
        game("Ann", "Bob", 10, "2026-03-01", stake=None),
        game("Ann", "Cy", 20, "2026-03-02", stake=None),
        game("Ann", "Bob", 30, "2026-03-03", stake="1"),
        game("Ann", "Bob", 40, "2026-03-04", stake=None),
    )


def set_stakes(phone, **typed):
    phone.open(f"{phone.home}stakes")
    return phone.press("Set the stakes", typed)


def stakes(phone):
    return [game["rules"]["stake"] for game in exported(phone)["games"]]


def test_only_the_chosen_games_without_a_stake_get_it(phone, database):
    page = set_stakes(phone, stake="0,05", to="2026-03-03", player=player_id(phone, "Bob"))
    assert "1 game has the new stakes." in page.text
    assert stakes(phone) == ["0.05", None, "1", None]
    checked_rounds(database)


def test_taking_it_back_restores_each_games_own_stake(phone):
    page = set_stakes(phone, stake="0.05", game_stake="2", staked_too="y")
    assert "0.05 a point · 2.00 a game 4 games" in page.text
    phone.press("Take back")
    phone.press("Take back", on=page)
    assert stakes(phone) == [None, None, "1", None]


def test_a_game_whose_rules_changed_since_is_left_as_it_is(phone):
    first = set_stakes(phone, stake="0.05")
    set_stakes(phone, stake="0.10", to="2026-03-01", staked_too="y")
    assert "1 game was left as it is" in phone.press("Take back", on=first).text
    assert stakes(phone) == ["0.10", None, "1", None]


def test_a_form_that_is_sent_again_does_not_undo_what_came_after(phone):
    form = phone.open(f"{phone.home}stakes")
    phone.press("Set the stakes", {"stake": "0.05"})
    phone.press("Take back")
    phone.press("Set the stakes", {"stake": "0.05"}, on=form)
    assert stakes(phone) == [None, None, "1", None]


def test_very_many_games_are_done_in_several_goes(phone, monkeypatch):
    monkeypatch.setattr("scorekeeper.services.money.MAX_GAMES_AT_ONCE", 3)
    assert "1 game is still to do" in set_stakes(phone, stake="2", staked_too="y").text
    assert "4 games have the new stakes." in phone.press("Go on").text
    phone.press("Take back")
    phone.press("Go on")
    assert stakes(phone) == [None, None, "1", None]


def test_a_faulty_form_changes_nothing_and_keeps_what_was_typed(phone):
    assert "Enter a stake" in set_stakes(phone).error_at("stake")
    page = set_stakes(phone, stake="$1", game_stake="lots")
    assert (page.status, page.value("stake"), page.value("game_stake")) == (422, "$1", "lots")
    assert stakes(phone) == [None, None, "1", None]
