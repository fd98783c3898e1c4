"""Settling up, giving past games a stake, and the currency. No amount is ever converted."""

import datetime
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.gin.evenings import evening_of
from scorekeeper.gin.stakes import Debt, payments_to_settle, settling_order
from scorekeeper.i18n import Message
from scorekeeper.store import money
from scorekeeper.store.database.connection import Database, batches
from scorekeeper.store.failures import NotFoundError
from scorekeeper.store.games import change_log
from scorekeeper.store.games.game_rows import game_if_any
from scorekeeper.store.games.listing import Dates, Filter
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.store.groups import lock_group
from scorekeeper.store.money import Payment
from scorekeeper.store.players import find_player, player_names
from scorekeeper.store.statistics.selection import Results, select_results

from .games.changing import StaleError, make_change, take_back
from .games.deciding import Edit, Submission

_NO_LAST_DAY = datetime.date.max.isoformat()

MAX_GAMES_AT_ONCE = 500
_GAMES_IN_A_TRANSACTION = 20


class Settlement(NamedTuple):
    """Players are given by id. Each kind of amount is in whole coins, and adds up to zero."""

    names: dict[int, str]
    currency: str | None
    nets: dict[int, Decimal]
    """What each player won in the games. Empty if none of them had a stake."""
    won: Mapping[int, Decimal]
    """What each player won in the games of `dates`."""
    received: dict[int, Decimal]
    """What each player was paid for `dates`, less what they paid."""
    unpaid: dict[int, Decimal]
    """What each player is still owed."""
    to_pay: list[Debt[int]]
    paid: Sequence[Payment]
    """The payments, newest first."""
    dates: Dates
    """What `unpaid` covers: more than was asked for, if a payment covered more."""


def settle_dates(connection: Connection, group_id: int, dates: Dates) -> Settlement:
    """Work out what is owed for the games of these days, or of all days if there are no dates.

    A payment cannot be split between the days that it was for. So if one was for some of these days
    and for others too, what is left to pay is worked out over all of them.
    """
    currency, names = money.group_currency(connection, group_id), player_names(connection, group_id)
    covered, paid = _payments_bearing_on(dates, money.list_payments(connection, group_id))
    received: dict[int, Decimal] = defaultdict(Decimal)
    for payment in paid:
        received[payment.payer_id] -= payment.amount
        received[payment.payee_id] += payment.amount
    nets = won = _won(_staked_results(connection, group_id, covered), received, len(paid), currency)
    if covered != dates:
        nets = money.in_coins(
            money.nets_by_player(_staked_results(connection, group_id, dates)), currency
        )
    won = {id_: won.get(id_, Decimal(0)) for id_ in sorted({*won, *received})}
    unpaid = money.in_coins({id_: won[id_] - received[id_] for id_ in won}, currency)
    to_pay = payments_to_settle({id_: unpaid[id_] for id_ in settling_order(won)})
    return Settlement(names, currency, nets, won, dict(received), unpaid, to_pay, paid, covered)


def mark_paid(
    database: Database, group_id: int, debt: Debt[int], dates: Dates, sent: Submission
) -> None:
    """Record one of the payments that `settle_dates` proposed, unless it no longer does."""
    with database.writing() as connection:
        lock_group(connection, group_id)
        if sent.key in money.payment_keys(connection, group_id):
            return
        settlement = settle_dates(connection, group_id, dates)
        if debt not in settlement.to_pay:
            message = Message(
                "The amounts changed meanwhile, perhaps because another phone recorded this "
                "payment. Nothing was added. Here is what is left to pay."
            )
            raise StaleError(message)
        _add_payment(connection, group_id, debt, sent.key, evening_of(sent.now), settlement.dates)


def record_payment(
    database: Database, group_id: int, paid: Debt[int], dates: Dates, key: str, day: datetime.date
) -> None:
    """Record any amount that one player paid another for the games of these days."""
    with database.writing() as connection:
        lock_group(connection, group_id)
        if key in money.payment_keys(connection, group_id):
            return
        for player_id in (paid.payer, paid.payee):
            find_player(connection, group_id, player_id)
        covered, _paid = _payments_bearing_on(dates, money.list_payments(connection, group_id))
        _add_payment(connection, group_id, paid, key, day, covered)


def take_back_payment(database: Database, group_id: int, key: str) -> None:
    with database.writing() as connection:
        lock_group(connection, group_id)
        money.mark_payment_taken_back(connection, group_id, key)


