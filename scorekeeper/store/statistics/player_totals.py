"""Each player's totals, and the ranking."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from sqlalchemy import Connection, select

from scorekeeper.gin.names import name_order
from scorekeeper.store.games.listing import Dates, Filter
from scorekeeper.store.models.games import GameRow, ResultRow
from scorekeeper.store.money import group_currency, in_coins, nets_by_player
from scorekeeper.store.players import player_names

from .earlier_wins import EarlierWins, earlier_wins
from .selection import Results, select_results

_ENOUGH_GAMES = 5
_COUNTS = (
    "games",
    "finished",
    "won",
    "shutouts",
    "showdowns",
    "gins",
    "knocks",
    "knocks_held",
    "knock_total",
    "undercuts",
)
_BY_SCORING = ("points", "final_tally", "rounds_won", "points_in_rounds_won")


class PlayerStats(NamedTuple):
    counts: Counter[str]
    by_scoring: dict[str, Counter[str]]
    """Points under different kinds of scoring are never added together."""


class Ranked(NamedTuple):
    place: int | None
    """Equal records share a place. None for a player with too few finished games."""
    player_id: int
    won: int
    finished: int
    points: int

    @property
    def lost(self) -> int:
        return self.finished - self.won


class Stats(NamedTuple):
    ranking: list[Ranked]
    nets: dict[int, Decimal]
    """Each player's winnings by id, highest first. Empty if none of the games had a stake."""
    currency: str | None


def group_stats(connection: Connection, group_id: int, chosen: Filter) -> Stats:
    conditions = []
    if chosen != Filter(chosen.dates):
        listed = select(GameRow.id).where(*chosen._replace(dates=Dates()).conditions(group_id))
        conditions.append(ResultRow.game_id.in_(listed))
    results = select_results(connection, group_id, chosen.dates, *conditions)
    # Games won on paper have no date, way of play or note to choose them by.
    return stats_of(
        results, group_id, earlier_wins(connection, group_id) if chosen == Filter() else {}
    )


def stats_of(results: Results, group_id: int, earlier: EarlierWins) -> Stats:
    currency = group_currency(results.connection, group_id)
    nets = sorted(
        in_coins(nets_by_player(results), currency).items(), key=lambda net: net[1], reverse=True
    )
    ranked = ranking(results, player_names(results.connection, group_id), earlier)
    return Stats(ranked, dict(nets), currency)


def ranking(results: Results, names: Mapping[int, str], earlier: EarlierWins) -> list[Ranked]:
    sums = defaultdict(Counter[str], results.sums(["player_id"], ["won", "finished", "points"]))
    for player_id, games in _earlier_games(earlier).items():
        sums[(player_id,)].update(games)
    players = [
        Ranked(None, id_, s["won"], s["finished"], s["points"]) for (id_,), s in sums.items()
    ]
    return in_order_of_merit(players, names)


def in_order_of_merit(players: list[Ranked], names: Mapping[int, str]) -> list[Ranked]:
    """Rank by win rate, or by points if no game has ended. static/play/storage/standings.js too.

    Players with few games come last and get no place. Few means under a third of the most that
    anyone has, and fewer than 5.
    """
    most = max((player.finished for player in players), default=0)
    enough = min(_ENOUGH_GAMES, max(1, math.ceil(most / 3)))
    players.sort(key=lambda player: name_order(names[player.player_id]))
    if not most:
        return sorted(players, key=lambda player: -player.points)
    players.sort(key=lambda player: (player.finished >= enough, _merit(player)), reverse=True)
    places: dict[tuple[Fraction, int], int] = {}
    return [
        player._replace(place=places.setdefault(_merit(player), position))
        if player.finished >= enough
        else player
        for position, player in enumerate(players, 1)
    ]


def stats_by_player(results: Results, earlier: EarlierWins | None = None) -> dict[int, PlayerStats]:
    sums = results.sums(["player_id", "scoring"], [*_COUNTS, *_BY_SCORING])
    players: dict[int, PlayerStats] = {}
    for (player_id, scoring), own in sorted(sums.items()):
        stats = players.setdefault(player_id, PlayerStats(Counter(), {}))
        stats.counts.update({name: own[name] for name in _COUNTS})
        stats.by_scoring[scoring] = Counter({name: own[name] for name in _BY_SCORING})
    for player_id, games in _earlier_games(earlier or {}).items():
        players.setdefault(player_id, PlayerStats(Counter(), {})).counts.update(games)
    return players


def _earlier_games(earlier: EarlierWins) -> dict[int, Counter[str]]:
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for (winner, loser), games in earlier.items():
        counts[winner].update(won=games, finished=games)
        counts[loser].update(finished=games)
    return counts


def _merit(player: Ranked) -> tuple[Fraction, int]:
    return Fraction(player.won, player.finished or 1), player.won
