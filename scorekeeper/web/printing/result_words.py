"""How a printed game came out, and how its players stand over all of their games."""

from collections.abc import Sequence

from scorekeeper.gin.sheet import Sheet
from scorekeeper.gin.ways import Way
from scorekeeper.i18n import _, ngettext, pgettext
from scorekeeper.wording.tally_words import describe_level_series


def describe_result(sheet: Sheet) -> str:
    way, winner = sheet.game.way, sheet.standing.winner
    if winner is None:
        return _("Running tally.") if way.rules.is_running_tally else _("Not finished.")
    name, is_one_player = way.side_names[winner], len(way.sides[winner]) == 1
    if sheet.unknown_sides:
        return _("Won by %(name)s.", name=name)
    totals = sheet.standing.columns[0].totals
    if len(totals) > 2:
        return _("%(name)s won with %(points)s.", name=name, points=totals[winner])
    if way.layout.columns > 1 and sheet.finals:
        values = {"name": name, "won": sheet.finals[winner], "lost": sheet.finals[1 - winner]}
        if len(set(sheet.finals)) == 1:
            return describe_level_series(sheet)
        if is_one_player:
            return _("%(name)s won the three games, %(won)s to %(lost)s.", **values)
        return pgettext("partners", "%(name)s won the three games, %(won)s to %(lost)s.", **values)
    values = {"name": name, "won": totals[winner], "lost": totals[1 - winner]}
    if is_one_player:
        return _("%(name)s won, %(won)s to %(lost)s.", **values)
    return pgettext("partners", "%(name)s won, %(won)s to %(lost)s.", **values)


def describe_series(way: Way, wins: Sequence[int]) -> list[str]:
    """Nothing until two sides have played more than once."""
    if len(wins) != 2 or sum(wins) < 2:
        return []
    most, fewest = max(wins), min(wins)
    if most == fewest:
        return [ngettext("Each has won %(num)s game.", "Each has won %(num)s games.", most)]
    leader = wins.index(most)
    if len(way.sides[leader]) == 1:
        leads = ngettext(
            "%(name)s leads %(num)s game to %(other)s.",
            "%(name)s leads %(num)s games to %(other)s.",
            most,
            name=way.side_names[leader],
            other=fewest,
        )
    else:
        leads = ngettext(
            "%(names)s lead %(num)s game to %(other)s.",
            "%(names)s lead %(num)s games to %(other)s.",
            most,
            names=way.side_names[leader],
            other=fewest,
        )
    return [leads]
