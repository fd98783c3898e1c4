"""Games as the list and the bin show them, and the filter in a few words."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.gin.names import name_order
from scorekeeper.i18n import _, ngettext
from scorekeeper.store.database.connection import BIN_DAYS, DAY
from scorekeeper.store.games.listing import (
    Dates,
    Filter,
    ListedEvening,
    ListedGame,
    has_points_from_paper,
    has_running_tally,
)
from scorekeeper.store.players import Player, first_couple
from scorekeeper.store.statistics.earlier_wins import earlier_wins
from scorekeeper.store.statistics.player_totals import Ranked, in_order_of_merit, ranking
from scorekeeper.store.statistics.selection import select_results
from scorekeeper.web.common.standing import Standing, standing_of
from scorekeeper.wording.figures import describe_day, totals_of
from scorekeeper.wording.result_words import describe_feat, describe_unwon
from scorekeeper.wording.rule_words import title_of

from .filter_form import WAY_TITLES

_MOST_LETTERS_A_SIDE = 14


class SideScore(NamedTuple):
    name: str
    totals: str
    won: bool
    colour: int


class GameCard(NamedTuple):
    uid: str
    date: str
    way: str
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
    if game.winner is None:
        has_rounds = game.rounds != 0
        state = describe_unwon(
            is_tally=game.is_tally, abandoned=game.abandoned, has_rounds=has_rounds
        )
    days = Dates(game.date or game.last_date, game.last_date)
    way = title_of(game.way, game.variants)
    facts = [describe_dates(days) if any(days) else _("No date"), way]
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
    remarks = list(filter(None, ["" if is_plain else way, state, describe_feat(game.feat)]))
    return GameCard(game.uid, game.date, way, facts, state, in_play, sides, game.note, remarks)


def describe_time_left(game: ListedGame, now: int) -> str:
    days = math.ceil(BIN_DAYS - (now - (game.deleted_at or now)) / DAY)
    return ngettext("Kept for %(num)s more day", "Kept for %(num)s more days", max(days, 1))


def describe_filter(chosen: Filter, names: Mapping[int, str]) -> list[str]:
    parts = []
    if chosen.note:
        parts.append(_("“%(words)s”", words=chosen.note))
    if chosen.player_id:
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
    day: str
    standing: Standing | None
    games: list[GameCard]


def group_standing(
    connection: Connection, group_id: int, players: Sequence[Player]
) -> Standing | None:
    names = {player.id: player.name for player in players}
    results = select_results(connection, group_id, Dates())
    ranked = ranking(results, names, earlier_wins(connection, group_id))
    # Until a game is won, only a running tally's points say who is ahead. Hollywood has three sets.
    if not any(player.won for player in ranked) and not has_running_tally(connection, group_id):
        return None
    has_grand_total = has_points_from_paper(connection, group_id)
    return standing_of(ranked, names, first_couple(players), has_grand_total=has_grand_total)


def present_evening(evening: ListedEvening, couple: Sequence[str]) -> Evening:
    standing = _who_took(evening.games, couple) if evening.is_whole else None
    games = [present_game(game, couple) for game in evening.games]
    return Evening(evening.games[0].date, standing, games)


def _who_took(games: list[ListedGame], couple: Sequence[str]) -> Standing | None:
    """Count wins by side if the same sides met all evening, and otherwise by player."""
    lineups = {frozenset(map(frozenset, game.players)) for game in games}
    sums: dict[str, Counter[str]] = defaultdict(Counter)
    for game in games:
        for side, players in enumerate(game.players):
            together = " & ".join(sorted(players, key=name_order))
            points = game.totals[side][0] if game.is_tally and game.rounds else 0
            for name in [together] if len(lineups) == 1 else players:
                is_finished = game.winner is not None
                sums[name].update(
                    won=int(side == game.winner), finished=int(is_finished), points=points
                )
    names = dict(enumerate(sums))
    sides = [
        Ranked(None, n, s["won"], s["finished"], s["points"]) for n, s in enumerate(sums.values())
    ]
    return standing_of(in_order_of_merit(sides, names), names, couple)
