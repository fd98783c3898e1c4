"""A scored round as a line of the sheet: who did what, and the figures behind its points."""

from scorekeeper.gin.rounds import Melds, Result, at_tables, is_correction
from scorekeeper.gin.sheet import Line
from scorekeeper.gin.ways import Showdown, Way
from scorekeeper.i18n import _, ngettext

from .round_words import describe_round, describe_upcard


def line_headline(line: Line, way: Way) -> str:
    """Return “Margaret knocked”, or for a round at two tables, “Round to Ann & Bob”."""
    score = line.score
    if score.result is Result.UNCOUNTED:
        return _("After the end, not counted")
    if len(score.showdowns) == 1:
        return who_did_what(line, way)
    if is_correction(line.round):
        return _("Correction")
    if not score.winners:
        return _("Points") if score.result is Result.POINTS else _("No winner")
    return _("Round to %(name)s", name=way.side_names[score.winners[0]])


def who_did_what(line: Line, way: Way) -> str:
    """Say who went out at each table. The text is empty if nobody did."""
    return "; ".join(_who_did_what(showdown, way) for showdown in line.score.showdowns)


def line_detail(line: Line, way: Way) -> str:
    """Return the figures behind the points, such as “23 − 6”."""
    score = line.score
    if score.result is Result.UNCOUNTED or isinstance(line.round, Melds):
        return describe_round(line.round, way.players)
    parts = [", ".join(_figures(showdown, way)) for showdown in score.showdowns]
    if len(score.showdowns) > 1:
        tables = zip(score.showdowns, parts, strict=True)
        parts = [score.net, *(f"{_who_did_what(s, way)}, {figures}" for s, figures in tables)]
    if len(way.sides) > 2 and score.showdowns:
        resting = set(way.seats) - score.showdowns[0].play.deadwood.keys()
        parts += [_("%(name)s sat out", name=way.players[seat]) for seat in resting]
    if score.extra_boxes and way.rules.box_bonus and not way.rules.is_running_tally:
        parts.append(ngettext("%(num)d extra box", "%(num)d extra boxes", score.extra_boxes))
    if any(play.cards for play in at_tables(line.round)):
        parts.append(_("with cards"))
    return "; ".join(parts)


def _who_did_what(showdown: Showdown, way: Way) -> str:
    name = way.name_of(showdown.winners)
    match showdown.result:
        case Result.KNOCK:
            return _("%(name)s knocked", name=name)
        case Result.UNDERCUT:
            return _("%(name)s undercut %(other)s", name=name, other=way.players[showdown.play.by])
        case Result.BIG_GIN:
            return _("%(name)s went big gin", name=name)
    return _("%(name)s went gin", name=name)


def line_sum(line: Line, way: Way) -> str:
    """Return only the arithmetic, for a pad that has the counts in columns."""
    showdowns = line.score.showdowns
    if len(showdowns) != 1 or way.ends_below_zero:
        return line.score.net if showdowns else ""
    return _sum(showdowns[0], way)


def _figures(showdown: Showdown, way: Way) -> list[str]:
    play, losers = showdown.play, _losers(showdown)
    if way.ends_below_zero:
        parts = [_bonus(showdown), *(_loss(showdown, seat, way) for seat in losers)]
        parts += [_("all × 2 for ♠")] if way.doubles(play) else []
    elif len(way.seats) > 2 and showdown.result is not Result.UNDERCUT:
        parts = [
            _("%(sum)s against %(name)s", sum=_sum(showdown, way), name=way.players[losers[0]])
        ]
    else:
        parts = [_sum(showdown, way)]
    if play.upcard and way.uses_upcard:
        parts.append(_("upcard %(card)s", card=describe_upcard(play.upcard)))
    return [part for part in parts if part]


def _sum(showdown: Showdown, way: Way) -> str:
    play = showdown.play
    higher, lower = play.deadwood[_losers(showdown)[0]], play.deadwood[showdown.winners[0]]
    difference = f"{higher} − {lower}" if play.deadwood[play.by] else str(higher)
    total = " + ".join(filter(None, [difference, _bonus(showdown)]))
    return _("(%(arithmetic)s) × 2 for ♠", arithmetic=total) if way.doubles(play) else total


def _bonus(showdown: Showdown) -> str:
    return _("%(bonus)d bonus", bonus=showdown.bonus) if showdown.bonus else ""


def _loss(showdown: Showdown, seat: int, way: Way) -> str:
    counts = showdown.play.deadwood
    difference = f"{counts[seat]} − {counts[showdown.winners[0]]}"
    arithmetic = difference if counts[showdown.play.by] else f"2 × {counts[seat]}"
    return _("%(name)s loses %(arithmetic)s", name=way.players[seat], arithmetic=arithmetic)


def _losers(showdown: Showdown) -> list[int]:
    return sorted(showdown.play.deadwood.keys() - set(showdown.winners))
