"""Storing a file's games, in short batches that stay hidden until a last transaction shows them."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection

from scorekeeper.codec.shapes import Json
from scorekeeper.copies.planning import Effect
from scorekeeper.errors import ScorekeeperError
from scorekeeper.files.findings import Reading
from scorekeeper.gin.names import fold
from scorekeeper.i18n import Message
from scorekeeper.services.nights.night_files import adopt_group_name, store_nights
from scorekeeper.store import imports
from scorekeeper.store.database.connection import Database, now
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.new_games import NewGame, add_games, add_rounds, rows_for
from scorekeeper.store.games.stamping import write_purged
from scorekeeper.store.games.visibility import ImportState
from scorekeeper.store.groups import lock_group, save_rules, saved_rules
from scorekeeper.store.imports import Contents, Import, add_ledger, hide_players, remove_ledger
from scorekeeper.store.players import add_player, list_players, player_names
from scorekeeper.wording.copy_words import describe_for_command

from .import_matching import Choices, Matches, match_games
from .rewriting import rewrite_game, rewrite_players

# A running import updates its row each second. After this long without, another may replace it.
SILENT_SECONDS = 4
_BATCH_ROWS = 1500
_ROWS_OF_A_GAME = 5
# Other processes find SQLite's lock free only by trying, so they are left a gap between batches.
GAP_SECONDS = 0.025
_GAMES_RESTAMPED_AT_ONCE = 100

Progress = Callable[[int, int], None]


class ImportAddress(NamedTuple):
    database: Database
    group_id: int
    import_id: int


def open_import(database: Database, group_id: int, name: str) -> ImportAddress:
    name = "".join(c for c in name if c.isprintable())[:100]
    with database.writing() as connection:
        import_id = imports.add_import(connection, group_id, name)
    return ImportAddress(database, group_id, import_id)


def find_import(address: ImportAddress) -> Import:
    with address.database.reading() as connection:
        return imports.find_import(connection, address.group_id, address.import_id)


def earlier_imports(database: Database, group_id: int) -> list[Import]:
    with database.reading() as connection:
        states = (ImportState.WRITING, ImportState.DONE)
        return imports.list_imports(connection, group_id, *states)


def import_reading(
    database: Database,
    group_id: int,
    name: str,
    reading: Reading,
    report: Progress | None = None,
    tell: Callable[[str], None] = lambda remark: None,
) -> Import:
    """Do every step of an import. `tell` is given the remarks that a preview would have shown."""
    address = open_import(database, group_id, name)
    claim_import(address)
    matches = run_import(address, reading, Choices(), report)
    for remark in (*map(str, matches.remarks), *describe_for_command(matches.plan)):
        tell(remark)
    return find_import(address)


def claim_import(address: ImportAddress) -> bool:
    """Return whether the caller should run the import.

    A second tap finds it already claimed. A group runs one import at a time. One that was killed
    stops updating its row, and is replaced within seconds.
    """
    database, group_id, import_id = address
    first_seen: dict[int, int] = {}
    while True:
        with database.writing() as connection:
            lock_group(connection, group_id)
            state = imports.find_import(connection, group_id, import_id).state
            if state != ImportState.UPLOADED:
                return False
            others = imports.list_imports(connection, group_id, ImportState.WRITING)
            if any(first_seen.setdefault(o.id, o.touched_at) != o.touched_at for o in others):
                raise StoreError(Message("Another import into this group is running. Wait for it."))
            if all(abs(now() - other.touched_at) > SILENT_SECONDS for other in others):
                for other in others:
                    _change_state(connection, other.id, ImportState.WRITING, ImportState.FAILED)
                return _change_state(
                    connection, import_id, ImportState.UPLOADED, ImportState.WRITING
                )
        time.sleep(0.25)


def run_import(
    address: ImportAddress,
    reading: Reading,
    choices: Choices,
    report: Progress | None = None,
) -> Matches:
    """Store a claimed import, all or nothing."""
    database, group_id, import_id = address
    try:
        with _heartbeat(address):
            with database.reading() as connection:
                matches = match_games(connection, group_id, reading, choices)
            _add_players(address, reading, matches)
            _write_new_games(address, matches, report)
            store_nights(database, group_id, import_id, reading.club.nights, matches.players)
            _write_stamps(address, matches)
            with database.writing() as connection:
                lock_group(connection, group_id)
                for rewrite in matches.rewrites:
                    if rewrite.is_news:
                        rewrite_game(connection, rewrite, matches.player_ids)
                imports.write_fingerprints(connection, matches.fingerprints)
                for uid, marker in matches.markers.items():
                    write_purged(connection, group_id, uid, marker)
                rewrite_players(connection, group_id, import_id, matches)
                _store_extras(connection, group_id, import_id, reading, matches.players)
                counts = _finish_replacing(connection, import_id, matches)
                _still_writing(connection, import_id, state=ImportState.DONE.value, **counts)
    except BaseException:
        with contextlib.suppress(ScorekeeperError), database.writing() as connection:
            _change_state(connection, import_id, ImportState.WRITING, ImportState.FAILED)
        raise
    with database.writing() as connection:
        imports.delete_upload(connection, import_id)
    return matches


def _finish_replacing(connection: Connection, import_id: int, matches: Matches) -> dict[str, int]:
    """Return the import's counts. A binned game that was restored meanwhile replaces its copy."""
    restored = imports.drop_from_bin(connection, list(matches.replaced))
    imports.delete_games(connection, import_id, [matches.replaced[id_] for id_ in restored])
    counts = matches.counts
    added = counts[Effect.NEW] - len(restored)
    return {
        "total": added,
        "written": added,
        "known": counts[Effect.SAME] + len(restored),
        "updated": counts[Effect.EXTENDED] + counts[Effect.CORRECTED],
        "restored": counts[Effect.RESTORED],
        "deleted": counts[Effect.DELETED],
    }


