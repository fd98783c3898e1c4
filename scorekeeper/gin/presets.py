"""The presets, and making rules from one with any settings on top."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from scorekeeper.i18n import Message

from .refusals import RulesError, quoted
from .rules import SETTINGS, NextDealer, Rules, Scoring, Shutout
from .ways import check_rules

_SIMPLE = Rules("simple", big_gin_bonus=None, box_bonus=0, game_bonus=0, shutout=Shutout.NONE)
PRESETS = {
    rules.preset: rules
    for rules in (
        Rules(),
        Rules(
            "traditional",
            gin_bonus=20,
            big_gin_bonus=None,
            undercut_bonus=10,
            box_bonus=20,
            shutout=Shutout.DOUBLE_GAME_BONUS,
            next_dealer=NextDealer.WINNER,
        ),
        _SIMPLE,
        Rules("straight", knock_limit=0),
        Rules("oklahoma", oklahoma=True, target=150),
        Rules("hollywood", hollywood=True),
        Rules("partnership", target=125),
        replace(
            _SIMPLE, preset="penalty", scoring=Scoring.PENALTY, knock_bonus=10, undercut_bonus=20
        ),
        replace(_SIMPLE, preset="melds", scoring=Scoring.MELDS, gin_bonus=20, undercut_bonus=0),
        Rules("captains", captain=True),
    )
}


def make_rules(settings: Mapping[str, object]) -> Rules:
    """The named preset, overridden by any other settings given."""
    preset = settings.get("preset", "standard")
    if not isinstance(preset, str) or preset not in PRESETS:
        message = Message(
            "There is no preset %(given)s. Choose from %(presets)s.",
            given=quoted(preset),
            presets=", ".join(PRESETS),
        )
        raise RulesError(message, "preset")
    changes = {name: _checked(name, value) for name, value in settings.items() if name != "preset"}
    rules = replace(PRESETS[preset], **changes)
    check_rules(rules)
    if rules.preset == "captains" and not rules.captain:
        # With `captain` off, it is no longer a game of captains.
        return replace(rules, preset="standard")
    return rules


def _checked(name: str, value: object) -> Any:
    if name not in SETTINGS:
        raise RulesError(Message("There is no setting %(given)s.", given=quoted(name)), name)
    return SETTINGS[name].kind.checked(name, value)
