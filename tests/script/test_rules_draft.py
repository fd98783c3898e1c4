"""What taps and typing do to the rules that are being chosen."""

from random import Random

import pytest

from scorekeeper.gin.game import Game
from scorekeeper.gin.presets import PRESETS, make_rules
from scorekeeper.gin.refusals import RulesError
from scorekeeper.gin.ways import VARIANTS
from scorekeeper.wording.rule_choices import PRESET_CHOICES, WAY_CHOICES
from tests.support.node import run_script

# A step is the name of a way, a variant or a preset, a target, or a setting with its text.
AFTER_STEPS = """(steps) => {
  const draft = new RulesDraft({ rules: DECLARED.defaults, players: 2 }, { currency: null });
  for (const step of steps) {
    if (Array.isArray(step)) draft.type(...step);
    else if (typeof step !== "string") draft.chooseTarget(step);
    else if (step === "usual") draft.overwrite(draft.kept.rules, draft.kept.names);
    else if (settingsIn("variant").includes(step)) draft.toggleVariant(step);
    else if (step in DECLARED.wayOffers) draft.chooseWay(DECLARED.wayOffers[step]);
    else draft.choosePreset(DECLARED.presetOffers[step]);
  }
  const { rules, players, currency, kept, faults } = draft;
  return { rules, players, currency, faults, kept: kept?.names, clash: draft.clash()?.text };
}"""


def after_each(runs):
    return run_script("play/rules_form/rules_draft.js", AFTER_STEPS, runs)


def after(*steps):
    return after_each([steps])[0]


def test_each_way_and_preset_gives_its_own_rules():
    choices = WAY_CHOICES | PRESET_CHOICES
    for choice, found in zip(
        choices.values(), after_each([[name] for name in choices]), strict=True
    ):
        assert found["rules"] | {"preset": ""} == choice.rules.settings() | {"preset": ""}
        assert found["players"] == choice.players


def test_the_variants_combine_and_keep_the_target():
    rules = after("oklahoma", "hollywood")["rules"]
    assert (rules["oklahoma"], rules["hollywood"], rules["target"]) == (True, True, 150)


@pytest.mark.parametrize(
    ("steps", "target"),
    [
        (["oklahoma", "oklahoma"], 100),
        (["partnership", "classic"], 100),
        ([100, "oklahoma"], 100),
        ([["target", "50"], "partnership", "oklahoma", "simple"], 50),
        ([None, "penalty"], None),
    ],
)
def test_the_target_goes_with_the_way_until_one_is_chosen(steps, target):
    assert after(*steps)["rules"]["target"] == target


def test_a_preset_keeps_typed_figures_and_offers_the_usual_ones():
    steps = [["gin_bonus", "30"], ["stake", "$0.25"], "traditional"]
    kept, usual = after_each([steps, [*steps, "usual"]])
    assert (kept["rules"]["gin_bonus"], kept["rules"]["box_bonus"], kept["kept"]) == (
        30,
        20,
        ["gin_bonus"],
    )
    assert (usual["rules"], usual["currency"]) == (
        PRESETS["traditional"].settings() | {"stake": "0.25"},
        "USD",
    )


def test_a_figure_that_is_no_value_is_a_fault_of_its_field():
    faults = after(["knock_limit", "11"], ["gin_bonus", ""], ["stake", "a lot"])["faults"]
    assert list(faults) == ["knock_limit", "gin_bonus", "stake"]
    assert "from 0 to 10" in faults["knock_limit"]


def test_after_any_taps_the_form_finds_a_clash_just_when_the_server_does():
    random = Random(1)
    steps = [*WAY_CHOICES, *VARIANTS, *PRESET_CHOICES, None, 250, ["round_limit", "5"]]
    runs = [[["gin_bonus", "33"], *random.choices(steps, k=5)] for _ in range(500)]
    clashes = 0
    for run, found in zip(runs, after_each(runs), strict=True):
        assert found["rules"]["gin_bonus"] == 33
        try:
            assert Game(("",) * found["players"], make_rules(found["rules"])).way
        except RulesError:
            clashes += 1
            assert "clash" in found, run
        else:
            assert "clash" not in found, run
    assert 50 < clashes < 450
