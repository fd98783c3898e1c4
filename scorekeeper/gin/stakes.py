"""What stakes are worth to each player, and how to settle them, in exact decimals."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import permutations, product
from typing import Generic, NamedTuple, TypeVar

from .rules import Rules
from .ways import Way
from .ways.way import Seats

Party = TypeVar("Party", bound=Hashable)


class Debt(NamedTuple, Generic[Party]):
    payer: Party
    payee: Party
    amount: Decimal


class Balance(NamedTuple):
    """By side: the points that `stake` is paid on, and the games that `game_stake` is."""

    points: Sequence[int]
    games: Sequence[int]


class Winnings(NamedTuple):
    """The multiples of each stake that one player gains. Partners share, so these can be halves."""

    points: Decimal
    games: Decimal


def has_stake(rules: Rules) -> bool:
    return bool(rules.stake or (rules.game_stake and not rules.is_running_tally))


def are_boxes_played_for(rules: Rules) -> bool:
    return bool(rules.stake and rules.box_bonus)


def debts_between_sides(rules: Rules, balance: Balance) -> list[Debt[int]]:
    debts = [
        Debt(payer, payee, _worth(rules, *_lead(balance, payee, payer)))
        for payer, payee in permutations(range(len(balance.points)), 2)
    ]
    return [debt for debt in debts if debt.amount > 0]


def debts_between_parties(way: Way, balance: Balance) -> list[Debt[Seats]]:
    """Return the debts as paid: partners together, and a captain with each opponent apart."""
    return [
        Debt(paying, paid, amount)
        for payer, payee, amount in debts_between_sides(way.rules, balance)
        for paying, paid in product(way.parties(payer), way.parties(payee))
    ]


def winnings(way: Way, balance: Balance) -> list[Winnings]:
    """Return the winnings by seat.

    They are multiples of the stakes, so many games can be added up.
    """
    points, games = [Decimal(0)] * len(way.seats), [Decimal(0)] * len(way.seats)
    for side, other, party in _meetings(way):
        point_lead, game_lead = _lead(balance, side, other)
        for seat in party:
            points[seat] += Decimal(point_lead) / len(party)
            games[seat] += Decimal(game_lead) / len(party)
    return [Winnings(*pair) for pair in zip(points, games, strict=True)]


def nets(way: Way, balance: Balance | None) -> list[Decimal] | None:
    """Return what each seat gains, or None if there is no stake or nothing is owed yet."""
    if balance is None or not has_stake(way.rules):
        return None
    return [_worth(way.rules, *won) for won in winnings(way, balance)]


def rounded_to_coins(amounts: Mapping[Party, Decimal], coin: Decimal) -> dict[Party, Decimal]:
    """Amounts that add up to zero, as whole coins that still do. Each moves by less than a coin.

    What changes hands is rounded once, so partners who win 19.65 get 9.83 and 9.82.
    """
    gains = {party: amount / coin for party, amount in amounts.items() if amount > 0}
    losses = {party: -amount / coin for party, amount in amounts.items() if amount < 0}
    total = math.floor(sum(gains.values()) + Decimal("0.5"))
    won, lost = _shared_out(total, gains), _shared_out(total, losses)
    return {party: (won.get(party, 0) - lost.get(party, 0)) * coin for party in amounts}


def _shared_out(coins: int, shares: Mapping[Party, Decimal]) -> dict[Party, int]:
    """All are rounded down, and the coins left over go to those who lost most by it."""
    whole = {party: math.floor(share) for party, share in shares.items()}
    by_loss = sorted(shares, key=lambda party: shares[party] - whole[party], reverse=True)
    for party in by_loss[: coins - sum(whole.values())]:
        whole[party] += 1
    return whole


def settling_order(won: Mapping[Party, Decimal]) -> list[Party]:
    """Order the parties so that two whose winnings cancel pay each other.

    Payments do not alter it.
    """
    rest, paired = dict(won), []
    for party, amount in won.items():
        match = next((other for other in rest if rest[other] == -amount), None)
        if amount < 0 and match is not None:
            paired += [party, match]
            del rest[party], rest[match]
    return [*paired, *rest]


def payments_to_settle(balances: Mapping[Party, Decimal]) -> list[Debt[Party]]:
    """Clears balances that add up to zero, in at most one payment fewer than there are parties.

    Payers and payees are taken in the order given. Making any one of these payments therefore
    leaves the others as they are, which matching the amounts that are left would not.
    """
    owing = {party: -amount for party, amount in balances.items() if amount < 0}
    owed = {party: amount for party, amount in balances.items() if amount > 0}
    payments = []
    while owing and owed:
        payer, payee = next(iter(owing)), next(iter(owed))
        amount = min(owing[payer], owed[payee])
        payments.append(Debt(payer, payee, amount))
        for left, party in ((owing, payer), (owed, payee)):
            left[party] -= amount
            if not left[party]:
                del left[party]
    return payments


def _meetings(way: Way) -> Iterator[tuple[int, int, Seats]]:
    """Yield each party with its side and an opposing side, once for each party on that side."""
    for side, other in permutations(range(len(way.sides)), 2):
        for party, _ in product(way.parties(side), way.parties(other)):
            yield side, other, party


def _lead(balance: Balance, side: int, other: int) -> tuple[int, int]:
    return (
        balance.points[side] - balance.points[other],
        balance.games[side] - balance.games[other],
    )


def _worth(rules: Rules, points: int | Decimal, games: int | Decimal) -> Decimal:
    # Starting from a plain zero keeps “-0” out of the result.
    return 0 + Decimal(rules.stake or 0) * points + Decimal(rules.game_stake or 0) * games
