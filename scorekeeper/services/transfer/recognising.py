"""Knowing the games of a file without stamps that an earlier import has brought.

A sheet's games have no ids. Each saved game accounts for one equal game in the file, so two equal
games both stay.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection

from scorekeeper.codec.records import Record, fingerprint
from scorekeeper.files.findings import Reading
from scorekeeper.gin.names import fold
from scorekeeper.i18n import Message
from scorekeeper.store import imports
from scorekeeper.store.imports import GameMark
from scorekeeper.store.players import identify

from .corrected_dates import redated_games, redating_remark, scores_of

NEW_PLAYER = 0


class Recogniser:
    def __init__(
        self, connection: Connection, group_id: int, reading: Reading, marks: Sequence[GameMark]
    ) -> None:
        self._connection, self._group_id, self._reading = connection, group_id, reading
        self._records, self._marks = reading.records, marks
        self.fingerprints = [None if r.stamps else fingerprint(r) for r in self._records]
        self.found: dict[int, GameMark] = {}
        """The saved game that each of the file's games is, by index in the file."""
        self.players: dict[str, int] = {}
        """By folded name, the player who has that seat in those games, or whom a person chose."""
        self.remarks: list[Message] = []

    def run(self, chosen: Mapping[str, int]) -> None:
        self._match_by_fingerprint()
        self.players = self._seated() | dict(chosen)
        if not self._reading.states_rules:
            names = dict.fromkeys(name for record in self._records for name in record.game.players)
            players = identify(self._connection, self._group_id, names, uids={}) | self.players
            self._match_by_scores(players)
            self._match_redated(players)

    def _match_by_fingerprint(self) -> None:
        """Match games that an earlier import brought, whatever has happened to them since."""
        by_print = defaultdict(list)
        for mark in reversed(self._marks):
            by_print[mark.fingerprint].append(mark)
        for index, digest in enumerate(self.fingerprints):
            if digest and by_print.get(digest):
                self.found[index] = by_print[digest].pop()

    def _seated(self) -> dict[str, int]:
        seated: dict[str, int] = {}
        for index, found in self.found.items():
            names = [fold(name) for name in self._records[index].game.players]
            if (found.is_deleted or not found.in_bin) and not seated.keys() >= set(names):
                seated |= zip(
                    names, imports.seated_players(self._connection, found.id), strict=False
                )
        return seated

    def _match_by_scores(self, players: dict[str, int]) -> None:
        """Match a sheet's games by their scores, whatever the names, order of columns or rules."""
        waiting = defaultdict(list)
        for index, (record, ids) in reversed(self._unmatched(players).items()):
            waiting[record.date, scores_of(record, ids)].append(index)
        dates = {str(self._records[indexes[0]].date or "") for indexes in waiting.values()}
        taken = self._taken_ids()
        for in_bin in (False, True):
            marks = {
                mark.id: mark
                for mark in self._marks
                if mark.fingerprint and mark.date in dates and mark.in_bin == in_bin
            }
            for saved in imports.games_by_id(self._connection, list(marks.keys() - taken)):
                scores = scores_of(saved.record, saved.player_ids)
                if indexes := waiting.get((saved.record.date, scores)):
                    self.found[indexes.pop()] = marks[saved.id]

    def _match_redated(self, players: dict[str, int]) -> None:
        taken = self._taken_ids()
        found = dict(redated_games(self._connection, self._marks, taken, self._unmatched(players)))
        self.found |= found
        self.remarks += [redating_remark(self._records[n], mark) for n, mark in found.items()]

    def _unmatched(self, players: dict[str, int]) -> dict[int, tuple[Record, list[int]]]:
        """Return, by index, the games of known players that have no match so far."""
        found = {}
        for index, record in enumerate(self._records):
            ids = [players.get(fold(name), NEW_PLAYER) for name in record.game.players]
            if index not in self.found and NEW_PLAYER not in ids:
                found[index] = record, ids
        return found

    def _taken_ids(self) -> set[int]:
        return {mark.id for mark in self.found.values()}
