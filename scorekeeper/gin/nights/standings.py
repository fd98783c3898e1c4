"""Who leads: by wins, then point difference, then the games between those who are still level."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple


class Outcome(NamedTuple):
    """A finished game."""

    winner: int
    loser: int
    margin: int


class Rank(NamedTuple):
    place: int
    """Players who are level in every respect share a place."""
    player: int
    wins: int
    """The count includes byes and walkovers."""
    losses: int
    byes: int
    difference: int


def rank_players(
    players: Iterable[int], outcomes: Sequence[Outcome], byes: Iterable[int]
) -> list[Rank]:
    """The best comes first, and equal players keep their order. Pass a walkover among the byes."""
    bye_counts = Counter(byes)
    wins = Counter(outcome.winner for outcome in outcomes) + bye_counts
    losses = Counter(outcome.loser for outcome in outcomes)
    difference: Counter[int] = Counter()
    for outcome in outcomes:
        difference[outcome.winner] += outcome.margin
        difference[outcome.loser] -= outcome.margin

    def record(player: int) -> tuple[int, int]:
        return wins[player], difference[player]

    ranks: list[Rank] = []
    for _, level in groupby(sorted(players, key=record, reverse=True), key=record):
        for sharing in _parted_by_own_games(list(level), outcomes):
            place = len(ranks) + 1
            ranks += [
                Rank(place, one, wins[one], losses[one], bye_counts[one], difference[one])
                for one in sharing
            ]
    return ranks


def leaders(ranks: Sequence[Rank]) -> list[int]:
    """Nobody leads until a game has been finished."""
    if not any(rank.losses for rank in ranks):
        return []
    return [rank.player for rank in ranks if rank.place == 1]


def _parted_by_own_games(level: list[int], outcomes: Sequence[Outcome]) -> list[list[int]]:
    """Order level players by their games against each other. Repeat for any still level."""
    lead = dict.fromkeys(level, 0)
    for outcome in outcomes:
        if outcome.winner in lead and outcome.loser in lead:
            lead[outcome.winner] += 1
            lead[outcome.loser] -= 1
    leads = sorted(set(lead.values()), reverse=True)
    if len(leads) == 1:
        return [level]
    parts = ([player for player in level if lead[player] == value] for value in leads)
    return [sharing for part in parts for sharing in _parted_by_own_games(part, outcomes)]
