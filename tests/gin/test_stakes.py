from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest

from scorekeeper.gin.game import Game
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.sheet import score_game
from scorekeeper.gin.simulate import play_game
from scorekeeper.gin.stakes import (
    Balance,
    Debt,
    debts_between_sides,
    nets,
    payments_to_settle,
    rounded_to_coins,
    settling_order,
)
from tests.games import NAMES, WAYS

CENT = Decimal("0.01")
WITH_CAPTAINS = [*WAYS.values(), (3, {"preset": "captains"}), (4, {"preset": "captains"})]


def random_balances(random):
    """Up to 30 players' amounts in thousandths, which add up to zero."""
    spread = random.choice((3, 40, 90_000))
    amounts = [random.randint(-spread, spread) for _ in range(random.randint(1, 29))]
    return {n: Decimal(amount) / 1000 for n, amount in enumerate([*amounts, -sum(amounts)])}


def after(balances, payments):
    left = dict(balances)
    for payer, payee, amount in payments:
        left[payer] += amount
        left[payee] -= amount
    return left


def test_the_lower_tally_pays_the_difference_in_exact_decimals():
    debts = debts_between_sides(make_rules({"stake": "0.1"}), Balance([5, 2], [1, 0]))
    assert debts == [Debt(1, 0, Decimal("0.3"))]


def test_every_pair_of_sides_settles():
    debts = debts_between_sides(make_rules({"stake": "2"}), Balance([10, 4, -1], [1, 0, 0]))
    assert set(debts) == {(1, 0, 12), (2, 0, 22), (2, 1, 10)}


def test_players_who_come_out_even_pay_nothing():
    assert payments_to_settle({"Ann": Decimal(0), "Bob": Decimal(0)}) == []


@pytest.mark.parametrize(("players", "settings"), WITH_CAPTAINS)
def test_nets_add_up_to_zero(players, settings):
    random = Random(1)
    for _ in range(15):
        stake, game_stake = (str(Decimal(random.randint(1, 9999)) / 1000) for _ in range(2))
        rules = replace(make_rules(settings), stake=stake, game_stake=game_stake)
        game = play_game(Game(NAMES[:players], rules), random, 200)
        assert sum(nets(game.way, score_game(game).balance())) == 0


@pytest.mark.parametrize("coin", [CENT, Decimal("0.05"), Decimal(1)])
def test_rounded_amounts_are_whole_coins_close_by_that_add_up_to_zero(coin):
    random = Random(2)
    for _ in range(300):
        balances = random_balances(random)
        rounded = rounded_to_coins(balances, coin)
        assert sum(rounded.values()) == 0
        for player, amount in rounded.items():
            assert amount % coin == 0
            assert abs(amount - balances[player]) < coin


def test_fewer_payments_than_players_leave_less_than_a_coin_to_pay():
    random = Random(3)
    for _ in range(500):
        balances = random_balances(random)
        payments = payments_to_settle(rounded_to_coins(balances, CENT))
        assert len(payments) < len(balances)
        assert all(payment.amount > 0 for payment in payments)
        assert all(abs(left) < CENT for left in after(balances, payments).values())


def test_two_whose_winnings_cancel_pay_each_other():
    won = {"Ann": 5, "Bob": -3, "Cy": -5, "Dee": 3}
    in_order = {name: won[name] for name in settling_order(won)}
    assert payments_to_settle(in_order) == [("Bob", "Dee", 3), ("Cy", "Ann", 5)]


def test_making_one_payment_leaves_the_others_as_they_were():
    random = Random(23)
    for _ in range(2000):
        # Small amounts, so that many balances cancel each other.
        amounts = [random.randint(-6, 6) for _ in range(random.randint(1, 7))]
        check_steady(dict(enumerate([*amounts, -sum(amounts)])))


def check_steady(balances):
    payments = payments_to_settle(balances)
    for made in payments:
        assert set(payments_to_settle(after(balances, [made]))) == set(payments) - {made}
