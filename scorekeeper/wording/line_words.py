"""A scored round as a line of the sheet: who did what, and the figures behind its points."""

from scorekeeper.gin.rounds import Melds, Result, at_tables, is_correction
from scorekeeper.gin.sheet import Line
from scorekeeper.gin.ways import Showdown, Way
from scorekeeper.i18n import _, ngettext

from .round_words import describe_round, describe_upcard


def line_headline(line: Line, way: Way) -> str:
    """Return a headline such as “Margaret knocked”.

    A round at two tables goes to a side, on the net.
    """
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
    """Return the figures behind the points, such as “6 against 23”."""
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
            return _("%(name)s undercut", name=name)
        case Result.BIG_GIN:
            return _("%(name)s went big gin", name=name)
    return _("%(name)s went gin", name=name)


def _figures(showdown: Showdown, way: Way) -> list[str]:
    play = showdown.play
    losers = sorted(play.deadwood.keys() - set(showdown.winners))
    if len(way.seats) == 2:
        others = str(play.deadwood[losers[0]])
    else:
        others = ", ".join(
            _("%(name)s's %(count)d", name=way.players[seat], count=play.deadwood[seat])
            for seat in losers
        )
    if play.deadwood[play.by]:
        count = play.deadwood[showdown.winners[0]]
        parts = [_("%(count)d against %(others)s", count=count, others=others)]
    else:
        parts = [_("against %(others)s", others=others)]
    if showdown.bonus:
        parts.append(_("bonus %(bonus)d", bonus=showdown.bonus))
    if play.upcard and way.doubles(play):
        parts.append(_("doubled by %(card)s", card=describe_upcard(play.upcard)))
    elif play.upcard and way.uses_upcard:
        parts.append(_("upcard %(card)s", card=describe_upcard(play.upcard)))
    return parts