def _add_players(address: ImportAddress, reading: Reading, matches: Matches) -> None:
    """Store those of the file's new players whom anything in it needs."""
    roster = matches.plan.roster
    names = {name for new in matches.new for name in new.record.game.players}
    names |= reading.ledger.player_names | reading.club.player_names
    needed = {roster.number_there(name) for name in names if fold(name) in roster.of_file}
    needed |= {number for record in matches.plan.changed_records for number in record.wins}
    needed |= {number for rewrite in matches.rewrites for number in rewrite.seats}
    for number in sorted(needed - matches.player_ids.keys()):
        with address.database.writing() as connection:
            lock_group(connection, address.group_id)
            name = roster.players[number].name
            matches.player_ids[number] = add_player(connection, address.group_id, name)


def _write_stamps(address: ImportAddress, matches: Matches) -> None:
    """Write games in which only stamps change. Nobody sees that, so it need not be atomic."""
    unchanged = [rewrite for rewrite in matches.rewrites if not rewrite.is_news]
    for start in range(0, len(unchanged), _GAMES_RESTAMPED_AT_ONCE):
        with address.database.writing() as connection:
            for rewrite in unchanged[start : start + _GAMES_RESTAMPED_AT_ONCE]:
                rewrite_game(connection, rewrite, matches.player_ids)
        time.sleep(GAP_SECONDS)


def _write_new_games(address: ImportAddress, matches: Matches, report: Progress | None) -> None:
    """Each batch is scored before the lock is taken, which leaves other tables their turn."""
    database, group_id, import_id = address
    written, players = 0, matches.players
    for batch in _batches(matches.new):
        written += len(batch)
        ids = {name: players[fold(name)] for game in batch for name in game.record.game.players}
        games = [rows_for(game, group_id, ids, import_id) for game in batch]
        with database.writing() as connection:
            lock_group(connection, group_id)
            if not player_names(connection, group_id).keys() >= set(ids.values()):
                raise StoreError(Message("Players were merged during the import. Start it again."))
            _still_writing(connection, import_id, total=len(matches.new), written=written)
            taken = imports.taken_uids(connection, [game.uid for game in games])
            games = [game.with_new_uid() if game.uid in taken else game for game in games]
            later_rounds = add_games(connection, games, _BATCH_ROWS)
        _write_later_rounds(address, later_rounds)
        if report:
            report(written, len(matches.new))


