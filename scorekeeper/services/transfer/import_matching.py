"""Telling which of a file's games and players a group already has.

Each stored game accounts for one equal game in the file, so two equal games both stay.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from scorekeeper.codec.batch_json import UID_PATTERN
from scorekeeper.codec.records import Record, fingerprint, play_digest
from scorekeeper.files.findings import Reading
from scorekeeper.gin.names import fold
from scorekeeper.gin.rounds import Deal
from scorekeeper.i18n import Message
from scorekeeper.store import imports
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.game_rows import games_holding
from scorekeeper.store.games.new_games import NewGame, new_uid
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.store.imports import GameMark
from scorekeeper.store.players import identify, player_names

from .corrected_dates import redated_games, redating_remark, scores_of
from .downloads import Update, plan_updates
from .lining_up import is_same_play

NEW_PLAYER = 0


@dataclass
class Matches:
    players: dict[str, int] = field(default_factory=dict)
    """The known player whom each folded name in the file stands for."""
    new: list[NewGame] = field(default_factory=list)
    known: int = 0
    other_versions: int = 0
    """How many of the new games share an id with a stored one, but are not the same."""
    behind: list[tuple[str, Record]] = field(default_factory=list)
    """The uid of each stored game that lacks rounds, with the record that has them."""
    remarks: list[Message] = field(default_factory=list)
    """Where a download and the stored game disagree, and what becomes of it."""
    to_restore: list[str] = field(default_factory=list)
    """The uids of games in the bin that people had worked on. They return, and no copy is made."""
    replaced: dict[int, str] = field(default_factory=dict)
    """By the id of each untouched game in the bin: the uid of the copy that takes its place."""


def match_games(
    connection: Connection, group_id: int, reading: Reading, chosen: Mapping[str, int]
) -> Matches:
    """`chosen` gives a player's id, or NEW_PLAYER, for folded names that a person has matched."""
    return _Matcher(connection, group_id, reading, chosen).run()


