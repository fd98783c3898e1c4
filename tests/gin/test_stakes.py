from decimal import Decimal

from scorekeeper.gin.stakes import Debt, settle


def test_the_lower_tally_pays_the_difference_in_exact_decimals():
    assert settle([("0.1", {"Ann": 5, "Bob": 2})]) == [Debt("Bob", "Ann", Decimal("0.3"))]


def test_every_pair_of_sides_settles():
    assert set(settle([("2", {"Ann": 10, "Bob": 4, "Cy": -1})])) == {
        ("Bob", "Ann", 12),
        ("Cy", "Ann", 22),
        ("Cy", "Bob", 10),
    }


def test_games_at_different_stakes_are_netted():
    games = [("0.01", {"Ann": 300, "Bob": 0}), ("0.05", {"Bob": 110, "Ann": 10})]
    assert settle(games) == [("Ann", "Bob", 2)]


def test_sides_that_come_out_even_owe_nothing():
    assert settle([("1", {"Ann": 9, "Bob": 0}), ("3", {"Ann": 0, "Bob": 3})]) == []
