"""A game's way of play and its rules, in a few words."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from scorekeeper.gin.game import Game
from scorekeeper.gin.rules import SETTINGS, Rules
from scorekeeper.gin.setting_kinds import Amount, OneOf
from scorekeeper.gin.ways import VARIANTS, WAYS
from scorekeeper.i18n import _, ngettext

from .money_words import stakes_in_brief


def way_title(game: Game) -> str:
    return title_of(game.way.name, game.variants)


def title_of(way_name: str, variants: Sequence[str]) -> str:
    """Two players' Oklahoma is just “Oklahoma”, and four's is “Partners, Oklahoma”."""
    titles = [VARIANTS[name] for name in variants]
    if way_name != "classic" or not titles:
        titles.insert(0, {way.name: way.title for way in WAYS}[way_name])
    return ", ".join(map(str, titles))


def goal(rules: Rules) -> str:
    target, limit = rules.target, rules.round_limit
    if target and limit and limit > 1:
        return ngettext(
            "to %(target)d or %(num)s round",
            "to %(target)d or %(num)s rounds",
            limit,
            target=target,
        )
    if limit:
        return ngettext("%(num)s round", "%(num)s rounds", limit)
    return _("to %(target)d", target=target) if target else _("running tally")


def rules_in_brief(game: Game, currency: str | None = None) -> list[str]:
    """Every setting that bears on this game's score, a few words each."""
    if currency:
        unstaked = replace(game, rules=game.rules.without_stakes())
        return [*rules_in_brief(unstaked), *stakes_in_brief(game.rules, currency)]
    return [goal(game.rules), *(str(line) for name in SETTINGS for line in game.way.brief(name))]


def describe_setting(name: str, value: object) -> str:
    """Return a phrase such as “Gin bonus: 20”."""
    setting = SETTINGS[name]
    if isinstance(setting.kind, OneOf):
        shown = str(setting.kind.labels[setting.kind.checked(name, value)])
    elif isinstance(value, bool):
        shown = _("yes") if value else _("no")
    elif isinstance(setting.kind, Amount) and value is not None:
        return _("%(setting)s: %(value)s", setting=setting.label, value=Decimal(str(value)))
    else:
        shown = _("none") if value is None else str(value)
    return _("%(setting)s: %(value)s", setting=setting.label, value=shown)
