"""The ways of play and the presets that people choose from, and what the script is told of them."""

from dataclasses import asdict
from typing import NamedTuple

from scorekeeper.codec.shapes import Json
from scorekeeper.gin.presets import PRESETS
from scorekeeper.gin.rules import SETTINGS, WAY_SETTINGS, Rules
from scorekeeper.gin.setting_kinds import Amount, OneOf, Setting, Switch, WholeNumber
from scorekeeper.gin.ways import VARIANTS
from scorekeeper.i18n import Message

from .currency_signs import HUNDREDTHS, SIGNS, VAGUE_SIGNS


class Choice(NamedTuple):
    title: Message
    about: Message
    rules: Rules
    players: int = 2
    short: Message | None = None
    """The label of a way that is offered at once. The others are behind “Other…”."""
    seating: Message | None = None
    """Who goes in which field, where that matters."""


WAY_CHOICES = {
    "classic": Choice(
        Message("Gin"),
        Message("Two players, and the first to 100 wins."),
        PRESETS["standard"],
        short=Message("Two"),
    ),
    "oklahoma": Choice(
        Message("Oklahoma"),
        Message("The upcard sets the knock limit."),
        PRESETS["oklahoma"],
    ),
    "hollywood": Choice(
        Message("Hollywood"),
        Message("Three games at once."),
        PRESETS["hollywood"],
    ),
    "three": Choice(
        Message("Three players"),
        Message("Two play at a time, and the loser sits out."),
        PRESETS["standard"],
        players=3,
        short=Message("Three"),
    ),
    "partnership": Choice(
        Message("Partners"),
        Message("Two against two, at two tables. To 125."),
        PRESETS["partnership"],
        players=4,
        short=Message("Partners"),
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
            "short": choice.short and choice.short.text,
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
        "money": {"signs": SIGNS, "vague": sorted(VAGUE_SIGNS), "hundredths": sorted(HUNDREDTHS)},
    }


def _declaration(name: str, setting: Setting) -> Json:
    """`brief` has the words for each value that has its own, and under `other` for the rest."""
    declared: Json = {
        "label": setting.label.text,
        "hint": setting.hint and setting.hint.text,
        "needs": setting.needs,
        "part": _part_of(name),
        "inPresets": len({getattr(preset.rules, name) for preset in PRESET_CHOICES.values()}) > 1
        or name.endswith("_bonus"),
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
            declared |= {"kind": "amount"}
    briefs = {key: setting.brief(value) for key, value in samples.items()}
    return declared | {"brief": {key: brief and brief.text for key, brief in briefs.items()}}


def _part_of(name: str) -> str:
    parts = {
        "way": name in WAY_SETTINGS,
        "variant": name in VARIANTS,
        "length": name in ("target", "round_limit"),
        "bonuses": name.endswith(("_bonus", "_boxes")),
        "stakes": isinstance(SETTINGS[name].kind, Amount),
    }
    return next((part for part, holds in parts.items() if holds), "more")
