"""Who owes whom, in exact decimals."""

from collections.abc import Hashable, Iterable, Mapping
from decimal import Decimal
from itertools import permutations
from typing import Generic, NamedTuple, TypeVar

Side = TypeVar("Side", bound=Hashable)


class Debt(NamedTuple, Generic[Side]):
    payer: Side
    payee: Side
    amount: Decimal


def settle(tallies: Iterable[tuple[str, Mapping[Side, int]]]) -> list[Debt[Side]]:
    """Net what each pair of sides owes. A tally is a stake, with final tallies by side."""
    owed: dict[tuple[Side, Side], Decimal] = {}
    for stake, finals in tallies:
        for payer, payee in permutations(finals, 2):
            difference = Decimal(stake) * (finals[payee] - finals[payer])
            owed[payer, payee] = owed.get((payer, payee), Decimal(0)) + difference
    return [Debt(*pair, amount) for pair, amount in owed.items() if amount > 0]
