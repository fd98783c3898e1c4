"""Bringing a group's saved games, names and earlier records up to date with a copy."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from sqlalchemy import Connection

from scorekeeper.codec.shapes import Json
from scorekeeper.copies.players import Couple
from scorekeeper.gin.names import fold
from scorekeeper.i18n import Message
from scorekeeper.services.games.changing import next_undo_and_redo, tell_of_change
from scorekeeper.store import merging
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.change_log import log_fresh_changes
from scorekeeper.store.games.checkpoints import RoundList, SavedRound
from scorekeeper.store.games.game_rows import (
    save_game,
    save_unscorable_game,
    write_all_rounds,
    write_seats,
)
from scorekeeper.store.games.new_games import new_uid
from scorekeeper.store.games.saved_game import SavedGame, facts_of
from scorekeeper.store.games.stamping import markers_of, stamps_of, with_stamps_written
from scorekeeper.store.games.succession import tell_successor
from scorekeeper.store.imports import locked_game_by_id
from scorekeeper.store.money import note_money_moved
from scorekeeper.store.players import stamped_players, write_names
from scorekeeper.store.statistics.earlier_wins import earlier_records, write_earlier_record

from .import_matching import Matches, Rewrite

_CHANGED_MEANWHILE = Message("A game was changed during the import. Start it again.")
_PLAYERS_CHANGED = Message("Players were changed during the import. Start it again.")


def rewrite_game(connection: Connection, rewrite: Rewrite, player_ids: Mapping[int, int]) -> None:
    """Each difference is logged as a change, so that phones hear of it and it can be taken back."""
    saved, after = locked_game_by_id(connection, rewrite.game_id), rewrite.after
    if (
        not saved
        or not after.record
        or stamps_of(saved, markers_of(connection, saved.id)) != rewrite.before
    ):
        if rewrite.is_news:
            raise StoreError(_CHANGED_MEANWHILE)
        return
    stamps = after.stamps.rounds
    rounds = [SavedRound(key, saved.codec.write(r), stamps[key]) for key, r in after.rounds.items()]
    write_all_rounds(connection, saved, rounds)
    changed = with_stamps_written(connection, saved, after.stamps)
    changed = replace(changed, facts=facts_of(after.record), rounds=RoundList(rounds))
    if "date" in after.stamps.details:
        changed = replace(changed, date_is_set=True)
    if rewrite.seats:
        changed = write_seats(connection, changed, [player_ids[n] for n in rewrite.seats])
    changes: list[Json] = [
        row | {"key": new_uid(), "revision": saved.revision + 1} for row in _changes(saved, changed)
    ]
    if changes:
        log_fresh_changes(connection, saved, changes)
        undo, redo = next_undo_and_redo(connection, changed)
        changed = replace(changed, undo=undo, redo=redo, last_change=changes[-1]["key"])
    elif changed.deleted_at == saved.deleted_at and not rewrite.seats:
        return
    first_round = next((row["round_key"] for row in changes if row["round_key"]), None)
    if changed.deleted_at != saved.deleted_at:
        tell_successor(connection, saved)
    if changed.fault:
        save_unscorable_game(connection, changed)
        return
    if not saved.fault and changed.deleted_at and not saved.deleted_at and saved.worth:
        note_money_moved(connection, saved, saved.rounds.last_key)
    if not saved.fault:
        tell_of_change(connection, saved, changed, first_round)
    save_game(connection, changed)


def rewrite_players(
    connection: Connection, group_id: int, import_id: int, matches: Matches
) -> None:
    """The group must be locked."""
    roster, ids = matches.plan.roster, matches.player_ids
    now = stamped_players(connection, group_id)
    before = dict(enumerate(roster.before))
    changing = [number for number in ids if roster.players.get(number) != before.get(number)]
    names = {ids[n]: roster.players[n] for n in changing if n in roster.players}
    others = {fold(now[id_].name) for id_ in now.keys() - {ids[number] for number in changing}}
    is_as_planned = all(now.get(ids[n]) == before[n] for n in changing if n in before)
    if not is_as_planned or any(fold(player.name) in others for player in names.values()):
        raise StoreError(_PLAYERS_CHANGED)
    for gone in roster.merged_into:
        merging.merge_players(
            connection, group_id, ids[gone], ids[roster.number_here(before[gone].name)]
        )
    write_names(connection, {id_: player for id_, player in names.items() if player != now[id_]})

    # A merge adds up two players' records, which the copy's record has done already.
    records = matches.plan.earlier_records if roster.merged_into else matches.plan.changed_records
    entered = earlier_records(connection, group_id)
    for wins, stamp in records:
        record = Couple({ids[number]: count for number, count in wins.items()}, stamp)
        # Undo import takes away only a record that the import has brought.
        is_new = frozenset(record.wins) not in entered
        write_earlier_record(connection, group_id, record, import_id if is_new else 0)


def _changes(saved: SavedGame, changed: SavedGame) -> Iterator[Json]:
    """The rows for the log: the details, the removals from the last, the other rounds, the deal."""
    facts = [name for name, value in changed.facts.items() if value != saved.facts[name]]
    if details := [name for name in facts if name != "deal"]:
        old, new = ({name: game.facts[name] for name in details} for game in (saved, changed))
        yield _row(old, new)
    after = {round_.key for round_ in changed.rounds}
    for position, (key, data, _stamp) in reversed(list(enumerate(saved.rounds, 1))):
        if key not in after:
            yield _row(
                {"round": data}, {"round": None}, key, position, saved.rounds.key_at(position - 1)
            )
    before = {round_.key: round_.data for round_ in saved.rounds if round_.key in after}
    in_old_order = iter(before)
    for position, (key, data, _stamp) in enumerate(changed.rounds, 1):
        has_moved = key in before and key != next(in_old_order)
        if before.get(key) != data or has_moved:
            after_key = changed.rounds.key_at(position - 1)
            yield _row({"round": before.get(key)}, {"round": data}, key, position, after_key)
    if "deal" in facts:
        old, new = ({"deal": game.facts["deal"]} for game in (saved, changed))
        yield _row(old, new, position=changed.rounds.count + 1)


def _row(
    old: Json,
    new: Json,
    key: str | None = None,
    position: int | None = None,
    after_key: str | None = None,
) -> Json:
    return {"old": old, "new": new, "round_key": key, "position": position, "after_key": after_key}
