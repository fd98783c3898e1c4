"""Knowing the games of a file without stamps that an earlier import has brought.

A sheet's games have no ids. Each saved game accounts for one equal game in the file, so two equal
games both stay.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from scorekeeper.codec.records import fingerprint
from scorekeeper.files.findings import Reading
from scorekeeper.gin.names import fold
from scorekeeper.gin.sheet import score_game
from scorekeeper.store import imports
from scorekeeper.store.games.change_log import replaced_rounds
from scorekeeper.store.imports import GameMark
from scorekeeper.store.players import identify

from .changed_games import Change, Seated, changed_games

NEW_PLAYER = 0


class Recogniser:
    def __init__(
        self, connection: Connection, group_id: int, reading: Reading, marks: Sequence[GameMark]
    ) -> None:
        self._connection, self._group_id, self._reading = connection, group_id, reading
        self._records, self._marks = reading.records, marks
        self._fingerprints = [None if r.stamps else fingerprint(r) for r in self._records]
        self.found: dict[int, GameMark] = {}
        """The saved game that each of the file's games is, by index in the file."""
        self.players: dict[str, int] = {}
        """By folded name, the player who has that seat in those games, or whom a person chose."""
        self.changes: dict[int, Change] = {}
        """By index, the games that may have been finished or corrected since their import."""
        self.lost = 0
        """How many imported games the sheet no longer has on its evenings."""

    def run(self, chosen: Mapping[str, int]) -> None:
        self._match_by_fingerprint()
        self.players = self._seated() | dict(chosen)
        if not self._reading.states_rules:
            names = dict.fromkeys(name for record in self._records for name in record.game.players)
            players = identify(self._connection, self._group_id, names, uids={}) | self.players
            self._match_by_scores(players)
            self._match_played_here(players)
            self._match_changed(players)

    def to_store(self, index: int) -> str | None:
        """The game's fingerprints, with spaces between.

        If a person named the column Mum as Margaret, next month's import may come with either name.
        """
        record, digest = self._records[index], self._fingerprints[index]
        names = tuple(self._reading.written_names.get(fold(n), n) for n in record.game.players)
        if not digest or names == record.game.players:
            return digest
        return f"{digest} {fingerprint(replace(record, game=replace(record.game, players=names)))}"

    def _match_by_fingerprint(self) -> None:
        """Match games that an earlier import brought, whatever has happened to them since."""
        by_print = defaultdict(list)
        for mark in reversed(self._marks):
            for known in mark.fingerprints:
                by_print[known].append(mark)
        for index, digest in enumerate(self._fingerprints):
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
        for index, game in reversed(self._unmatched(players).items()):
            waiting[game.record.date, game.scores].append(index)
        dates = {str(self._records[indexes[0]].date or "") for indexes in waiting.values()}
        taken = self._taken_ids()
        for in_bin in (False, True):
            marks = {
                mark.id: mark
                for mark in self._marks
                if mark.fingerprint and mark.date in dates and mark.in_bin == in_bin
            }
            for saved in imports.games_by_id(self._connection, list(marks.keys() - taken)):
                scores = Seated(saved.record, saved.player_ids).scores
                if indexes := waiting.get((saved.record.date, scores)):
                    self.found[indexes.pop()] = marks[saved.id]

    def _match_played_here(self, players: dict[str, int]) -> None:
        """People who try the app keep up their sheet for a while, so it has the app's games too."""
        waiting = defaultdict(list)
        unmatched = self._unmatched(players)
        for index, game in unmatched.items():
            if game.record.date:
                waiting[_result_of(game)].append(index)
        dates = {str(game.record.date) for game in unmatched.values()}
        played = [m for m in self._marks if not m.fingerprint and not m.in_bin and m.date in dates]
        for mark, saved in self._load(played).items():
            if indexes := waiting.get(_result_of(saved)):
                self.found[indexes.pop()] = mark

    def _match_changed(self, players: dict[str, int]) -> None:
        unmatched, taken = self._unmatched(players), self._taken_ids()
        missing = [m for m in self._marks if m.fingerprint and not m.in_bin and m.id not in taken]
        repeated = list(self.found.values())
        if not (missing and (unmatched or repeated)):
            return
        changes, gone = changed_games(unmatched, self._load(missing), repeated)
        meetings = {game.meeting for game in self._of_known(players).values()}
        self.lost = sum(game.meeting in meetings for game in gone)
        games = imports.games_by_id(self._connection, [c.mark.id for c in changes.values()])
        replaced = {saved.id: replaced_rounds(self._connection, saved) for saved in games}
        self.changes = {n: c.in_view_of(replaced[c.mark.id]) for n, c in changes.items()}

    def _load(self, marks: Sequence[GameMark]) -> dict[GameMark, Seated]:
        by_id = {mark.id: mark for mark in marks}
        games = imports.games_by_id(self._connection, list(by_id))
        return {by_id[g.id]: Seated(g.record, g.player_ids) for g in games if not g.fault}

    def _unmatched(self, players: dict[str, int]) -> dict[int, Seated]:
        return {n: game for n, game in self._of_known(players).items() if n not in self.found}

    def _of_known(self, players: dict[str, int]) -> dict[int, Seated]:
        """Return, by index, the games in which every player is known."""
        found = {}
        for index, record in enumerate(self._records):
            ids = [players.get(fold(name), NEW_PLAYER) for name in record.game.players]
            if NEW_PLAYER not in ids:
                found[index] = Seated(record, ids)
        return found

    def _taken_ids(self) -> set[int]:
        return {mark.id for mark in self.found.values()}


def _result_of(game: Seated) -> Hashable:
    sides = game.record.game.way.sides
    totals = score_game(game.record.game).standing.columns[0].totals
    leaders = (game.player_ids[seats[0]] for seats in sides)
    return game.meeting, frozenset(zip(leaders, totals, strict=True))
