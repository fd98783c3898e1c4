"""A group's currency, what its stakes add up to, its payments, and stakes given to past games."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from babel.core import get_global
from sqlalchemy import ColumnElement, Connection, ScalarSelect, func, insert, or_, select, update

from scorekeeper.gin.rules import Rules
from scorekeeper.gin.stakes import has_stake, rounded_to_coins
from scorekeeper.i18n import Message

from .failures import NotFoundError
from .games.listing import Dates, Filter
from .games.saved_game import SavedGame
from .games.visibility import live_games, revealed
from .models.games import ChangeRow, GameRow, ResultRow
from .models.groups import GroupRow, PaymentRow, PlayerRow
from .statistics.selection import Results

HAS_STAKE = or_(ResultRow.stake != "", ResultRow.game_stake != "")

_HALVES = ("half_stakes_won", "half_game_stakes_won")
_MOVED_GAMES_NAMED = 3

KEY_PREFIX = "stakes:"
"""When many games get a stake together, their changes share one key with this prefix."""


def group_currency(connection: Connection, group_id: int) -> str | None:
    """An ISO 4217 code, or None while the group has not named one."""
    return connection.scalar(select(GroupRow.currency).filter_by(id=group_id))


def write_currency_if_none(connection: Connection, group_id: int, currency: str) -> None:
    without_one = update(GroupRow).filter_by(id=group_id, currency=None)
    connection.execute(without_one.values(currency=currency))


def plays_for_money(connection: Connection, group_id: int) -> bool:
    """Whether the group has a game with a stake, or a payment. If not, no page speaks of money."""
    a_stake = select(ResultRow.game_id).where(revealed(ResultRow, group_id), HAS_STAKE)
    a_payment = select(PaymentRow.id).filter_by(group_id=group_id, taken_back=False)
    return bool(connection.scalar(select(or_(a_stake.exists(), a_payment.exists()))))


def who_played_for(connection: Connection, group_id: int, rules: Rules) -> list[str]:
    """The names of all who have had a game with these stakes."""
    if not has_stake(rules):
        return []
    game_stake = "" if rules.is_running_tally else rules.game_stake or ""
    staked = select(ResultRow.player_id).filter_by(stake=rules.stake or "", game_stake=game_stake)
    players = PlayerRow.id.in_(staked.where(revealed(ResultRow, group_id)))
    return list(connection.scalars(select(PlayerRow.name).where(players)))


def nets_by_player(results: Results) -> dict[int, Decimal]:
    """What each player of a game with a stake has won, exactly, whether paid or not."""
    sums = results.where(HAS_STAKE).sums(["player_id", "stake", "game_stake"], _HALVES)
    nets: dict[int, Decimal] = defaultdict(Decimal)
    for (player_id, stake, game_stake), won in sums.items():
        nets[player_id] += _net(stake, game_stake, won)
    return dict(sorted(nets.items()))


def rounded_by_evening(results: Results, currency: str | None) -> dict[int, Decimal]:
    """What each player gets if every evening is settled by itself."""
    sums = results.where(HAS_STAKE).sums(["date", "player_id", "stake", "game_stake"], _HALVES)
    evenings: dict[str, dict[int, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    for (date, player_id, stake, game_stake), won in sorted(sums.items()):
        evenings[date][player_id] += _net(stake, game_stake, won)
    nets: dict[int, Decimal] = defaultdict(Decimal)
    for exact in evenings.values():
        for player_id, amount in in_coins(exact, currency).items():
            nets[player_id] += amount
    return nets


def days_with_stakes(results: Results) -> Dates:
    """Return the first and the last day with a stake. Both are empty if there is none."""
    query = select(func.min(ResultRow.date), func.max(ResultRow.date))
    first, last = results.connection.execute(query.where(*results.conditions, HAS_STAKE)).one()
    return Dates(first or "", last or "")


def in_coins(amounts: Mapping[int, Decimal], currency: str | None) -> dict[int, Decimal]:
    return rounded_to_coins(amounts, smallest_coin(currency))


def smallest_coin(currency: str | None) -> Decimal:
    """The coin is from Unicode's CLDR: 0.05 for Swiss francs, 1 for yen, and 0.01 for none."""
    fractions = get_global("currency_fractions")
    _digits, _step, cash_digits, cash_step = fractions.get(currency or "", fractions["DEFAULT"])
    return Decimal(cash_step or 1).scaleb(-cash_digits)


