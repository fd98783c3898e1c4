"""The ways of play and the presets that people choose from, on a page or in the script."""

from dataclasses import asdict
from typing import NamedTuple

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.game import Game
from scorekeeper.gin.presets import PRESETS, make_rules
from scorekeeper.gin.rules import MONEY_SETTINGS, SETTINGS, WAY_SETTINGS, Rules
from scorekeeper.gin.setting_kinds import Amount, OneOf, Setting, Switch, WholeNumber
from scorekeeper.gin.ways import VARIANTS
from scorekeeper.i18n import Message

# A choice sets only the settings that it is about.
LENGTH_SETTINGS = {"target", "round_limit"}
WAY_AND_VARIANTS = {*WAY_SETTINGS, *VARIANTS}
ALL_BUT_STAKES = {name for name in SETTINGS if not isinstance(SETTINGS[name].kind, Amount)}
PRESET_SETTINGS = {
    name
    for name in SETTINGS.keys() - WAY_AND_VARIANTS - LENGTH_SETTINGS - {*MONEY_SETTINGS}
    if SETTINGS[name].applies(Game(("", "")).way)
}


class Choice(NamedTuple):
    title: Message
    about: Message
    rules: Rules
    players: int = 2
    is_common: bool = False
    """Whether the way is offered at once. The others are behind “More ways”."""
    seating: Message | None = None
    """Who goes in which field, where that matters."""


WAY_CHOICES = {
    "classic": Choice(
        Message("Gin"),
        Message("Two players, and the first to 100 wins."),
        PRESETS["standard"],
        is_common=True,
    ),
    "oklahoma": Choice(
        Message("Oklahoma"),
        Message("The first upcard sets the knock limit. Spades double."),
        PRESETS["oklahoma"],
        is_common=True,
    ),
    "hollywood": Choice(
        Message("Hollywood"),
        Message("Three games at once, in three columns."),
        PRESETS["hollywood"],
    ),
    "three": Choice(
        Message("Three players"),
        Message("Two play at a time, and the loser sits out."),
        PRESETS["standard"],
        players=3,
        is_common=True,
    ),
    "partnership": Choice(
        Message("Partners"),
        Message("Two against two, at two tables. To 125."),
        PRESETS["partnership"],
        players=4,
        seating=Message("The first two are partners, against the last two."),
    ),
    "captains": Choice(
        Message("Captains"),
        Message("One player against two or three, who take turns."),
        PRESETS["captains"],
        players=3,
        seating=Message("The first player is captain. Leave the last empty for a game of three."),
    ),
    "penalty": Choice(
        Message("Penalty scoring"),
        Message("Two to four in every round. The losers lose points."),
        PRESETS["penalty"],
        seating=Message("Leave the last two empty for a game of two, or the last for three."),
    ),
    "melds": Choice(
        Message("Meld scoring"),
        Message("Both score: runs 10 a card, sets 5."),
        PRESETS["melds"],
    ),
}
"""The choices are by the name of the way or of the variant."""

PRESET_CHOICES = {
    "standard": Choice(
        Message("Standard"),
        Message("Gin 25, big gin 31, undercut 25, box 25, game 100."),
        PRESETS["standard"],
    ),
    "traditional": Choice(
        Message("Traditional"),
        Message("Gin 20, undercut 10, box 20, game 100. Winner deals."),
        PRESETS["traditional"],
    ),
    "simple": Choice(
        Message("Simple"),
        Message("Gin 25, undercut 25. No bonuses at the end."),
        PRESETS["simple"],
    ),
    "straight": Choice(
        Message("Straight"), Message("No knocking: only gin ends a round."), PRESETS["straight"]
    ),
    "tally": Choice(
        Message("Running tally"),
        Message("No target: the score goes on for as long as you like."),
        make_rules({"target": None}),
    ),
}


def declarations_for_script() -> Json:
    """What static/play/gin/settings.js reads. The texts are English, and it translates them."""
    defaults = asdict(Rules())

    def changes(rules: Rules) -> Json:
        return {name: value for name, value in asdict(rules).items() if value != defaults[name]}

    def offer(choice: Choice) -> Json:
        return {
            "title": choice.title.text,
            "about": choice.about.text,
            "seating": choice.seating and choice.seating.text,
            "players": choice.players,
            "rules": changes(choice.rules),
        }

    return {
        "defaults": defaults,
        "settings": {name: _declaration(name, setting) for name, setting in SETTINGS.items()},
        "presets": {name: changes(rules) for name, rules in PRESETS.items()},
        "wayOffers": {name: offer(choice) for name, choice in WAY_CHOICES.items()},
        "presetOffers": {name: offer(choice) for name, choice in PRESET_CHOICES.items()},
    }


def _declaration(name: str, setting: Setting) -> Json:
    """`brief` has the words for each value that has its own, and under `other` for the rest."""
    declared: Json = {
        "label": setting.label.text,
        "hint": setting.hint and setting.hint.text,
        "needs": [need.__name__.lstrip("_") for need in setting.needs],
        "part": _part_of(name),
    }
    samples: Json = {}
    match setting.kind:
        case WholeNumber() as kind:
            declared |= {"kind": "number", **asdict(kind)}
            samples = {"0": 0, "other": 1}
        case Switch():
            declared |= {"kind": "switch"}
            samples = {"true": True, "false": False}
        case OneOf(labels):
            declared |= {"kind": "list", "options": {key: labels[key].text for key in labels}}
            samples = {option: option for option in labels}
        case Amount():
            declared |= {"kind": "amount", "hint": None}
    briefs = {key: setting.brief(value) for key, value in samples.items()}
    return declared | {"brief": {key: brief and brief.text for key, brief in briefs.items()}}


def _part_of(name: str) -> str:
    parts = {
        "way": {*WAY_SETTINGS},
        "variant": {*VARIANTS},
        "length": LENGTH_SETTINGS,
        "preset": PRESET_SETTINGS,
        "money": {*MONEY_SETTINGS},
    }
    return next((part for part, names in parts.items() if name in names), "other")
