"""Seating the next sitting, and changing the seats of the current one."""

import datetime
from dataclasses import replace

from sqlalchemy import Connection

from scorekeeper.gin.game import Game
from scorekeeper.gin.nights.pairing import MAX_SITTINGS, Pair, Pairing, due_for_bye, pair_sitting
from scorekeeper.i18n import Message
from scorekeeper.services.games.changing import StaleError
from scorekeeper.services.games.deciding import Submission, digest
from scorekeeper.store.club import night_writing
from scorekeeper.store.club.night_reading import find_table, interrupted_game
from scorekeeper.store.club.night_writing import NewTable
from scorekeeper.store.club.saved_night import SavedNight, Table
from scorekeeper.store.database.connection import now
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.game_rows import load_game, save_game
from scorekeeper.store.games.stamping import moved

from .running import NightAddress, add_table_game, check_attendees, open_night


class StillPlayingError(StoreError):
    """Some tables are still in play. The organiser may go on all the same."""


def seating_version(night: SavedNight) -> str:
    return digest(night.sitting, night.current_bye, [table.uid for table in night.current_tables])


def seat_next_sitting(address: NightAddress, after: int, *, even_if_playing: bool) -> None:
    """However many taps or organisers ask for the sitting that follows `after`, there is one."""
    with open_night(address) as (connection, night):
        if night.sitting != after:
            return
        if len(night.present) < 2:
            raise StoreError(Message("A sitting needs at least two players."))
        if night.sitting >= MAX_SITTINGS:
            raise StoreError(Message("A night holds up to %(max)s sittings.", max=MAX_SITTINGS))
        if not even_if_playing and not all(table.is_over for table in night.current_tables):
            raise StillPlayingError(Message("Some tables have not finished."))
        players = night.present
        if night.pairing is Pairing.WINNERS:
            players = [rank.player for rank in night.standings if rank.player in players]
        following = pair_sitting(night.pairing, players, night.sittings)
        night = replace(night, sitting=after + 1)
        night_writing.update_night(connection, night.id, sitting=night.sitting)
        for number, pair in enumerate(following.pairs, 1):
            _seat(connection, night, number, pair)
        night_writing.set_bye(connection, night.id, night.sitting, following.bye)


def swap_seats(address: NightAddress, pair: Pair, sent: Submission) -> None:
    """Swap two players, who may be at a table that has not begun, have the bye, or await a seat."""
    with open_night(address) as (connection, night):
        if not _is_new(connection, night, sent):
            return
        check_attendees(night, pair)
        one, other = pair
        swapped = {one: other, other: one}
        if one == other or (night.table_of(one) and night.table_of(one) == night.table_of(other)):
            raise StoreError(Message("Choose two players who are not at the same table."))
        for table in night.current_tables:
            if swapped.keys() & table.player_ids:
                _withdraw(connection, night, table)
                first, second = (swapped.get(id_, id_) for id_ in table.player_ids)
                if first in night.present or second in night.present:
                    _seat(connection, night, table.number, (first, second))
        if night.current_bye in swapped:
            _give_bye(connection, night, swapped[night.current_bye])


def seat_waiting_pair(address: NightAddress, sent: Submission) -> None:
    """Give a table to the first two players who have none. If one had the bye, it is cancelled."""
    with open_night(address) as (connection, night):
        if not _is_new(connection, night, sent):
            return
        if len(night.without_table) < 2:
            raise StoreError(Message("There are no longer two players without a table."))
        one, other = night.without_table[:2]
        number = max((table.number for table in night.current_tables), default=0) + 1
        _seat(connection, night, number, (one, other))
        if night.current_bye in (one, other):
            night_writing.set_bye(connection, night.id, night.sitting, None)


def give_walkover(address: NightAddress, leaver: int, sent: Submission) -> None:
    """The leaver's opponent wins as by a bye. The game goes to the bin, with any rounds."""
    with open_night(address) as (connection, night):
        check_attendees(night, [leaver])
        if not _is_new(connection, night, sent):
            return
        table = night.table_of(leaver)
        if table is None or table.winner is not None:
            raise StoreError(Message("That player has no unfinished game in this sitting."))
        if len(night.current_tables) == 1:
            raise StoreError(
                Message("This is the sitting's only table, so nobody wins by default.")
            )
        _withdraw(connection, night, table, even_if_begun=True)
        night_writing.add_walkover(connection, night.id, night.sitting, table.opponent_of(leaver))


