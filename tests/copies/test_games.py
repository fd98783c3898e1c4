"""Each implementation of the rule gives its copy to the other: rounds, details and deletions."""

import pytest

from tests.copies.cases import (
    ANN_AND_BOB,
    STAYS_DELETED,
    TWO_VERSIONS,
    UID,
    file_of,
    share,
)


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ("both", [[5, 12, 20, 7], [5, 33, 41, 3]]),
        ("here", [[5, 12, 20, 7]]),
        ("file", [[5, 33, 41, 3]]),
        ("all", [[5, 12, 20, 7, 33, 41, 3]]),
    ],
)
def test_rounds_that_both_added_on_one_evening_are_asked_about_once(a, b, answer, kept):
    on_a, on_b, _ = share(a, b, 5)
    a.now += 60
    for holder, uid, amounts in ((b, on_b, (12, 20, 7)), (a, on_a, (33, 41, 3))):
        for amount in amounts:
            holder.score(uid, 0, amount)
    copy = a.copy()
    assert b.take(copy, answer) == [TWO_VERSIONS]
    assert b.take(copy) == []
    assert TWO_VERSIONS not in a.take(b.copy())
    assert a.points() == b.points() == kept


def test_the_same_deals_on_two_phones_count_once_and_a_correction_reaches_both(a, b):
    on_a, on_b, _ = share(a, b, 5)
    key = a.score(on_a, 0, 7)
    b.score(on_b, 0, 7)
    assert b.take(a.copy()) == []
    a.now += 60
    a.score(on_a, 0, 8, key=key)
    assert b.take(a.copy()) == ["1 game was corrected"]
    a.take(b.copy())
    assert a.points() == b.points() == [[5, 8]]


def test_a_tally_keeps_friday_from_one_and_saturday_from_the_other(a, b):
    on_a, on_b, _ = share(a, b, 5)
    b.score(on_b, 0, 8, "2026-03-21")
    a.score(on_a, 0, 7, "2026-03-20")
    from_a, from_b = a.copy(), b.copy()
    assert a.take(from_b) == b.take(from_a) == ["1 game has more rounds"]
    assert a.points() == b.points() == [[5, 7, 8]]


def test_an_undone_win_travels_and_an_older_copy_does_not_bring_it_back(a, b):
    on_a, _, keys = share(a, b, 60, 50, way="standard")
    older = a.copy()
    a.now -= 10**8
    a.change(on_a, {"round": None}, keys[1])
    assert b.take(a.copy()) == ["1 game was corrected"]
    assert b.take(older) == []
    assert b.points() == [[60]]


def test_a_cleared_note_and_a_deleted_game_stay_so(a, b):
    a.score(kept := a.start(ANN_AND_BOB), 0, 5)
    a.score(doubled := a.start(ANN_AND_BOB), 0, 5)
    a.change(kept, {"note": "Cabin"})
    b.take(older := a.copy())
    a.change(kept, {"note": ""})
    a.move(doubled, True)
    assert a.take(b.copy()) == [STAYS_DELETED]
    assert b.take(a.copy()) == ["1 game was corrected", "1 game was deleted, and goes to the bin"]
    assert a.sheets() == b.sheets() == [(ANN_AND_BOB, "", [5])]
    b.take(older, "bring_back")
    assert a.take(b.copy()) == ["1 game comes back from the bin"]
    assert a.points() == b.points() == [[5], [5]]


def test_a_deletion_reaches_someone_who_gets_the_game_only_afterwards(a, b):
    uid = a.start(ANN_AND_BOB)
    a.score(uid, 0, 5)
    older = a.copy()
    a.move(uid, True)
    assert b.take(a.copy()) == []
    assert b.take(older) == [STAYS_DELETED]
    assert b.points() == []


def test_a_deleted_game_stays_if_the_other_played_on_in_it(a, b):
    on_a, on_b, _ = share(a, b, 5)
    b.score(on_b, 0, 7)
    a.now += 60
    a.move(on_a, True)
    assert b.take(a.copy()) == []
    assert a.take(b.copy()) == ["1 game comes back from the bin"]
    assert a.points() == b.points() == [[5, 7]]


@pytest.mark.parametrize(("seconds_later", "kept"), [(60, []), (-60, [[5, 20]])])
def test_a_deal_that_both_entered_is_not_doubled_by_a_deletion(a, b, seconds_later, kept):
    on_a, on_b, _ = share(a, b, 5)
    a.now, b.now = a.now + 600 + seconds_later, a.now + 600
    a.score(on_a, 0, 20)
    b.score(on_b, 0, 20)
    a.move(on_a, True)
    b.take(a.copy())
    a.take(b.copy())
    assert a.points() == b.points() == kept


def test_one_score_on_two_evenings_is_not_taken_for_one_deal(a, b):
    on_a, on_b, _ = share(a, b, 5, way="long")
    a.score(on_a, 0, 25, "2026-03-20")
    b.now += 86400
    b.score(on_b, 0, 25, "2026-03-21")
    assert b.take(a.copy(), "all") == [TWO_VERSIONS]
    assert b.points() == [[5, 25, 25]]


def test_a_slip_that_one_retyped_and_the_other_corrected_is_asked_about(a, b):
    on_a, on_b, keys = share(a, b, 5, 12)
    b.change(on_b, {"round": None}, keys[1])
    b.score(on_b, 0, 21)
    a.now += 60
    a.score(on_a, 0, 21, key=keys[1])
    assert b.take(a.copy(), "here") == [TWO_VERSIONS]
    assert b.points() == [[5, 21]]


def test_two_tables_of_one_round_from_two_sides_are_asked_about(b):
    game = {"id": UID, "players": ["Ann", "Bob", "Cy", "Dee"], "rules": {"preset": "partnership"}}
    for table, (by, other) in enumerate([("Ann", "Cy"), ("Bob", "Dee")]):
        play = {"outcome": "gin", "by": by, "deadwood": {other: 9}}
        stamps = {"origin": UID, "details": {"deal": 5 + table}}
        said = b.take(file_of(game | {"in_play": {"finished": {table: play}}, "stamps": stamps}))
    assert said == [TWO_VERSIONS]
