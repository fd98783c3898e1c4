import json

import pytest

from scorekeeper.gin.presets import PRESETS, make_rules
from scorekeeper.gin.refusals import RulesError
from scorekeeper.gin.rules import Shutout

STANDARD = {
    "scoring": "classic",
    "target": 100,
    "round_limit": None,
    "knock_limit": 10,
    "knock_bonus": 0,
    "gin_bonus": 25,
    "big_gin_bonus": 31,
    "undercut_bonus": 25,
    "tie_undercuts": True,
    "box_bonus": 25,
    "game_bonus": 100,
    "shutout": "double_points",
    "next_dealer": "alternate",
    "stake": None,
    "oklahoma": False,
    "ace_gin_only": True,
    "spades_double": True,
    "hollywood": False,
    "gin_boxes": 0,
    "undercut_boxes": 0,
    "spades_double_boxes": False,
    "third_column_double": False,
    "captain": False,
    "game_stake": None,
}
SIMPLE = {"big_gin_bonus": None, "box_bonus": 0, "game_bonus": 0, "shutout": "none"}
DIFFERENCES = {
    "standard": {},
    "traditional": {
        "gin_bonus": 20,
        "big_gin_bonus": None,
        "undercut_bonus": 10,
        "box_bonus": 20,
        "shutout": "double_game_bonus",
        "next_dealer": "winner",
    },
    "simple": SIMPLE,
    "penalty": SIMPLE | {"scoring": "penalty", "knock_bonus": 10, "undercut_bonus": 20},
    "melds": SIMPLE | {"scoring": "melds", "gin_bonus": 20, "undercut_bonus": 0},
    "oklahoma": {"oklahoma": True, "target": 150},
    "straight": {"knock_limit": 0},
    "hollywood": {"hollywood": True},
    "partnership": {"target": 125},
    "captains": {"captain": True},
}


@pytest.mark.parametrize("preset", PRESETS | DIFFERENCES)
def test_a_preset_has_its_documented_settings_and_reads_back_from_json(preset):
    rules = make_rules({"preset": preset})
    assert rules.settings() == {"preset": preset} | STANDARD | DIFFERENCES[preset]
    assert make_rules(json.loads(json.dumps(rules.settings()))) == rules


def test_the_default_preset_is_standard():
    assert make_rules({}) == PRESETS["standard"]


def test_a_setting_overrides_its_preset():
    rules = make_rules({"preset": "traditional", "target": None, "shutout": "none"})
    assert (rules.target, rules.gin_bonus) == (None, 20)
    assert rules.shutout is Shutout.NONE


def test_a_stake_is_kept_as_written_and_a_stake_of_nothing_is_none():
    assert [make_rules({"stake": text}).stake for text in ("0.10", "0.00")] == ["0.10", None]


@pytest.mark.parametrize(
    ("name", "value", "wanted"),
    [
        ("knock_limit", 11, "a whole number from 0 to 10"),
        ("target", 0, "a whole number from 1 to 1,000,000"),
        ("gin_bonus", -1, "a whole number"),
        ("gin_bonus", None, "a whole number"),
        ("gin_bonus", True, "a whole number"),
        ("gin_bonus", "25", "a whole number"),
        ("gin_bonus", 2.5, "a whole number"),
        ("next_dealer", "oldest", "one of alternate, winner, loser"),
        ("scoring", ["classic"], "one of classic, penalty, melds"),
        ("oklahoma", 1, "true or false"),
        ("stake", 0.05, "a decimal number in quotes"),
        ("stake", "-1", "a decimal number"),
        ("stake", "NaN", "a decimal number"),
    ],
)
def test_a_wrong_value_is_refused_with_what_is_wanted(name, value, wanted):
    with pytest.raises(RulesError, match=f"The setting {name} must be {wanted}") as refusal:
        make_rules({name: value})
    assert refusal.value.field == name


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"preset": "texas"}, "no preset “texas”. Choose from standard, traditional"),
        ({"preset": []}, "no preset"),
        ({"gin_bonsu": 20}, "no setting “gin_bonsu”"),
        ({"preset": "melds", "oklahoma": True}, "Oklahoma does not combine with meld scoring"),
        ({"preset": "straight", "oklahoma": True}, "a knock limit of 0"),
        ({"preset": "penalty", "hollywood": True}, "Hollywood needs classic scoring"),
        ({"preset": "hollywood", "target": None}, "Hollywood needs a target"),
        ({"preset": "hollywood", "round_limit": 9}, "Hollywood cannot have a round limit"),
    ],
)
def test_unknown_or_clashing_settings_are_refused(settings, message):
    with pytest.raises(RulesError, match=message):
        make_rules(settings)
