"""A season: the nights in a range of dates, added up and ranked as one long night would be."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from scorekeeper.gin.names import name_order
from scorekeeper.gin.nights.standings import Outcome, leaders, rank_players
from scorekeeper.i18n import ngettext
from scorekeeper.store.club.saved_night import SavedNight

from .night_presenter import ShownRank


class Season(NamedTuple):
    nights: int
    standings: list[ShownRank]


def add_up(nights: Iterable[SavedNight]) -> Season:
    """A night is won only once it is closed, but its finished games count at once."""
    count = 0
    names: dict[int, str] = {}
    outcomes: list[Outcome] = []
    byes: list[int] = []
    attended: Counter[int] = Counter()
    won: Counter[int] = Counter()
    for night in nights:
        count += 1
        outcomes += night.outcomes
        byes += night.counted_byes + night.counted_walkovers
        names |= {rank.player: night.name_of(rank.player) for rank in night.standings}
        attended.update(rank.player for rank in night.standings)
        if night.is_closed:
            won.update(leaders(night.standings))
    by_name = sorted(names, key=lambda player_id: name_order(names[player_id]))
    standings = [
        ShownRank(rank, names[rank.player], _nights_of(attended[rank.player], won[rank.player]))
        for rank in rank_players(by_name, outcomes, byes)
    ]
    return Season(count, standings)


def _nights_of(attended: int, won: int) -> str:
    if won:
        return ngettext(
            "%(num)s night, %(won)s won", "%(num)s nights, %(won)s won", attended, won=won
        )
    return ngettext("%(num)s night", "%(num)s nights", attended)
