import json
from dataclasses import replace

import pytest

from scorekeeper.gin.presets import PRESETS
from scorekeeper.store.groups import list_groups
from tests.support.past_games import dates
from tests.support.phone import Phone, gin

NAMES = {"player_0": "Ann", "player_1": "Bob"}


def test_two_names_and_one_tap_start_a_standard_game(phone):
    game = phone.start().game
    assert (game["players"], game["rules"]) == (["Ann", "Bob"], PRESETS["standard"].settings())


def test_a_returning_phone_lands_on_its_unfinished_game_or_else_on_the_list(phone):
    phone.start()
    assert phone.open("/").url == phone.game
    phone.play(gin(0, 90))
    assert phone.open("/").url == f"{phone.home}games"


def test_a_new_phone_is_told_how_to_join(phone, other_phone):
    phone.start()
    assert "Ask them to tap Add a phone" in other_phone.open("/").text
    assert other_phone.open(phone.home).url == phone.game


def test_a_double_tap_on_start_makes_one_group_and_one_game(phone, database):
    form = phone.open("/")
    assert len({phone.press("Start game", NAMES, on=form).url for _ in range(2)}) == 1
    with database.reading() as connection:
        assert [group.games for group in list_groups(connection)] == [1]


def test_a_loosely_typed_name_is_the_known_player(phone):
    phone.start()
    page = phone.open(f"{phone.home}new")
    started = phone.press("Start game", {"player_0": "bob ", "player_1": " ANN"})
    assert started.game["players"] == ["Bob", "Ann"]
    assert (page.value("player_0"), page.value("player_1")) == ("Ann", "Bob")


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"player_1": "  "}, "player_1", "Enter a name."),
        ({"player_1": "ann "}, "player_1", "Two players are called Ann."),
        ({"player_0": "x" * 41}, "player_0", "up to 40 characters"),
    ],
)
def test_bad_input_is_refused_beside_its_cause_and_kept(phone, typed, field, message):
    phone.open("/")
    page = phone.press("Start game", NAMES | typed)
    assert page.status == 422
    assert message in page.error_at(field)
    assert page.value(field) == (NAMES | typed)[field]


def test_names_of_any_script_stay_text(phone):
    names = ("<b>李小龍</b>" * 4, "</script>'\"&محمد")
    page = phone.start(*names)
    assert tuple(page.game["players"]) == names
    assert all(name in page.text for name in names)
    page = phone.open(f"{phone.home}new")
    assert (page.value("player_0"), page.value("player_1")) == names


def test_a_running_tally_goes_on_from_opening_totals(phone):
    phone.start(way="tally", opening={"0": 1200, "1": -35}, first_dealer=1)
    assert "Bob deals −35" in phone.page.text
    page = phone.play(gin(0, 90))
    assert (page.totals, "Rematch" in page.text) == ([1315, -35], False)


def test_house_rules_are_saved_under_a_name_and_can_be_forgotten(phone):
    phone.start(gin_bonus=30, save_as="Lake rules", currency="GBP")
    phone.start(gin_bonus=40, save_as="lake RULES", currency="USD")
    group = phone.ask("play/group")["group"]
    assert [saved["rules"]["gin_bonus"] for saved in group["saved"]] == [40]
    assert group["currency"] == "GBP"
    phone.open(f"{phone.home}more")
    assert "lake RULES" not in phone.press("Forget").text


@pytest.mark.parametrize(
    "choices",
    [
        {"currency": "dollars", "saved": []},
        {"saved": [{"name": "Ours", "players": 3, "rules": {"hollywood": True}}]},
        {"saved": [{"name": " ", "players": 2, "rules": {}}]},
    ],
)
def test_the_server_checks_what_the_screen_has_chosen(phone, choices):
    phone.start()
    assert phone.post(f"{phone.home}play/group", choices=json.dumps(choices)).status_code == 422


def test_a_game_has_the_date_of_the_players_evening(phone):
    phone.start(now="2026-03-14T23:30")
    phone.play(gin(0, 90))
    phone.open(f"{phone.home}new")
    phone.press("Start game", {"now": "2026-03-15T00:40"})
    assert dates(phone) == [14, 14]


def test_a_host_can_close_the_making_of_groups(phone, make_app, settings):
    phone.start()
    form = phone.open("/new")
    closed = Phone(make_app(replace(settings, new_groups_per_hour=0)))
    assert "closed to new groups" in closed.open("/").text
    closed.open(phone.home)
    assert closed.start("Cy", "Dee").status == 200
    token = {"csrf_token": closed.page.token}
    assert closed.press("Start game", NAMES | token, on=form).status == 403
    assert closed.post("/new/group").status_code == 403
    assert closed.press("Import old scores", token, on=form).status == 403


def test_new_groups_are_rate_limited_and_the_form_is_kept(make_app, settings):
    app = make_app(replace(settings, new_groups_per_hour=2))
    pages = [Phone(app).start() for _ in range(3)]
    assert [page.status for page in pages] == [200, 200, 429]
    assert pages[-1].value("player_0") == "Ann"


def test_sending_the_first_form_again_does_not_reopen_a_replaced_link(phone):
    form = phone.open("/")
    phone.press("Start game", NAMES)
    links = [phone.home]
    phone.open(f"{phone.home}replace-link")
    phone.press("Replace")
    links.append(phone.home)
    assert links[1] not in phone.press("Start game", NAMES, on=form).html
    phone.press("Start apart")
    assert phone.home not in links
    assert phone.open(links[0]).status == 404


def usual_rules(phone):
    return phone.ask("play/group")["group"]["last"]["rules"]


def test_a_rule_change_that_was_taken_back_is_not_the_next_games_default(phone):
    phone.start()
    phone.set(rules={"gin_bonus": 40})
    assert usual_rules(phone)["gin_bonus"] == 40
    phone.press("Undo")
    assert usual_rules(phone)["gin_bonus"] == 25


@pytest.mark.parametrize("limit", [None, 10])
def test_an_early_end_is_not_the_next_games_round_limit(phone, limit):
    phone.start(round_limit=limit)
    phone.play(gin(0, 5))
    assert "Ann wins" in phone.set(rules={"round_limit": 1}).text
    assert usual_rules(phone)["round_limit"] == limit


def test_a_round_limit_that_was_played_to_is_the_next_games(phone):
    phone.start()
    phone.set(rules={"round_limit": 1})
    phone.play(gin(0, 5))
    assert usual_rules(phone)["round_limit"] == 1
