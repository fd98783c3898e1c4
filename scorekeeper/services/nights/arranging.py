"""A night's date and rules, which all of its games share."""

import datetime
from dataclasses import replace

from sqlalchemy import Connection

from scorekeeper.gin.evenings import evening_of
from scorekeeper.gin.rules import Rules
from scorekeeper.i18n import Message
from scorekeeper.services.games.changing import GameAddress, make_change
from scorekeeper.services.games.deciding import Edit
from scorekeeper.store.club.night_reading import first_rounds, open_table_of
from scorekeeper.store.club.night_writing import update_night
from scorekeeper.store.club.stored_night import StoredNight
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.game_rows import load_game, save_game
from scorekeeper.store.games.new_games import new_uid
from scorekeeper.store.games.stored_game import StoredGame

from .running import NightAddress, check_night_rules, locked_night


def arrange_night(address: NightAddress, date: str, rules: Rules | None) -> None:
    """With no date, the first score gives it. With no rules, they stay."""
    with locked_night(address) as (connection, night):
        if rules and rules != night.rules:
            _change_rules(connection, night, rules)
        update_night(connection, night.id, date_is_set=bool(date))
        _move_to(connection, night, date or night.date)


def follow_first_score(address: GameAddress, before: StoredGame) -> None:
    """Call this after a write that may have given a game its first round, once that is committed.

    It locks the night's other games, which a write that holds one of them could not safely do.
    """
    if before.rounds.count or not before.date_is_set:
        return
    with address.database.reading() as connection:
        table = open_table_of(connection, before.id)
    if table is None or table.sitting > 1 or before.deleted_at:
        return
    night_address = NightAddress(address.database, address.group_id, table.night_id)
    with locked_night(night_address) as (connection, night):
        times = [
            data["entered"] for data in first_rounds(connection, night.id) if "entered" in data
        ]
        # A night that has moved on to its second sitting was played, whenever its slips come in.
        if times and night.sitting == 1 and not night.date_is_set:
            first = datetime.datetime.fromisoformat(min(times))
            _move_to(connection, night, evening_of(first).isoformat())


def _move_to(connection: Connection, night: StoredNight, date: str) -> None:
    """A game that a person has given another date keeps that."""
    if date == night.date:
        return
    update_night(connection, night.id, date=date)
    for table in night.tables:
        stored = load_game(connection, night.group_id, table.uid, lock=True)
        if stored.facts["date"] == night.date:
            save_game(connection, replace(stored, facts=stored.facts | {"date": date}))


def _change_rules(connection: Connection, night: StoredNight, rules: Rules) -> None:
    check_night_rules(rules)
    update_night(connection, night.id, rules=rules.settings())
    for table in night.tables:
        stored = load_game(connection, night.group_id, table.uid, lock=True)
        if stored.rounds.count:
            raise StoreError(Message("Play has begun, so the night's rules stay as they are."))
        make_change(connection, stored, Edit(new_uid(), {"rules": rules.settings()}, {}))