def _write_later_rounds(address: ImportAddress, rows: Sequence[Json]) -> None:
    """Write the remaining rounds of games that are too long for one batch."""
    for start in range(0, len(rows), _BATCH_ROWS):
        time.sleep(GAP_SECONDS)
        with address.database.writing() as connection:
            _still_writing(connection, address.import_id)
            add_rounds(connection, rows[start : start + _BATCH_ROWS])


def _batches(games: Sequence[NewGame]) -> Iterator[list[NewGame]]:
    batch: list[NewGame] = []
    rows = 0
    for game in games:
        batch.append(game)
        rows += len(game.record.game.rounds) + _ROWS_OF_A_GAME
        if rows >= _BATCH_ROWS:
            yield batch
            batch, rows = [], 0
    if batch:
        yield batch


@contextlib.contextmanager
def _heartbeat(address: ImportAddress) -> Iterator[None]:
    finished = threading.Event()

    def beat() -> None:
        while not finished.wait(1):
            with contextlib.suppress(ScorekeeperError), address.database.writing() as connection:
                imports.update_import(connection, address.import_id, ImportState.WRITING)

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        finished.set()


def _still_writing(connection: Connection, import_id: int, **values: Any) -> None:
    if not imports.update_import(connection, import_id, ImportState.WRITING, **values):
        raise StoreError(Message("The import paused for too long and was cleared. Start it again."))


def _change_state(connection: Connection, id_: int, old: ImportState, new: ImportState) -> bool:
    return imports.update_import(connection, id_, old, state=new.value)


def has_extras(reading: Reading) -> bool:
    """Whether the file is worth importing even if it holds no new game."""
    return bool(reading.saved_rules or reading.club.nights or reading.ledger.player_names)


def _store_extras(
    connection: Connection,
    group_id: int,
    import_id: int,
    reading: Reading,
    player_ids: Mapping[str, int],
) -> None:
    """Store what a file holds besides games. What the group already has stays as it is.

    The group is locked, and the new games are still hidden. `player_ids` is by folded name.
    """
    known = {player.id for player in list_players(connection, group_id)}
    hidden = {player_ids[name] for name in map(fold, reading.hidden_players) if name in player_ids}
    hide_players(connection, hidden - known)
    adopt_group_name(connection, group_id, reading.club.name)
    add_ledger(connection, group_id, import_id, reading.ledger, player_ids)

    taken = {fold(saved.name) for saved in saved_rules(connection, group_id).values()}
    for saved in reading.saved_rules:
        if fold(saved.name) not in taken:
            save_rules(connection, group_id, saved)


def what_undo_takes(address: ImportAddress) -> tuple[Import, Contents]:
    with address.database.reading() as connection:
        found = imports.find_import(connection, address.group_id, address.import_id)
        if found.state != ImportState.DONE:
            raise StoreError(Message("That import is not in place, so there is nothing to undo."))
        return found, imports.contents_of(connection, address.import_id)


def undo_import(address: ImportAddress) -> Contents:
    """Move the import's games to the bin, except those that people have worked on.

    Returns what the import held. If this is interrupted, it can be run again.
    """
    database, group_id, import_id = address
    _, contents = what_undo_takes(address)
    while True:
        with database.writing() as connection:
            lock_group(connection, group_id)
            if not imports.release_some_games(connection, import_id):
                remove_ledger(connection, group_id, import_id)
                _change_state(connection, import_id, ImportState.DONE, ImportState.UNDONE)
                return contents
        time.sleep(GAP_SECONDS)
