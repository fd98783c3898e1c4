"""What a tap on a way of play, a preset or saved rules does to the form.

A choice sets only the settings that it is about. It leaves what the player has typed, and says so.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.codec.records import SavedRules
from scorekeeper.gin.refusals import RulesError
from scorekeeper.gin.rules import SETTINGS, Rules, Scoring
from scorekeeper.wording.rule_choices import (
    ALL_BUT_STAKES,
    LENGTH_SETTINGS,
    PRESET_CHOICES,
    PRESET_SETTINGS,
    WAY_AND_VARIANTS,
    WAY_CHOICES,
)

from .draft import Draft, texts_of
from .setup_form import SetupForm


class Chosen(NamedTuple):
    draft: Draft
    name: str | None = None
    """What was tapped."""
    kept: Sequence[str] = ()
    """Typed settings for which the choice has other values."""
    adjusted: Sequence[str] = ()
    """Settings that had to give way to the choice."""
    refusal: RulesError | None = None


def apply_choice(draft: Draft, saved: Mapping[str, SavedRules]) -> Chosen:
    """The button `choose` names a choice.

    The button `reset` does too, and overwrites typed figures.
    """
    name = draft.texts.get("reset", draft.texts.get("choose"))
    if name is None:
        return Chosen(draft)
    if name in saved:
        return _choose_way(draft, name, saved[name].rules, saved[name].players, set(SETTINGS))
    if choice := WAY_CHOICES.get(name):
        keeps_figures = choice.rules.scoring is draft.way_settings["scoring"]
        about = WAY_AND_VARIANTS | LENGTH_SETTINGS if keeps_figures else ALL_BUT_STAKES
        return _choose_way(draft, name, choice.rules, choice.players, about)
    if name == "tally":
        return _choose_tally(draft)
    if name in PRESET_CHOICES and takes_presets(draft):
        return _choose_preset(draft, name)
    return Chosen(draft, name)


def takes_presets(draft: Draft) -> bool:
    return draft.way_settings["scoring"] is Scoring.CLASSIC


def _choose_way(draft: Draft, name: str, rules: Rules, players: int, about: set[str]) -> Chosen:
    if draft.fixed_players:
        if any(getattr(rules, key) != value for key, value in draft.way_settings.items()):
            return Chosen(draft, name)
        players = draft.seats
    chosen = _set(draft, name, rules, about)
    draft, adjusted = chosen.draft.changed({"seats": str(players)}), []
    usual = texts_of(rules)
    while (clash := _clash(draft)) and clash.field in usual and clash.field not in adjusted:
        replacement = {clash.field: usual[clash.field]}
        draft = draft.changed(replacement, draft.untyped | replacement)
        adjusted.append(clash.field)
    kept = [setting for setting in chosen.kept if setting in draft.typed]
    return Chosen(draft, name, kept, adjusted)


def _choose_preset(draft: Draft, name: str) -> Chosen:
    return _unless_it_clashes(draft, _set(draft, name, PRESET_CHOICES[name].rules, PRESET_SETTINGS))


def _choose_tally(draft: Draft) -> Chosen:
    """Empty the limits as if the player had, so that a later choice leaves them empty."""
    return _unless_it_clashes(
        draft, Chosen(draft.changed(dict.fromkeys(LENGTH_SETTINGS, "")), "tally")
    )


def _set(draft: Draft, name: str, rules: Rules, about: set[str]) -> Chosen:
    given = {setting: text for setting, text in texts_of(rules).items() if setting in about}
    overwritten = about if "reset" in draft.texts else about & WAY_AND_VARIANTS
    typed = {setting: text for setting, text in draft.typed.items() if setting not in overwritten}
    untyped = draft.untyped | given
    kept = [setting for setting, text in typed.items() if given.get(setting, text) != text]
    return Chosen(draft.changed(untyped | typed | {"preset": rules.preset}, untyped), name, kept)


def _unless_it_clashes(before: Draft, chosen: Chosen) -> Chosen:
    clash = _clash(chosen.draft)
    return Chosen(before, chosen.name, refusal=clash) if clash else chosen


def _clash(draft: Draft) -> RulesError | None:
    try:
        SetupForm(draft).rules()
    except RulesError as error:
        return error
    return None
