"""At home, two names that already share a group are the same two people."""

from dataclasses import replace

import pytest

from tests.support.phone import START_APART, Phone, gin

pytestmark = pytest.mark.both_databases
SAME_NAMES = {"player_0": " bob", "player_1": "ANN"}


def start_with(phone, names):
    phone.open("/")
    return phone.press("Start game", names)


def test_a_second_phone_is_shown_the_way_in_and_no_link_or_score(app, phone):
    phone.start()
    phone.play(gin(0, 52))
    second = Phone(app)
    page = start_with(second, SAME_NAMES)
    assert "already have games here" in page.text and "Add a phone" in page.text
    assert phone.home not in page.html and "77" not in page.text
    assert "Round 1" in second.press(START_APART).text and second.home != phone.home


def test_other_names_are_not_asked(app, phone):
    phone.start()
    assert "Round 1" in start_with(Phone(app), SAME_NAMES | {"player_0": "Cy"}).text


def test_a_public_host_says_nothing_of_who_plays_there(make_app, settings):
    app = make_app(replace(settings, public_url="http://localhost"))
    Phone(app).start()
    assert "Round 1" in start_with(Phone(app), SAME_NAMES).text
