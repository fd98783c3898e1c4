"""A night as it is stored, and the standings that follow from its games."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from scorekeeper.gin.nights.pairing import Pair, Pairing, Sitting
from scorekeeper.gin.nights.standings import Outcome, Rank, rank_players
from scorekeeper.gin.rules import Rules


class Attendee(NamedTuple):
    name: str
    has_left: bool


class Table(NamedTuple):
    sitting: int
    number: int
    uid: str
    file_id: str
    player_ids: Pair
    totals: tuple[int, ...]
    """By seat: the points before the final tally's bonuses, which paper scores lack."""
    winner: int | None
    """The winner's seat."""
    rounds: int
    abandoned: bool

    @property
    def has_begun(self) -> bool:
        return self.rounds > 0

    @property
    def is_over(self) -> bool:
        return self.winner is not None or self.abandoned

    def opponent_of(self, player_id: int) -> int:
        return self.player_ids[1 - self.player_ids.index(player_id)]


@dataclass(frozen=True)
class SavedNight:
    """Games in the bin are left out. Nobody has more than one table, bye or walkover a sitting."""

    id: int
    group_id: int
    file_id: str
    date: str
    date_is_set: bool
    pairing: Pairing
    rules: Rules
    sitting: int
    closed_at: int | None
    last_key: str
    players: dict[int, Attendee]
    """The players by id, in the order drawn."""
    tables: list[Table]
    reseated: list[Table]
    """Tables that count for nothing, but whose finished game has arrived from a phone."""
    byes: dict[int, int]
    """The id of the player with the bye, by sitting."""
    walkovers: dict[int, list[int]]
    """The ids of the players who were given a walkover, by sitting."""

    @property
    def is_closed(self) -> bool:
        return self.closed_at is not None

    @property
    def present(self) -> list[int]:
        return [id_ for id_, attendee in self.players.items() if not attendee.has_left]

    @property
    def current_tables(self) -> list[Table]:
        return self.tables_of(self.sitting)

    @property
    def current_bye(self) -> int | None:
        return self.byes.get(self.sitting)

    @property
    def current_walkovers(self) -> list[int]:
        return self.walkovers.get(self.sitting, [])

    @property
    def has_score(self) -> bool:
        return any(table.has_begun for table in self.tables)

    @property
    def counted_byes(self) -> list[int]:
        return [id_ for sitting, id_ in self.byes.items() if self.was_played(sitting)]

    @property
    def counted_walkovers(self) -> list[int]:
        played = (ids for sitting, ids in self.walkovers.items() if self.was_played(sitting))
        return [id_ for ids in played for id_ in ids]

    @property
    def without_table(self) -> list[int]:
        """Those who are here but not playing in this sitting: byes, walkovers and late arrivals."""
        seated = {id_ for table in self.current_tables for id_ in table.player_ids}
        return [id_ for id_ in self.present if id_ not in seated]

    @property
    def sittings(self) -> list[Sitting]:
        """A game that was abandoned before its first round does not count as a meeting."""
        return [
            Sitting(
                tuple(
                    table.player_ids
                    for table in self.tables_of(number)
                    if table.has_begun or not table.abandoned
                ),
                self.byes.get(number),
            )
            for number in range(1, self.sitting + 1)
        ]

    @property
    def outcomes(self) -> list[Outcome]:
        return [
            Outcome(
                table.player_ids[table.winner],
                table.player_ids[1 - table.winner],
                table.totals[table.winner] - table.totals[1 - table.winner],
            )
            for table in self.tables
            if table.winner is not None
        ]

    @cached_property
    def standings(self) -> list[Rank]:
        """The standings leave out anyone who left before they were ever seated."""
        took_part = {id_ for table in self.tables for id_ in table.player_ids}
        took_part.update(self.byes.values(), self.present, *self.walkovers.values())
        players = [id_ for id_ in self.players if id_ in took_part]
        return rank_players(players, self.outcomes, self.counted_byes + self.counted_walkovers)

    def was_played(self, sitting: int) -> bool:
        return any(table.has_begun for table in self.tables_of(sitting))

    def taking_part(self, sitting: int) -> set[int]:
        seated = {id_ for table in self.tables_of(sitting) for id_ in table.player_ids}
        bye = [self.byes[sitting]] if sitting in self.byes else []
        return seated.union(bye, self.walkovers.get(sitting, []))

    def name_of(self, player_id: int) -> str:
        return self.players[player_id].name

    def tables_of(self, sitting: int) -> list[Table]:
        return [table for table in self.tables if table.sitting == sitting]

    def table_of(self, player_id: int) -> Table | None:
        """Return the player's table in the current sitting."""
        return next((table for table in self.current_tables if player_id in table.player_ids), None)
