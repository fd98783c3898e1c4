"""Renames, merges and earlier records, from each implementation of the rule to the other."""

import json

import pytest

from tests.copies.cases import (
    ANN_AND_BOB,
    file_of,
    share,
)


def test_a_merge_travels(a, b):
    for name in ("Bob", "Bobb"):
        a.score(a.start(["Ann", name]), 0, 5)
    b.take(older := a.copy())
    a.rename("Bobb", "Bob")
    a.score(a.start(ANN_AND_BOB), 0, 7)
    assert b.take(a.copy()) == ["1 new game", "Bobb is now Bob"]
    assert b.take(older) == []
    assert [names for names, *_ in b.sheets()] == [ANN_AND_BOB] * 3


def test_a_new_bob_is_not_the_one_who_became_bob_senior(a, b):
    share(a, b, 5)
    b.score(b.start(ANN_AND_BOB), 0, 6)
    a.rename("Bob", "Bob Senior")
    a.score(a.start(ANN_AND_BOB), 0, 7)
    a.take(b.copy())
    assert b.take(a.copy()) == ["1 new game", "Bob is now Bob Senior"]
    senior = ["Ann", "Bob Senior"]
    assert (
        a.sheets() == b.sheets() == [(ANN_AND_BOB, "", [7]), (senior, "", [5]), (senior, "", [6])]
    )


def test_two_who_were_merged_on_one_side_and_met_on_the_other_get_their_games_back(a, b):
    for name, amount in (("Bob", 5), ("Rob", 6)):
        a.score(a.start(["Ann", name]), 0, amount)
    b.take(a.copy())
    a.rename("Rob", "Bob")
    b.score(b.start(["Bob", "Rob"]), 0, 7)
    assert a.take(b.copy()) == ["1 new game", "1 game was corrected"]
    assert b.take(a.copy()) == []
    kept = [(["Ann", "Bob"], "", [5]), (["Ann", "Rob"], "", [6]), (["Bob", "Rob"], "", [7])]
    assert a.sheets() == b.sheets() == kept


def test_an_earlier_record_passes_through_a_pocket_and_so_does_clearing_it(make):
    first, pocket, second = map(make, ("server", "pocket", "server"))
    first.score(first.start(ANN_AND_BOB), 0, 5)
    for wins, kept in (
        ({"Ann": 9, "Bob": 4}, [[("Ann", 9), ("Bob", 4)]]),
        ({"Ann": 0, "Bob": 0}, []),
    ):
        older = first.copy()
        first.enter_record(wins)
        assert "Games won on paper" in pocket.take(first.copy())
        pocket.take(older)
        second.take(pocket.copy())
        assert second.earlier_records() == kept


def test_a_pockets_strauss_and_strauß_reach_a_server_as_two(make):
    pocket, server = map(make, ("pocket", "server"))
    pocket.score(pocket.start(["Strauß", "Strauss"]), 0, 5)
    server.take(pocket.copy())
    assert pocket.take(server.copy()) == []
    assert server.sheets() == pocket.sheets() == [(["Strauß", "Strauss 2"], "", [5])]


@pytest.mark.parametrize("knows_the_first_bob", [False, True])
def test_a_new_bob_who_came_in_a_download_is_not_bob_senior(a, b, knows_the_first_bob):
    a.score(a.start(ANN_AND_BOB), 0, 5)
    if knows_the_first_bob:
        b.take(a.copy())
    a.rename("Bob", "Bob Senior")
    a.score(a.start(ANN_AND_BOB), 0, 7)
    b.take(file_of(json.loads(a.copy())["games"][-1]))
    b.take(a.copy())
    assert a.take(b.copy()) == []
    assert b.sheets() == [(ANN_AND_BOB, "", [7]), (["Ann", "Bob Senior"], "", [5])]
