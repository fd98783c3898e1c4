"""A night's date and rules, which all of its games share."""

import datetime
from dataclasses import replace

from sqlalchemy import Connection

from scorekeeper.gin.evenings import evening_of
from scorekeeper.gin.rules import Rules
from scorekeeper.gin.stakes import has_stake
from scorekeeper.i18n import Message
from scorekeeper.services.games.changing import GameAddress, make_change
from scorekeeper.services.games.deciding import Edit
from scorekeeper.store.club.night_reading import first_rounds, open_table_of
from scorekeeper.store.club.night_writing import update_night
from scorekeeper.store.club.saved_night import SavedNight
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.game_rows import load_game, save_game
from scorekeeper.store.games.new_games import new_uid
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.store.money import carry_payments

from .running import NightAddress, check_night_rules, locked_night

_MORNING = datetime.timedelta(hours=12)


def arrange_night(address: NightAddress, date: str, rules: Rules) -> None:
    """If `date` is empty, the first score gives the date."""
    with locked_night(address) as (connection, night):
        if rules != night.rules:
            _change_rules(connection, night, rules)
        update_night(connection, night.id, date_is_set=bool(date))
        _move_to(connection, night, date or night.date)


def follow_first_score(
    address: GameAddress, before: SavedGame, *, is_from_paper: bool = False
) -> None:
    """Date the night after a committed write that may have given a game its first round.

    It needs its own transaction: locking the night's other games while holding one can deadlock.
    """
    if before.rounds.count or not before.date_is_set or before.deleted_at:
        return
    with address.database.reading() as connection:
        table = open_table_of(connection, before.id)
    if table is None:
        return
    night_address = NightAddress(address.database, address.group_id, table.night_id)
    with locked_night(night_address) as (connection, night):
        first, *others = first_rounds(connection, night.id) or [{}]
        if others or night.date_is_set or "entered" not in first:
            return
        entered = datetime.datetime.fromisoformat(first["entered"])
        # A slip that is typed in next morning is from the evening before.
        is_next_morning = (entered - _MORNING).date().isoformat() == night.date
        if not (is_from_paper and is_next_morning):
            _move_to(connection, night, max(night.date, evening_of(entered).isoformat()))


def _move_to(connection: Connection, night: SavedNight, date: str) -> None:
    """Move the night and its games to the date. A game that a person has dated keeps its own."""
    if date == night.date:
        return
    update_night(connection, night.id, date=date)
    if night.outcomes and has_stake(night.rules):
        carry_payments(connection, night.group_id, night.date, date)
    for table in night.tables:
        saved = load_game(connection, night.group_id, table.uid, lock=True)
        if saved.facts["date"] == night.date:
            save_game(connection, replace(saved, facts=saved.facts | {"date": date}))


def _change_rules(connection: Connection, night: SavedNight, rules: Rules) -> None:
    check_night_rules(rules)
    update_night(connection, night.id, rules=rules.settings())
    for table in night.tables:
        saved = load_game(connection, night.group_id, table.uid, lock=True)
        if saved.rounds.count:
            raise StoreError(Message("Play has begun, so the night's rules stay as they are."))
        make_change(connection, saved, Edit(new_uid(), {"rules": rules.settings()}, {}))
