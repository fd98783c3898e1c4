"""The payments that players have made to each other."""

from decimal import Decimal
from typing import NamedTuple

from sqlalchemy import Connection, ScalarSelect, func, insert, select, update

from scorekeeper.i18n import Message
from scorekeeper.store.failures import NotFoundError
from scorekeeper.store.games.listing import Dates
from scorekeeper.store.games.stored_game import StoredGame
from scorekeeper.store.games.visibility import revealed
from scorekeeper.store.models import ChangeRow, GameRow, PaymentRow

_MOVED_GAMES_NAMED = 3


class MovedGame(NamedTuple):
    uid: str
    date: str


class Payment(NamedTuple):
    key: str
    payer_id: int
    payee_id: int
    amount: Decimal
    date: str
    games: Dates
    """The days of play that it was for."""


def list_payments(connection: Connection, group_id: int) -> list[Payment]:
    """Those that stand, the newest first."""
    query = select(PaymentRow).filter_by(group_id=group_id, taken_back=False)
    return [
        Payment(
            row.key,
            row.payer_id,
            row.payee_id,
            Decimal(row.amount),
            row.date,
            Dates(row.games_from, row.games_to),
        )
        for row in connection.execute(query.order_by(PaymentRow.date.desc(), PaymentRow.id.desc()))
    ]


def payment_keys(connection: Connection, group_id: int) -> set[str]:
    """Of those that were taken back too."""
    return set(connection.scalars(select(PaymentRow.key).filter_by(group_id=group_id)))


def add_payments(
    connection: Connection, group_id: int, payments: list[Payment], import_id: int = 0
) -> None:
    last_change_id = connection.scalar(select(func.max(ChangeRow.id))) or 0
    rows = [
        {
            "group_id": group_id,
            "key": payment.key,
            "import_id": import_id,
            "payer_id": payment.payer_id,
            "payee_id": payment.payee_id,
            "amount": f"{payment.amount:f}",
            "date": payment.date,
            "games_from": payment.games.first,
            "games_to": payment.games.last,
            "taken_back": False,
            "last_change_id": last_change_id,
        }
        for payment in payments
    ]
    if rows:
        connection.execute(insert(PaymentRow), rows)


def mark_payment_taken_back(connection: Connection, group_id: int, key: str) -> None:
    query = update(PaymentRow).filter_by(group_id=group_id, key=key).values(taken_back=True)
    if not connection.execute(query).rowcount:
        raise NotFoundError(Message("There is no such payment in this group."))


def note_money_moved(connection: Connection, stored: StoredGame, round_key: str) -> None:
    """Remember that a game's money has changed, if this round was there at the last payment."""
    last = _last_payment(stored.group_id)
    paid_after = connection.scalar(select(PaymentRow.last_change_id).filter_by(id=last))
    entered = select(func.min(ChangeRow.id)).filter_by(game_id=stored.id, round_key=round_key)
    first_change = connection.scalar(entered.where(ChangeRow.old["round"].as_string().is_(None)))
    if first_change is None or paid_after is None or first_change <= paid_after:
        connection.execute(update(GameRow).filter_by(id=stored.id).values(moved_after_payment=last))


def carry_payments(connection: Connection, group_id: int, old: str, new: str) -> None:
    """Games have moved to another date. What was paid for the old one now covers both."""
    is_open_ended = PaymentRow.games_to == ""
    covering = update(PaymentRow).where(
        PaymentRow.group_id == group_id,
        PaymentRow.games_from <= old,
        (PaymentRow.games_to >= old) | is_open_ended,
    )
    connection.execute(covering.where(PaymentRow.games_from > new).values(games_from=new))
    later = covering.where(~is_open_ended, PaymentRow.games_to < new)
    connection.execute(later.values(games_to=new))


def games_moved_since_paid(connection: Connection, group_id: int, dates: Dates) -> list[MovedGame]:
    """Those that a payment covered, and whose money has changed with no payment since."""
    covering = select(PaymentRow.id).where(
        PaymentRow.group_id == group_id,
        ~PaymentRow.taken_back,
        (PaymentRow.games_from <= GameRow.date) | GameRow.is_tally,
        (PaymentRow.games_to >= GameRow.date) | (PaymentRow.games_to == ""),
    )
    query = select(GameRow.uid, GameRow.date).where(
        revealed(GameRow, group_id),
        GameRow.moved_after_payment >= _last_payment(group_id),
        GameRow.date.between(dates.first, dates.bounds[1]) | GameRow.is_tally,
        covering.exists(),
    )
    return list(map(MovedGame._make, connection.execute(query.limit(_MOVED_GAMES_NAMED))))


def _last_payment(group_id: int) -> ScalarSelect[int]:
    standing = select(func.max(PaymentRow.id)).filter_by(group_id=group_id, taken_back=False)
    return standing.scalar_subquery()


def merge_payments(connection: Connection, gone_id: int, kept_id: int) -> None:
    """What the two paid each other now cancels out, and so counts as taken back."""
    connection.execute(update(PaymentRow).filter_by(payer_id=gone_id).values(payer_id=kept_id))
    connection.execute(update(PaymentRow).filter_by(payee_id=gone_id).values(payee_id=kept_id))
    to_oneself = update(PaymentRow).filter_by(payer_id=kept_id, payee_id=kept_id)
    connection.execute(to_oneself.values(taken_back=True))