class _Matcher:
    def __init__(
        self, connection: Connection, group_id: int, reading: Reading, chosen: Mapping[str, int]
    ) -> None:
        self._connection, self._group_id, self._reading = connection, group_id, reading
        self._records = reading.records
        self._prints = [fingerprint(record) for record in self._records]
        self._marks = imports.game_marks(connection, group_id)
        self._names = player_names(connection, group_id)
        self._chosen = {n: id_ for n, id_ in chosen.items() if id_ in self._names or not id_}
        self._saved: dict[int, GameMark] = {}
        """The stored game that each of the file's games is, by index in the file."""
        self._updates: dict[int, tuple[Record, list[Update]]] = {}

    def run(self) -> Matches:
        self._match_by_fingerprint()
        self._match_by_id()
        players = self._players()
        self._match_unsaved_games(players)
        matches = Matches(players)
        if not self._reading.states_rules:
            self._match_by_scores(players)
            matches.remarks += self._match_redated(players)
        file_ids = {mark.file_id for mark in self._marks if not mark.in_bin}
        saved_ids = frozenset(file_ids)
        for index, record in enumerate(self._records):
            found, outdated = self._saved.get(index), None
            ahead, updates = self._updates.get(index, (record, []))
            if found and found.in_bin and (found.changed or record.saved_rounds is not None):
                matches.to_restore.append(found.uid)
            elif found and found.in_bin:
                outdated, found = found, None
            elif found and not any(update.edits or update.apart for update in updates):
                matches.known += 1
            if found:
                matches.remarks += [remark for update in updates for remark in update.remarks]
                if any(update.edits for update in updates):
                    matches.behind.append((found.uid, ahead))
                for apart in (update.apart for update in updates if update.apart):
                    matches.new.append(NewGame(apart, new_uid(), self._prints[index]))
            else:
                self._check_seats(record, players)
                matches.other_versions += record.id in saved_ids
                new = replace(record, id=None) if record.id in file_ids else record
                matches.new.append(NewGame(new, _uid_for(new), self._prints[index]))
                if outdated:
                    matches.replaced[outdated.id] = matches.new[-1].uid
                if record.id:
                    file_ids.add(record.id)
        return matches

    def _match_by_fingerprint(self) -> None:
        """Match games that an earlier import brought, whatever has happened to them since."""
        by_print = defaultdict(list)
        for mark in reversed(self._marks):
            by_print[mark.fingerprint].append(mark)
        for index, digest in enumerate(self._prints):
            if by_print.get(digest):
                self._saved[index] = by_print[digest].pop()

    def _match_by_id(self) -> None:
        """Match the games of this group's own export, or of a phone's download."""
        waiting = defaultdict(list)
        for index, record in enumerate(self._records):
            # A phone may have changed a game back to what an earlier file had.
            has_history = record.replaced_facts or record.replaced_rounds
            if record.id and (has_history or not self._has_live_match(index)):
                waiting[record.id].append(index)
        marks = {m.id: m for m in self._marks if m.file_id in waiting or m.uid in waiting}
        for saved in imports.games_by_id(self._connection, list(marks)):
            for index in waiting.get(saved.file_id) or waiting.get(saved.uid, []):
                record, mark = self._records[index], marks[saved.id]
                is_candidate = self._saved.get(index) is mark or self._is_better_match(index, mark)
                if is_candidate and _is_same_game(saved, record):
                    self._match(index, mark, saved)

    def _match_unsaved_games(self, players: dict[str, int]) -> None:
        """Match a game that a phone started to another phone's stored copy of it."""
        for index, record in enumerate(self._records):
            if index in self._saved or record.saved_rounds != () or not record.game.rounds:
                continue
            joined = games_holding(self._connection, self._group_id, record.round_keys).values()
            marks = {mark.id: mark for mark in self._marks if mark.uid in joined}
            marks = marks or self._free_marks_of(str(record.date))
            ids = tuple(players.get(fold(name)) for name in record.game.players)
            for saved in imports.games_by_id(self._connection, list(marks)):
                is_same = joined or is_same_play(saved.game.rounds, record.game.rounds)
                if is_same and saved.player_ids == ids:
                    self._match(index, marks[saved.id], saved)
                    break

    def _taken_ids(self) -> set[int]:
        return {mark.id for mark in self._saved.values()}

    def _free_marks_of(self, date: str) -> dict[int, GameMark]:
        taken = self._taken_ids()
        of_date = (mark for mark in self._marks if mark.date == date and not mark.in_bin)
        return {mark.id: mark for mark in of_date if mark.id not in taken}

    def _match(self, index: int, mark: GameMark, saved: SavedGame) -> None:
        self._saved[index] = mark
        self._updates.pop(index, None)
        if ahead := _ahead_of(saved, self._records[index]):
            self._updates[index] = ahead, plan_updates(self._connection, saved, ahead)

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
                    self._saved[indexes.pop()] = marks[saved.id]

    def _match_redated(self, players: dict[str, int]) -> list[Message]:
        taken = self._taken_ids()
        found = dict(redated_games(self._connection, self._marks, taken, self._unmatched(players)))
        self._saved |= found
        return [redating_remark(self._records[index], mark) for index, mark in found.items()]

    def _unmatched(self, players: dict[str, int]) -> dict[int, tuple[Record, list[int]]]:
        """Return, by index, the games of known players that have no match so far."""
        found = {}
        for index, record in enumerate(self._records):
            ids = [players.get(fold(name), NEW_PLAYER) for name in record.game.players]
            if index not in self._saved and NEW_PLAYER not in ids:
                found[index] = record, ids
        return found

    def _players(self) -> dict[str, int]:
        """Match each name by the person's choice, its seat in a matched game, or its spelling."""
        players = {fold(name): id_ for id_, name in self._names.items()}
        in_file = dict.fromkeys(name for record in self._records for name in record.game.players)
        alike = identify(self._connection, self._group_id, in_file, uids={})
        for record in self._records:
            if uids := dict(zip(record.game.players, record.player_uids, strict=False)):
                alike |= identify(self._connection, self._group_id, record.game.players, uids)
        seated: dict[str, int] = {}
        for index, found in self._saved.items():
            names = [fold(name) for name in self._records[index].game.players]
            if (found.changed or not found.in_bin) and not seated.keys() >= set(names):
                ids = imports.seated_players(self._connection, found.id)
                seated |= zip(names, ids, strict=False)
        chosen = {name: id_ or players.get(name, NEW_PLAYER) for name, id_ in self._chosen.items()}
        return {name: id_ for name, id_ in (players | alike | seated | chosen).items() if id_}

    def _check_seats(self, record: Record, players: dict[str, int]) -> None:
        ids = [players[name] for name in map(fold, record.game.players) if name in players]
        if twice := next((id_ for id_ in ids if ids.count(id_) > 1), None):
            raise SeatedTwiceError(
                Message(
                    "Two names in one game are both matched to %(name)s. Change one.",
                    name=self._names[twice],
                )
            )

    def _has_live_match(self, index: int) -> bool:
        return index in self._saved and not self._saved[index].in_bin

    def _is_better_match(self, index: int, mark: GameMark) -> bool:
        return index not in self._saved or (self._saved[index].in_bin and not mark.in_bin)


class SeatedTwiceError(StoreError):
    pass


def _is_same_game(saved: SavedGame, record: Record) -> bool:
    """Whether two games with one id are the same. Two unrelated files may both call a game “1”."""
    game, is_uid = record.game, bool(re.fullmatch(UID_PATTERN, record.id or ""))
    if len(saved.players) != len(game.players):
        return False
    if record.saved_rounds is not None and is_uid:
        return True
    alike = [fold(a) == fold(b) for a, b in zip(saved.players, game.players, strict=True)]
    if not (all(alike) or (saved.record.date == record.date and (is_uid or any(alike)))):
        return False
    if record.saved_rounds is not None:
        return True
    # Compare the rounds that both have, since one game may have been played on.
    shared = min(len(saved.game.rounds), len(game.rounds))
    ours, theirs = (replace(g, rounds=g.rounds[:shared], deal=Deal()) for g in (saved.game, game))
    return play_digest(ours) == play_digest(theirs)


def _ahead_of(saved: SavedGame, record: Record) -> Record | None:
    """Return the record if the stored game should catch up with it.

    An export must continue that game.
    """
    if record.saved_rounds is not None:
        return record
    game, theirs = record.game, saved.game.rounds
    has_later_deal = len(game.rounds) == len(theirs) and game.deal not in (
        Deal(),
        saved.setup.deal,
    )
    if has_later_deal or len(game.rounds) > len(theirs):
        return replace(record, saved_rounds=theirs)
    return None


def _uid_for(record: Record) -> str:
    """A game that a phone never saved keeps its id, so that the phone's queue later finds it."""
    if record.saved_rounds == () and record.id and re.fullmatch(UID_PATTERN, record.id):
        return record.id
    return new_uid()
