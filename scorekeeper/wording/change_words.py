"""A change to a game, from its old and new values."""

from typing import Any, NamedTuple

from scorekeeper.codec.round_json import RoundJson
from scorekeeper.codec.shapes import Json
from scorekeeper.gin.evenings import evening_of_round
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.rounds import Round, at_tables
from scorekeeper.gin.rules import SETTINGS
from scorekeeper.i18n import _

from .figures import describe_day
from .round_words import describe_deal, describe_round
from .rule_words import describe_setting


class ChangeWords(NamedTuple):
    what: str
    old: str
    new: str


def describe_change(
    old: Json, new: Json, number: int | None, players: tuple[str, ...]
) -> ChangeWords:
    codec = RoundJson(players, by_seat=True)
    if "round" in new:
        before, after = (
            describe_round(codec.read(data), players) if data else ""
            for data in (old["round"], new["round"])
        )
        if before and before == after:
            # Only the round's evening differs, or the cards that are kept with it.
            before, after = (_with_evening(before, codec.read(v["round"])) for v in (old, new))
        if before and after:
            return ChangeWords(_("Round %(number)d changed", number=number), before, after)
        if after:
            return ChangeWords(_("Round %(number)d entered", number=number), before, after)
        return ChangeWords(_("Round %(number)d removed", number=number), before, after)
    old_values, new_values = _flattened(old), _flattened(new)
    names = [name for name in new_values if old_values[name] != new_values[name]]
    before, after = (
        ", ".join(_describe_value(name, values[name], players) for name in names)
        for values in (old_values, new_values)
    )
    if "deal" in names:
        return ChangeWords(_("Round in play changed"), before, after)
    return ChangeWords(
        _("House rules changed") if "rules" in new else _("Game changed"), before, after
    )


def _with_evening(words: str, round_: Round) -> str:
    return f"{words} ({describe_day(evening_of_round(round_))})"


def describe_undo(old: Json, new: Json, number: int | None, players: tuple[str, ...]) -> str:
    """What an undo took back. Its old values are what had been entered."""
    codec = RoundJson(players, by_seat=True)
    _what, entered, restored = describe_change(old, new, number, players)
    if "round" not in new:
        if lost := _table_lost(old.get("deal", {}), new.get("deal", {})):
            entered = describe_round(codec.read(lost), players)
        return _("Took back: %(change)s.", change=entered)
    if not entered:
        return _("Put back round %(number)d: %(round)s.", number=number, round=restored)
    if restored:
        return _(
            "Took back the change to round %(number)d. It is again: %(round)s.",
            number=number,
            round=restored,
        )
    if waiting := new.get("deal", {}).get("finished"):
        for table, play in enumerate(at_tables(codec.read(old["round"]))):
            if str(table) not in waiting:
                return _("Took back: %(change)s.", change=describe_round(play, players))
    return _("Took back round %(number)d: %(round)s.", number=number, round=entered)


def describe_redo(old: Json, new: Json, number: int | None, players: tuple[str, ...]) -> str:
    what, _before, after = describe_change(old, new, number, players)
    if after:
        return _("Redone. %(what)s: %(change)s.", what=what, change=after)
    return _("Redone. %(what)s.", what=what)


def _table_lost(old_deal: Json, new_deal: Json) -> Json | None:
    kept = new_deal.get("finished", {})
    lost = [play for table, play in old_deal.get("finished", {}).items() if table not in kept]
    return lost[0] if lost else None


def _flattened(values: Json) -> Json:
    """Return the values with each setting of the rules as a value of its own."""
    flat = {name: value for name, value in values.items() if name != "rules"}
    if "rules" in values:
        rules = make_rules(values["rules"])
        flat |= {name: getattr(rules, name) for name in SETTINGS}
    return flat


def _describe_value(name: str, value: Any, players: tuple[str, ...]) -> str:
    match name:
        case "deal":
            return describe_deal(RoundJson(players, by_seat=True).read_deal(value), players)
        case "date":
            return describe_day(value)
        case "note":
            return _("note “%(note)s”", note=value) if value else _("no note")
        case "abandoned":
            return _("abandoned") if value else _("in play")
        case "first_dealer":
            return _("%(name)s deals first", name=players[value])
        case "opening":
            totals = ", ".join(
                _("%(name)s %(points)s", name=players[int(seat)], points=total)
                for seat, total in value.items()
            )
            return (
                _("opening totals %(totals)s", totals=totals) if totals else _("no opening totals")
            )
    return describe_setting(name, value)
