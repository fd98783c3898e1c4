"""Taking in an entry for the round in play, exactly once and never over another's.

Entries come from the plain forms, and from release 1's page. The play screen uses `syncing`.
"""

import datetime
from dataclasses import replace

from sqlalchemy import Connection

from scorekeeper.codec.entry_json import Entry, read_entry
from scorekeeper.codec.shapes import Json
from scorekeeper.gin.hands.counted_table import without_false_cards
from scorekeeper.gin.refusals import RoundError
from scorekeeper.gin.rounds import Deal, GoOut, Points, Round, Tables, is_correction
from scorekeeper.i18n import Message
from scorekeeper.services.submissions import evening_of
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.change_log import Kind, change_by_key, list_changes, write_receipt
from scorekeeper.store.games.game_rows import with_round, with_rounds_from
from scorekeeper.store.games.stored_game import StoredGame

from . import entry_conflicts as conflicts
from .changing import Edit, GameAddress, locked_game, make_change, take_back


def enter(address: GameAddress, data: Json, now: datetime.datetime | None) -> Message | None:
    """Returns what its author should be told. Raises ConflictError if they have to choose.

    `now` is None for an entry that may have waited on a phone for days.
    """
    with locked_game(address) as (connection, stored):
        entry = read_entry(data, stored.codec, stored.sheet.seating)
        if earlier := change_by_key(connection, stored, entry.key):
            if entry.withdrawn and earlier.kind != Kind.RECEIPT and not earlier.taken_back:
                take_back(connection, stored, earlier)
            return None
        stored = with_rounds_from(connection, stored, entry.position - 1)
        stored = with_round(connection, stored, entry.after)
        position, count = _place(connection, stored, entry), stored.rounds.count
        if entry.withdrawn:
            # The request that carried it may still be on its way, and later entries may follow it.
            write_receipt(connection, stored, entry.key, stored.rounds.key_at(min(position, count)))
            return None
        if position <= count:
            return _meet_saved_round(connection, stored, entry, position)
        if stored.facts["abandoned"]:
            raise StoreError(Message("This game was abandoned. Resume it to go on."))
        if entry.play:
            return _enter_play(connection, stored, entry, entry.play, now)
        _change_deal(connection, stored, entry, _dealt(stored, entry))
        return None


def _place(connection: Connection, stored: StoredGame, entry: Entry) -> int:
    """Behind the round that its author saw last: others may have come or gone before that one."""
    rounds = stored.rounds
    if anchor := rounds.position_of(entry.after):
        return anchor + 1
    if not (rounds.count and entry.after):
        return entry.position
    # An entry that met a saved round, and agreed or gave way, stands for that round.
    seen = change_by_key(connection, stored, entry.after)
    if seen and (anchor := rounds.position_of(seen.round_key)):
        return anchor + 1
    # That round is gone. One that has been entered since may be the very one that this reports.
    last = change_by_key(connection, stored, rounds.last_key)
    unseen = last and last.id > (seen.id if seen else 0)
    return min(entry.position, rounds.count if unseen else rounds.count + 1)


def _dealt(stored: StoredGame, entry: Entry) -> Deal:
    deal = stored.game.deal
    if entry.upcard:
        conflicts.check_upcard(stored, entry, entry.upcard)
        return replace(deal, upcards={**deal.upcards, entry.table: entry.upcard})
    if deal.finished and entry.seating != stored.sheet.seating:
        raise StoreError(
            Message("One table has finished, so the players cannot change places now.")
        )
    return replace(deal, seating=entry.seating)


def _change_deal(connection: Connection, stored: StoredGame, entry: Entry, deal: Deal) -> None:
    make_change(connection, stored, Edit(entry.key, {"deal": stored.codec.write_deal(deal)}))


def _enter_play(
    connection: Connection,
    stored: StoredGame,
    entry: Entry,
    play: Round,
    now: datetime.datetime | None,
) -> Message | None:
    way, deal = stored.game.way, stored.game.deal
    conflicts.check_not_ended(stored, entry, play)
    play = without_false_cards(way, play)
    if not isinstance(play, Points | Tables):
        way.score_table(play, entry.table)
        if waiting := deal.finished.get(entry.table):
            if waiting == play:
                write_receipt(connection, stored, entry.key)
                return Message("That table was already entered, the same as yours. It counts once.")
            conflicts.check_table(stored, entry, play, waiting)
        elif isinstance(play, GoOut):
            conflicts.check_upcard_of_play(stored, entry, play)
    elif deal.finished and not is_correction(play) and not _includes(play, deal):
        conflicts.check_waiting_table(stored, entry, play, next(iter(deal.finished.values())))
    collected = way.collect(deal, stored.sheet.seating, entry.table, play)
    if isinstance(collected, Deal):
        _change_deal(connection, stored, entry, collected)
        return None
    new: Json = {}
    if deal != Deal() and not is_correction(collected):
        chosen = None if deal.seating == stored.sheet.standing.seating else deal.seating
        collected, new["deal"] = replace(collected, seating=chosen), {}
    if now:
        collected = replace(collected, entered=now.replace(tzinfo=None))
        if _takes_date_of_first_round(connection, stored, now):
            new["date"] = now.date().isoformat()
    new["round"] = stored.codec.write(collected)
    make_change(connection, stored, Edit(entry.key, new, entry.key))
    return None


def _takes_date_of_first_round(
    connection: Connection, stored: StoredGame, now: datetime.datetime
) -> bool:
    """A rematch may wait for days. A date that was given by hand or by a file stays."""
    date = stored.facts["date"]
    if stored.rounds.count or stored.import_id or evening_of(now, date).isoformat() <= date:
        return False
    return not any("note" in change.new for change in list_changes(connection, stored, 0, 50))


def _meet_saved_round(
    connection: Connection, stored: StoredGame, entry: Entry, position: int
) -> Message | None:
    if entry.play is None:
        write_receipt(connection, stored, entry.key)
        return None
    key = stored.rounds.key_at(position)
    rival = saved = stored.round_at(position)
    play = without_false_cards(stored.game.way, entry.play)
    mended = replace(play, seating=saved.seating, entered=saved.entered)
    if isinstance(saved, Tables) and not isinstance(play, Points | Tables):
        rival = saved.tables[entry.table]
        plays = (play if n == entry.table else other for n, other in enumerate(saved.tables))
        mended = replace(saved, tables=tuple(plays))
    if rival == play:
        write_receipt(connection, stored, entry.key, key)
        message = Message(
            "Round %(number)d was already entered, the same as yours. It counts once."
        )
        return message.with_values(number=position)
    conflicts.check_round(stored, entry, play, rival, position)
    make_change(connection, stored, Edit(entry.key, {"round": stored.codec.write(mended)}, key))
    return None


def _includes(play: Round, deal: Deal) -> bool:
    if not isinstance(play, Tables):
        return False
    if len(play.tables) != 2:
        raise RoundError(Message("A partnership's round needs the results of two tables."))
    return all(play.tables[table] == waiting for table, waiting in deal.finished.items())
