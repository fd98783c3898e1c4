"""The way back from the start page, and two phones that start the same game."""

from urllib.parse import urlsplit

import pytest

from tests.support.pages import Page
from tests.support.stored_games import stored_game

NAMES = {"player_0": "Ann", "player_1": "Bob"}


def post_as_browser(phone, **typed):
    _, action, fields = phone.page.submission("Start game")
    return phone.client.post(action, data=fields | typed, headers={"Origin": "http://localhost"})


def test_played_here_before_is_offered_and_names_nobody(phone, other_phone):
    assert "Played here before?" not in other_phone.open("/").text
    phone.start("Margaret", "Jonathan")
    page = other_phone.open("/")
    assert "Played here before? Get back to your games" in page.text
    assert "Margaret" not in page.html and phone.home not in page.html
    assert page.value("player_0") == ""


def test_a_browser_that_has_a_group_is_led_back_to_it(visitor):
    visitor.start()
    assert "Played here before?" not in visitor.open("/new").text
    assert visitor.follow("Back to your games").url.startswith(visitor.home)


def test_two_phones_that_start_the_same_game_share_it(phone, other_phone):
    phone.start()
    other_phone.open(f"{phone.home}new")
    other_phone.press("Start game", {"player_0": "bob", "player_1": "Ann"})
    assert other_phone.game == phone.game


def test_a_phone_that_starts_a_different_game_may_join_or_start_another(phone, other_phone):
    phone.start(opening_0="42")
    other_phone.open(f"{phone.home}new")
    asked = other_phone.press("Start game", NAMES | {"target": "250"})
    assert asked.status == 409 and "Ann 42" in asked.text
    assert asked.control("a", "Join that game").attrs["href"] == phone.game
    other_phone.press("Start another game")
    assert other_phone.game != phone.game
    assert stored_game(other_phone).rules.target == 250


def test_a_phone_is_not_asked_about_its_own_game_or_the_one_it_came_from(phone, other_phone):
    phone.start()
    first = phone.game
    phone.start()
    other_phone.open(f"{phone.home}new?after={phone.game.rpartition('/')[2]}")
    other_phone.press("Oklahoma")
    other_phone.press("Start game", NAMES)
    assert len({first, phone.game, other_phone.game}) == 3


@pytest.mark.parametrize(("typed", "status"), [({"choose": "three"}, 200), ({"target": "x"}, 422)])
def test_a_browser_gets_the_form_back_from_a_get(visitor, typed, status):
    reply = post_as_browser(visitor, **NAMES, **typed)
    assert (reply.status_code, urlsplit(reply.location).path) == (303, "/new")
    assert "csrf_token" not in reply.location
    page = visitor.open(reply.location)
    assert (page.status, page.value("player_1")) == (status, "Bob")


def test_a_form_too_long_for_an_address_comes_back_at_once(visitor):
    reply = post_as_browser(visitor, player_0="x" * 5000)
    assert (reply.status_code, Page(reply.text).value("player_0")) == (422, "x" * 5000)


def test_an_address_with_a_whole_form_in_it_starts_nothing(visitor):
    fields = visitor.page.submission("Start game")[2] | NAMES | {"refused": "1"}
    assert visitor.client.get("/new", query_string=fields).status_code == 200
    assert "Played here before?" not in visitor.open("/").text
