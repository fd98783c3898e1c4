"""Starting a night, saying who is here, and closing it."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.codec.records import Record
from scorekeeper.gin.game import Game
from scorekeeper.gin.nights.pairing import MAX_PLAYERS, MIN_PLAYERS, Pairing, pair_sitting
from scorekeeper.gin.refusals import RulesError
from scorekeeper.gin.rules import Rules
from scorekeeper.gin.sheet import score_game
from scorekeeper.i18n import Message
from scorekeeper.services.games.deciding import digest
from scorekeeper.services.games.starting import add_game
from scorekeeper.store.club import night_writing
from scorekeeper.store.club.night_reading import load_night, night_file_ids
from scorekeeper.store.club.night_writing import NewTable
from scorekeeper.store.club.saved_night import SavedNight
from scorekeeper.store.database.connection import Database, now
from scorekeeper.store.failures import NotFoundError, StoreError
from scorekeeper.store.games.new_games import NewGame, new_uid
from scorekeeper.store.groups import lock_group, update_group
from scorekeeper.store.players import find_or_add


class NightAddress(NamedTuple):
    database: Database
    group_id: int
    night_id: int


class NightRequest(NamedTuple):
    names: Sequence[str]
    pairing: Pairing
    rules: Rules
    date: datetime.date
    key: str
    """The key is the same if the form is sent twice."""
    date_is_set: bool = False


def check_night_rules(rules: Rules) -> None:
    score_game(Game(("", ""), rules))
    if rules.is_running_tally:
        message = Message("A night's games need an end. Give a target or a number of rounds.")
        raise RulesError(message, "target")


def start_night(database: Database, group_id: int, asked: NightRequest) -> int:
    """Draws the order of the players and seats the first sitting. Returns the night's id."""
    check_night_rules(asked.rules)
    with database.writing() as connection:
        names = {id_: name for name, id_ in find_or_add(connection, group_id, asked.names).items()}
        file_id = digest(group_id, asked.key)
        if existing := night_file_ids(connection, group_id).get(file_id):
            return existing
        if not MIN_PLAYERS <= (count := len(names)) <= MAX_PLAYERS:
            message = Message("A night needs %(min)s to %(max)s players, and this has %(count)s.")
            raise StoreError(message.with_values(min=MIN_PLAYERS, max=MAX_PLAYERS, count=count))
        night_id = night_writing.add_night(
            connection,
            group_id,
            file_id,
            date=asked.date.isoformat(),
            date_is_set=asked.date_is_set,
            pairing=asked.pairing.value,
            rules=asked.rules.settings(),
            sitting=1,
            last_key="",
        )
        drawn = Random(file_id).sample(list(names), len(names))
        night_writing.add_attendees(connection, night_id, drawn)
        first = pair_sitting(asked.pairing, drawn, [])
        for number, (one, other) in enumerate(first.pairs, 1):
            game = Game((names[one], names[other]), asked.rules)
            uid = add_table_game(connection, group_id, game, asked.date)
            night_writing.add_tables(connection, night_id, [NewTable(uid, 1, number)])
        night_writing.set_bye(connection, night_id, 1, first.bye)
    return night_id


def add_table_game(connection: Connection, group_id: int, game: Game, date: datetime.date) -> str:
    """Return the new game's uid."""
    new = NewGame(Record(game, None, date), new_uid(), date_is_set=True)
    add_game(connection, group_id, new)
    return new.uid


def add_arrivals(address: NightAddress, names: Sequence[str]) -> None:
    """Add late arrivals, or people who are back. They are seated from the next sitting on."""
    with open_night(address) as (connection, night):
        ids = dict.fromkeys(find_or_add(connection, address.group_id, names).values())
        if len({*night.present, *ids}) > MAX_PLAYERS:
            raise StoreError(Message("A night holds up to %(max)s players.", max=MAX_PLAYERS))
        new_ids = [id_ for id_ in ids if id_ not in night.players]
        night_writing.add_attendees(connection, night.id, new_ids)
        night_writing.set_has_left(connection, night.id, ids, has_left=False)
        night_writing.set_bye_withdrawn(connection, night, ids, withdrawn=False)


def mark_as_left(address: NightAddress, player_id: int) -> str:
    """Return the player's name. Their table stays, as its score may be on paper or a phone."""
    with open_night(address) as (connection, night):
        check_attendees(night, [player_id])
        night_writing.set_has_left(connection, night.id, [player_id], has_left=True)
        if night.table_of(player_id):
            # Ann had a walkover, and was seated after all. Giving up that table must not revive it.
            night_writing.clear_walkovers(connection, night, [player_id])
        if not night.was_played(night.sitting):
            night_writing.set_bye_withdrawn(connection, night, [player_id], withdrawn=True)
    return night.name_of(player_id)


def close_night(address: NightAddress) -> None:
    with locked_night(address) as (connection, night):
        if not night.is_closed:
            night_writing.update_night(connection, night.id, closed_at=now())


def reopen_night(address: NightAddress) -> None:
    with locked_night(address) as (connection, night):
        night_writing.update_night(connection, night.id, closed_at=None)


def name_group(database: Database, group_id: int, name: str) -> None:
    with database.writing() as connection:
        update_group(connection, group_id, name=name or None)


def check_attendees(night: SavedNight, player_ids: Sequence[int]) -> None:
    if not all(player_id in night.players for player_id in player_ids):
        raise NotFoundError(Message("That player is not at this club night."))


@contextmanager
def open_night(address: NightAddress) -> Iterator[tuple[Connection, SavedNight]]:
    with locked_night(address) as (connection, night):
        if night.is_closed:
            raise StoreError(Message("This night is closed. Reopen it first."))
        yield connection, night


@contextmanager
def locked_night(address: NightAddress) -> Iterator[tuple[Connection, SavedNight]]:
    with address.database.writing() as connection:
        lock_group(connection, address.group_id)
        yield connection, load_night(connection, address.group_id, address.night_id)
