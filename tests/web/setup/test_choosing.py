"""Tapping a way of play or a preset, and which settings the form then shows."""

from dataclasses import replace
from random import Random

import pytest

from scorekeeper.gin.presets import PRESETS
from scorekeeper.wording.rule_choices import PRESET_CHOICES, WAY_CHOICES
from tests.support.stored_games import game_from

NAMES = {
    "player_0": "Margaret",
    "player_1": "Jonathan",
    "player_2": "Christopher",
    "player_3": "Christine",
}


def choose(phone, name, **typed):
    return phone.press("Start game", {"choose": name, **typed})


def start(phone, **typed):
    return game_from(phone, "Start game", NAMES | typed)


def shown_settings(page):
    return {
        control.attrs["name"]
        for part in page.root.all("div")
        if {"setting", "idle"} & set(part.attrs.get("class", "").split()) == {"setting"}
        for control in part.all()
        if "name" in control.attrs
    }


@pytest.mark.parametrize("way", WAY_CHOICES)
def test_each_way_starts_with_its_own_rules(visitor, way):
    choose(visitor, way)
    assert start(visitor).rules == WAY_CHOICES[way].rules


def test_a_way_keeps_typed_figures_and_offers_the_usual_ones(visitor):
    page = choose(visitor, "oklahoma", target="250", gin_bonus="30")
    assert "What you entered was kept. Play to: 250." in page.text
    assert (page.value("target"), page.value("gin_bonus")) == ("250", "30")
    visitor.press("Use the usual figures")
    assert start(visitor).rules == replace(PRESETS["oklahoma"], gin_bonus=30)


def test_typed_figures_outlast_any_run_of_choices(visitor):
    random = Random(13)
    choose(visitor, "", gin_bonus="33", target="222", stake="0.05", player_0="Margaret")
    for _ in range(40):
        page = choose(visitor, random.choice([*WAY_CHOICES, *PRESET_CHOICES.keys() - {"tally"}]))
        values = [page.value(name) for name in ("gin_bonus", "target", "stake", "player_0")]
        assert values == ["33", "222", "0.05", "Margaret"]
        assert not list(page.root.all(role="alert"))


def test_a_way_keeps_the_preset_and_a_preset_keeps_the_way(visitor):
    for name in ("simple", "oklahoma", "traditional", "hollywood"):
        choose(visitor, name)
    game = start(visitor)
    assert game.rules == replace(PRESETS["traditional"], preset="hollywood", hollywood=True)


def test_a_preset_replaces_the_figures_of_the_last_game(visitor):
    start(visitor, gin_bonus="30")
    visitor.open(f"{visitor.home}new")
    assert choose(visitor, "standard").value("gin_bonus") == "25"


def test_straight_is_refused_in_oklahoma(visitor):
    choose(visitor, "oklahoma")
    assert "Nothing has changed. Oklahoma does not combine" in choose(visitor, "straight").text
    assert start(visitor).rules == PRESETS["oklahoma"]


def test_a_way_names_the_setting_that_had_to_give_way(visitor):
    choose(visitor, "straight")
    assert "needed a change. Knock limit: 10." in choose(visitor, "oklahoma").text
    page = choose(visitor, "hollywood", round_limit="5")
    assert "needed a change. Number of rounds: none." in page.text
    assert start(visitor).rules == PRESETS["hollywood"]


def test_a_running_tally_stays_one_under_another_way_or_preset(visitor):
    for name in ("tally", "three", "traditional"):
        choose(visitor, name)
    game = start(visitor)
    assert (game.way.name, game.rules.target, game.rules.gin_bonus) == ("three", None, 20)


@pytest.mark.parametrize(
    ("choice", "shown", "hidden"),
    [
        ("classic", {"knock_limit", "gin_boxes"}, {"ace_gin_only", "third_column_double"}),
        ("oklahoma", {"ace_gin_only", "spades_double_boxes"}, {"knock_limit"}),
        ("hollywood", {"third_column_double"}, {"round_limit"}),
        ("straight", {"gin_bonus"}, {"undercut_bonus", "tie_undercuts", "undercut_boxes"}),
        ("tally", {"stake"}, {"box_bonus", "game_bonus", "shutout", "game_stake", "gin_boxes"}),
        ("three", {"oklahoma"}, {"hollywood", "shutout", "next_dealer"}),
        ("captains", {"hollywood", "shutout", "next_dealer"}, {"captain"}),
        ("penalty", {"knock_bonus"}, {"gin_boxes"}),
    ],
)
def test_only_the_settings_that_apply_are_shown(visitor, choice, shown, hidden):
    assert shown_settings(choose(visitor, choice)) & (shown | hidden) == shown


def test_a_hidden_setting_shows_when_it_is_at_fault(visitor):
    page = visitor.press("Start game", NAMES | {"hollywood": "y", "round_limit": "5"})
    assert "Hollywood cannot have a round limit." in page.error_at("round_limit")
    assert "round_limit" in shown_settings(page)


@pytest.mark.parametrize(("last", "sides"), [("", 2), ("Christine", 3)])
def test_captains_takes_three_or_four(visitor, last, sides):
    choose(visitor, "captains")
    way = start(visitor, player_3=last).way
    assert (way.name, len(way.sides[1])) == ("captains", sides)


def test_house_rules_cannot_change_the_way_of_play(visitor):
    choose(visitor, "captains")
    start(visitor)
    visitor.open(f"{visitor.game}/house-rules")
    visitor.press("Save house rules", {"choose": "partnership"})
    visitor.press("Traditional")
    game = game_from(visitor, "Save house rules", {"captain": "", "scoring": "penalty"})
    assert (game.way.name, game.rules.gin_bonus) == ("captains", 20)