def nets_on_its_evening(connection: Connection, saved: SavedGame) -> dict[str, dict[str, str]]:
    """By uid and name, what this game's players have won in each game of its evening."""
    query = select(GameRow.uid, ResultRow).join(GameRow).where(HAS_STAKE)
    query = query.where(revealed(ResultRow, saved.group_id), ResultRow.date == saved.facts["date"])
    names = dict(zip(saved.player_ids, saved.players, strict=True))
    nets: dict[str, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    for row in connection.execute(query.where(ResultRow.player_id.in_(names))).mappings():
        nets[row["uid"]][names[row["player_id"]]] += _net(row["stake"], row["game_stake"], row)
    return {uid: {name: f"{net:f}" for name, net in won.items()} for uid, won in nets.items()}


def _net(stake: str, game_stake: str, won: Mapping[Any, int]) -> Decimal:
    halves = Decimal(stake or 0) * won["half_stakes_won"]
    return (halves + Decimal(game_stake or 0) * won["half_game_stakes_won"]) / 2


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
    """Return the payments that were not taken back, newest first."""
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
    """The keys include those of payments that were taken back."""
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


def note_money_moved(connection: Connection, saved: SavedGame, round_key: str) -> None:
    """Record that a game's worth has changed, if this round was there at the last payment."""
    last = _last_payment(saved.group_id)
    paid_after = connection.scalar(select(PaymentRow.last_change_id).filter_by(id=last))
    entered = select(func.min(ChangeRow.id)).filter_by(game_id=saved.id, round_key=round_key)
    first_change = connection.scalar(entered.where(ChangeRow.old["round"].as_string().is_(None)))
    if first_change is None or paid_after is None or first_change <= paid_after:
        connection.execute(update(GameRow).filter_by(id=saved.id).values(moved_after_payment=last))


def carry_payments(connection: Connection, group_id: int, old: str, new: str) -> None:
    """Widen the payments for the old date to cover the new one, after games have moved there."""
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
    """Return the games that were paid for, and whose worth has changed since the last payment."""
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


class StakeChange(NamedTuple):
    key: str
    at: int
    games: int
    stake: str | None
    game_stake: str | None


def games_to_stake(
    connection: Connection, group_id: int, chosen: Filter, key: str, *, staked_too: bool
) -> list[str]:
    """The uids of the chosen games that the change with this key has not reached yet."""
    reached = select(ChangeRow.id).filter_by(game_id=GameRow.id, key=key).exists()
    query = select(GameRow.uid).where(*chosen.conditions(group_id), ~reached)
    if not staked_too:
        staked = select(ResultRow.game_id).where(ResultRow.group_id == group_id, HAS_STAKE)
        query = query.where(GameRow.id.not_in(staked))
    return list(connection.scalars(query.order_by(GameRow.id)))


def games_staked_by(
    connection: Connection, group_id: int, key: str, *, unchanged_only: bool = False
) -> list[str]:
    """The uids of the games with this change, or only of those whose rules are as it left them."""
    query = select(GameRow.uid, GameRow.rules, ChangeRow.new).join(ChangeRow)
    query = query.where(*_standing(group_id), ChangeRow.key == key).order_by(GameRow.id)
    return [
        uid
        for uid, rules, new in connection.execute(query)
        if not unchanged_only or new == {"rules": rules}
    ]


def stake_changes(connection: Connection, group_id: int, limit: int) -> list[StakeChange]:
    """Return the changes of stakes that still hold in some game, newest first."""
    newest = func.max(ChangeRow.id)
    query = (
        select(newest, func.count())
        .join(GameRow)
        .where(*_standing(group_id), ChangeRow.key.startswith(KEY_PREFIX))
        .group_by(ChangeRow.key)
        .order_by(newest.desc())
    )
    changes = []
    for change_id, games in connection.execute(query.limit(limit)).all():
        row = connection.execute(select(ChangeRow).filter_by(id=change_id)).one()
        rules = row.new["rules"]
        changes.append(StakeChange(row.key, row.at, games, rules["stake"], rules.get("game_stake")))
    return changes


def _standing(group_id: int) -> list[ColumnElement[bool]]:
    return [live_games(group_id), ChangeRow.new.is_not(None), ~ChangeRow.taken_back]