def count_reseated_table(address: NightAddress, uid: str) -> bool:
    """A table that finished with no connection takes the place of those its players were given.

    If one of those has begun, its game counts outside the night instead, and this returns False.
    """
    with open_night(address) as (connection, night):
        find_table(connection, night.id, uid)
        played = next((table for table in night.reseated if table.uid == uid), None)
        if played is None:
            return True
        saved = load_game(connection, night.group_id, uid, lock=True)
        save_game(connection, moved(connection, saved, into_bin=False))
        pair = set(played.player_ids)
        given = [table for table in night.tables_of(played.sitting) if pair & {*table.player_ids}]
        if any(table.has_begun for table in given):
            night_writing.remove_reseated_table(connection, night.id, uid)
            return False
        for table in given:
            _withdraw(connection, night, table)
        freed = {id_ for table in given for id_ in table.player_ids} - pair
        if night.byes.get(played.sitting) in pair:
            night_writing.set_bye(connection, night.id, played.sitting, min(freed, default=None))
        night_writing.set_table_withdrawn(connection, saved.id, withdrawn=False)
        night_writing.update_night(connection, night.id, sitting=max(night.sitting, played.sitting))
    return True


def leave_out_reseated_table(address: NightAddress, uid: str) -> None:
    with open_night(address) as (connection, night):
        find_table(connection, night.id, uid)
        night_writing.remove_reseated_table(connection, night.id, uid)


def take_back_sitting(address: NightAddress, sitting: int) -> bool:
    """Refuse once any table has begun. Returns whether anything is left of the night."""
    with open_night(address) as (connection, night):
        if night.sitting != sitting:
            return True
        for table in night.current_tables:
            _withdraw(connection, night, table)
        night_writing.set_bye(connection, night.id, sitting, None)
        night_writing.clear_walkovers(connection, night, night.players)
        if sitting > 1:
            night_writing.update_night(connection, night.id, sitting=sitting - 1)
        goes_on = night.tables != night.current_tables
        if not goes_on:
            night_writing.update_night(connection, night.id, closed_at=now())
    return goes_on


def _is_new(connection: Connection, night: SavedNight, sent: Submission) -> bool:
    """Return False for a form that is sent twice, which would otherwise swap the seats back."""
    if night.last_key == sent.key:
        return False
    if sent.seen != seating_version(night):
        raise StaleError(Message("The seating has changed meanwhile. Check it, and try again."))
    night_writing.update_night(connection, night.id, last_key=sent.key)
    return True


def _seat(connection: Connection, night: SavedNight, number: int, pair: Pair) -> None:
    """If Bob left at 55–17 and is seated with Ann again, they go on with that game."""
    if uid := interrupted_game(connection, night, pair):
        saved = load_game(connection, night.group_id, uid, lock=True)
        save_game(connection, moved(connection, saved, into_bin=False))
        night_writing.remove_reseated_table(connection, night.id, uid)
    else:
        game = Game(tuple(map(night.name_of, pair)), night.rules)
        date = datetime.date.fromisoformat(night.date)
        uid = add_table_game(connection, night.group_id, game, date)
    night_writing.add_tables(connection, night.id, [NewTable(uid, night.sitting, number)])


def _withdraw(
    connection: Connection, night: SavedNight, table: Table, *, even_if_begun: bool = False
) -> None:
    """Bin the table's game. If it were reused, a late round would count for the new players."""
    saved = load_game(connection, night.group_id, table.uid, lock=True)
    if saved.rounds.count and (saved.sheet_end.standing.winner is not None or not even_if_begun):
        message = Message("Table %(number)d has begun, so its players stay where they are.")
        raise StoreError(message.with_values(number=table.number))
    save_game(connection, moved(connection, saved, into_bin=True))
    night_writing.set_table_withdrawn(connection, saved.id, withdrawn=True)


def _give_bye(connection: Connection, night: SavedNight, player_id: int) -> None:
    """Give the player the bye. If they have left, the sitting has no bye."""
    if night.players[player_id].has_left:
        night_writing.set_bye(connection, night.id, night.sitting, None)
        return
    if player_id not in due_for_bye(night.present, night.sittings[:-1]):
        message = Message("%(name)s has had a bye. Nobody has another before all have had theirs.")
        raise StoreError(message.with_values(name=night.name_of(player_id)))
    night_writing.set_bye(connection, night.id, night.sitting, player_id)