def _payments_bearing_on(dates: Dates, paid: Sequence[Payment]) -> tuple[Dates, list[Payment]]:
    """Return `dates`, widened until no payment's days lie partly outside, and their payments."""
    while True:
        touching = [payment for payment in paid if _overlap(payment.games, dates)]
        ranges = [dates, *(payment.games for payment in touching)]
        wider = Dates(min(days.first for days in ranges), max(ranges, key=_last_day).last)
        if wider == dates:
            return dates, touching
        dates = wider


def _overlap(one: Dates, other: Dates) -> bool:
    return one.first <= _last_day(other) and other.first <= _last_day(one)


def _last_day(dates: Dates) -> str:
    return dates.last or _NO_LAST_DAY


def _staked_results(connection: Connection, group_id: int, dates: Dates) -> Results:
    return select_results(connection, group_id, dates, money.HAS_STAKE, undated_first=True)


def _won(
    results: Results, received: Mapping[int, Decimal], payments: int, currency: str | None
) -> dict[int, Decimal]:
    """In whole coins. Two evenings of 9.825, each paid as 9.83, leave no cent to pay back."""
    exact, coin = money.nets_by_player(results), money.smallest_coin(currency)
    as_paid = {id_: received.get(id_, Decimal(0)) for id_ in exact}
    gap = max((abs(exact[id_] - as_paid[id_]) for id_ in exact), default=0)
    if gap < coin * payments and (
        gap < coin or as_paid == money.rounded_by_evening(results, currency)
    ):
        return as_paid
    return money.in_coins(exact, currency)


def _add_payment(
    connection: Connection,
    group_id: int,
    paid: Debt[int],
    key: str,
    day: datetime.date,
    dates: Dates,
) -> None:
    # The payment covers the days that have had play so far, and not later days of an open range.
    played = money.days_with_stakes(_staked_results(connection, group_id, dates))
    if not played.last:
        played = Dates(dates.first, dates.last or max(dates.first, day.isoformat()))
    payment = Payment(key, paid.payer, paid.payee, paid.amount, day.isoformat(), played)
    money.add_payments(connection, group_id, [payment])


class Stakes(NamedTuple):
    stake: str | None
    game_stake: str | None


class Progress(NamedTuple):
    changed: int
    """The number of games that now have the new stakes."""
    remaining: int
    """The number of games that this call did not reach. Call again for them."""


def set_stakes(
    database: Database, group_id: int, chosen: Filter, stakes: Stakes, key: str, *, staked_too: bool
) -> Progress:
    """A game that has a stake keeps it, unless `staked_too`."""
    key = money.KEY_PREFIX + key

    def change(connection: Connection, saved: SavedGame) -> None:
        rules = replace(saved.setup.rules, stake=stakes.stake, game_stake=stakes.game_stake)
        make_change(connection, saved, Edit(key, {"rules": rules.settings()}, seen={}))

    with database.reading() as connection:
        uids = money.games_to_stake(connection, group_id, chosen, key, staked_too=staked_too)
    return _change_each(database, group_id, uids, key, change)


def take_back_stakes(database: Database, group_id: int, key: str) -> Progress:
    """`key` is a `StakeChange`'s. A game whose rules have changed since is left as it is."""
    if not key.startswith(money.KEY_PREFIX):
        raise NotFoundError(Message("There is no such change of stakes."))

    def change(connection: Connection, saved: SavedGame) -> None:
        made = change_log.change_by_key(connection, saved, key)
        if made and not made.taken_back and made.new["rules"] == saved.facts["rules"]:
            take_back(connection, saved, made)

    with database.reading() as connection:
        uids = money.games_staked_by(connection, group_id, key, unchanged_only=True)
    return _change_each(database, group_id, uids, key, change)


def _change_each(
    database: Database,
    group_id: int,
    uids: Sequence[str],
    key: str,
    change: Callable[[Connection, SavedGame], None],
) -> Progress:
    this_time = uids[:MAX_GAMES_AT_ONCE]
    for some in batches(this_time, _GAMES_IN_A_TRANSACTION):
        with database.writing() as connection:
            for uid in some:
                saved = game_if_any(connection, group_id, uid, lock=True)
                if saved and saved.deleted_at is None:
                    change(connection, saved)
        # Other processes find SQLite's lock free only by trying, so leave them a gap.
        time.sleep(0.01)
    with database.reading() as connection:
        changed = len(money.games_staked_by(connection, group_id, key))
    return Progress(changed, len(uids) - len(this_time))


def adopt_currency(database: Database, group_id: int, currency: str | None) -> None:
    """Take the currency that a stake was typed in, unless the group has one already."""
    if currency:
        with database.writing() as connection:
            money.write_currency_if_none(connection, group_id, currency)
