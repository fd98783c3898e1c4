"""Games as the list and the bin show them, and the filter in a few words."""

import datetime
import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.gin.names import name_order
from scorekeeper.i18n import _, ngettext
from scorekeeper.store.database.connection import BIN_DAYS, DAY
from scorekeeper.store.games.listing import Dates, Filter, ListedEvening, ListedGame
from scorekeeper.store.games.saved_game import write_lineup
from scorekeeper.store.players import Player
from scorekeeper.store.statistics.player_totals import ranking
from scorekeeper.store.statistics.rivalries import wins_by_side
from scorekeeper.store.statistics.selection import select_results
from scorekeeper.web.common.language import long_date
from scorekeeper.web.common.standing import Standing
from scorekeeper.wording.figures import describe_day, totals_of
from scorekeeper.wording.result_words import describe_feat
from scorekeeper.wording.rule_words import title_of

from .filter_form import WAY_TITLES

_MOST_LETTERS_A_SIDE = 14

_MOST_NAMED = 4


class SideScore(NamedTuple):
    name: str
    totals: str
    won: bool
    colour: int


class GameCard(NamedTuple):
    uid: str
    facts: list[str]
    """Its date, its way of play and its length."""
    state: str
    """How the game stands. Empty once it has a winner."""
    in_play: bool
    sides: list[SideScore]
    note: str
    remarks: list[str]
    """What sets it apart among an evening's games."""

    @property
    def fits_one_line(self) -> bool:
        widths = [max(map(len, side.name.split())) + len(side.totals) for side in self.sides]
        return len(widths) == 2 and max(widths) <= _MOST_LETTERS_A_SIDE


def present_game(game: ListedGame, couple: Sequence[str] = ()) -> GameCard:
    """The names in `couple` keep their order and colours, whichever seats they had."""
    in_play = game.winner is None and not game.abandoned
    state = ""
    if game.abandoned:
        state = _("abandoned")
    elif in_play:
        state = _("running tally") if game.is_tally else _("unfinished")
    days = Dates(game.date or game.last_date, game.last_date)
    facts = [describe_dates(days) if any(days) else _("No date"), title_of(game.way, game.variants)]
    if game.rounds is not None:
        facts.append(ngettext("%(num)s round", "%(num)s rounds", game.rounds))
    in_order = list(enumerate(game.sides))
    if game.sides[::-1] == list(couple):
        in_order.reverse()
    sides = [
        SideScore(name, totals_of(game.totals[side]), side == game.winner, colour)
        for colour, (side, name) in enumerate(in_order)
    ]
    is_plain = game.way == "classic" and not game.variants
    remarks = [
        "" if is_plain else title_of(game.way, game.variants),
        state,
        describe_feat(game.feat),
    ]
    return GameCard(game.uid, facts, state, in_play, sides, game.note, list(filter(None, remarks)))


def describe_time_left(game: ListedGame, now: int) -> str:
    """Say how long a game will stay in the bin."""
    days = math.ceil(BIN_DAYS - (now - (game.deleted_at or now)) / DAY)
    return ngettext("Kept for %(num)s more day", "Kept for %(num)s more days", max(days, 1))


def describe_filter(chosen: Filter, players: Sequence[Player]) -> list[str]:
    parts = []
    if chosen.note:
        parts.append(_("“%(words)s”", words=chosen.note))
    if chosen.player_id:
        names = {player.id: player.name for player in players}
        parts.append(names.get(chosen.player_id) or _("An unknown player"))
    if chosen.way:
        parts.append(str(WAY_TITLES[chosen.way]))
    if any(chosen.dates):
        parts.append(describe_dates(chosen.dates))
    return parts


def describe_dates(dates: Dates) -> str:
    first, last = describe_day(dates.first), describe_day(dates.last)
    if dates.first and dates.first == dates.last:
        return first
    if dates.first and dates.last:
        return _("%(first)s to %(last)s", first=first, last=last)
    if dates.first:
        return _("Since %(date)s", date=first)
    if dates.last:
        return _("Until %(date)s", date=last)
    return _("All time")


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
    """Return a couple's standing with their earlier record, or a larger group's leaders by wins."""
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
    """Count wins by side if the same sides met all evening, and otherwise by player."""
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
