"""Sheets of points alone: a column for each player, or names beside their points."""

from typing import NamedTuple, Self

from .cells import Row, is_blank
from .entries import Entry
from .header import Column
from .headings import LOSER, OPPONENT, WINNER, Role
from .players import Roster, Slot, says_draw
from .table import Table


class PointsLayout(NamedTuple):
    roster: Roster
    slots: list[Slot]
    winners: Column | None
    outcomes: list[Column]

    @classmethod
    def find(cls, table: Table) -> Self | None:
        roster = Roster(table)
        for role in (Role.POINTS, Role.TOTAL):
            if slots := roster.own_slots(role) or _named_slots(table, role):
                return cls(roster, slots, table.take(Role.NAME, WINNER), table.find(Role.OUTCOME))
        return None

    @property
    def title(self) -> str:
        if self.slots[0].player:
            return "a column for each player"
        return "winner and points" if len(self.columns) == 1 else "names beside their points"

    @property
    def columns(self) -> list[Column]:
        return [slot.numbers for slot in self.slots if slot.numbers]

    def read_row(self, row: Row) -> Entry | None:
        points: dict[str, int] = {}
        for numbers, names, player in self.slots:
            number = numbers.number(row) if numbers and not says_draw(numbers.text(row)) else None
            if names is None:
                points |= {} if number is None else {player: number}
            elif named := self.roster.player(names, row):
                if named in points:
                    raise names.error(row, f"{self.roster.spellings[named]} is named twice.")
                if numbers and names == self.winners and is_blank(numbers.text(row)):
                    raise numbers.error(row, "The winner's points are missing.")
                points[named] = number or 0
            elif number:
                raise names.error(row, f"Say who scored the {number} points.")
        winner = self.roster.player(self.winners, row)
        if points or winner or self._is_marked_as_draw(row):
            return Entry(row, points, winner=winner)
        return None

    def _is_marked_as_draw(self, row: Row) -> bool:
        columns = filter(None, (*self.columns, self.winners))
        said = any(says_draw(column.text(row)) for column in self.outcomes)
        return said or any(column.text(row) for column in columns)


def _named_slots(table: Table, role: Role) -> list[Slot]:
    """Pair Player 1 with Score 1, or Winner with Points. A Loser needs no points."""
    names = {column.owner: column for column in reversed(table.find(Role.NAME))}
    numbers = {column.owner: column for column in reversed(table.find(role))}
    if "" in numbers and ("" not in names or OPPONENT not in names):
        numbers.setdefault(WINNER, numbers.pop(""))
    if not names.keys() & numbers.keys():
        return []
    slots = [
        Slot(numbers.get(owner), column)
        for owner, column in sorted(names.items(), key=lambda item: (item[0] != WINNER, item[0]))
        if owner in numbers or owner in (LOSER, OPPONENT)
    ]
    table.use(column for slot in slots for column in (slot.numbers, slot.names))
    return slots
