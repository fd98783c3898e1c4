"""Games as the home page: the standing, what is in play, and each evening with who took it."""

import datetime
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.gin.names import name_order
from scorekeeper.i18n import _
from scorekeeper.store.games.lineups import write_lineup
from scorekeeper.store.games.listing import Dates, ListedEvening, ListedGame
from scorekeeper.store.players import Player
from scorekeeper.store.statistics.player_totals import ranking
from scorekeeper.store.statistics.rivalries import wins_by_side
from scorekeeper.store.statistics.selection import select_results
from scorekeeper.web.common.language import long_date
from scorekeeper.web.common.standing import Standing
from scorekeeper.wording.dates import describe_day
from scorekeeper.wording.figures import totals_of

from .list_presenter import GameCard, present_game

_MOST_NAMED = 4


class Evening(NamedTuple):
    title: str
    date: str
    standing: Standing | None
    games: list[GameCard]


class InPlay(NamedTuple):
    uid: str
    title: str
    totals: str


def group_standing(
    connection: Connection, group_id: int, players: Sequence[Player]
) -> Standing | None:
    """A couple's, with their earlier record, or those with the most wins. None before any score."""
    names = {player.id: player.name for player in sorted(players)}
    ranked = ranking(select_results(connection, group_id, Dates()), names)
    wins = {player.player_id: player.won for player in ranked}
    if len(names) == 2:
        by_side = wins_by_side(
            connection, group_id, write_lineup([[id_] for id_ in names]), Dates()
        )
        wins = {id_: by_side[(id_,)] for id_ in names}
    points = {player.player_id: player.points for player in ranked}
    figures = wins if any(wins.values()) else points
    shown = list(names) if len(names) == 2 else sorted(figures, key=lambda id_: -figures[id_])
    shown = shown[:_MOST_NAMED]
    amounts = [figures.get(id_, 0) for id_ in shown]
    return (
        Standing([names[id_] for id_ in shown], amounts, figures is points)
        if any(amounts)
        else None
    )


def present_in_play(game: ListedGame) -> InPlay:
    title = _("In play, round %(number)s", number=(game.rounds or 0) + 1)
    sides = zip(game.sides, map(totals_of, game.totals), strict=True)
    totals = ", ".join(_("%(name)s %(points)s", name=name, points=total) for name, total in sides)
    return InPlay(game.uid, title, totals)


def present_evening(
    evening: ListedEvening, couple: Sequence[str], tonight: datetime.date
) -> Evening:
    date = evening.games[0].date
    title = _("Tonight") if date == tonight.isoformat() else long_date(date) or _("No date")
    standing = _who_took(evening.games, couple) if evening.is_whole else None
    return Evening(
        title, describe_day(date), standing, [present_game(g, couple) for g in evening.games]
    )


def _who_took(games: list[ListedGame], couple: Sequence[str]) -> Standing | None:
    """By side if the same sides met all evening, and otherwise by player."""
    lineups = {frozenset(map(frozenset, game.players)) for game in games}
    wins, points = Counter[str](), Counter[str]()
    for game in games:
        for side, players in enumerate(game.players):
            for name in (
                [" & ".join(sorted(players, key=name_order))] if len(lineups) == 1 else players
            ):
                wins[name] += side == game.winner
                points[name] += game.totals[side][0] if game.is_tally else 0
    figures = wins if any(wins.values()) else points
    if not any(figures.values()):
        return None
    names = list(couple) or sorted(figures, key=lambda name: (-figures[name], name_order(name)))
    names = names[:_MOST_NAMED]
    return Standing(names, [figures[name] for name in names], figures is points)
