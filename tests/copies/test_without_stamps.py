"""Old exports and edited files, in both implementations of the rule."""

import json

import pytest

from tests.copies.cases import (
    ANN_AND_BOB,
    TWO_VERSIONS,
    UID,
    file_of,
    share,
    unstamped,
)
from tests.support.copy_holders import without_stamps


@pytest.mark.parametrize("id_", [UID, "1", None])
def test_both_give_a_file_without_stamps_the_same_games(a, b, id_):
    file = file_of(unstamped(5, id=id_), unstamped(5, id=id_))
    for holder in (a, b):
        assert [holder.take(file), holder.take(file)] == [["2 new games"], []]
    assert b.take(a.copy()) == []
    assert b.points() == [[5], [5]]


@pytest.mark.parametrize("id_", [UID, "1"])
def test_without_stamps_a_later_file_extends_and_an_earlier_one_takes_nothing_away(b, id_):
    b.take(file_of(unstamped(5, id=id_)))
    assert b.take(file_of(unstamped(5, 7, 9, id=id_))) == ["1 game has more rounds"]
    assert b.take(file_of(unstamped(5, 7, id=id_))) == []
    assert b.take(file_of(unstamped(6, 7, id=id_))) == [TWO_VERSIONS]
    assert b.points() == [[5, 7, 9], [6, 7]]


def test_an_edited_file_that_kept_its_stamps_overwrites_nothing(a, b):
    share(a, b, 5, 7)
    edited = json.loads(a.copy())
    edited["games"][0]["rounds"].append({"outcome": "points", "points": {"Ann": 9}})
    assert b.take(json.dumps(edited)) == ["1 game has more rounds"]
    edited = json.loads(a.copy())
    edited["games"][0]["rounds"][0]["points"] = {"Ann": 6}
    assert b.take(json.dumps(edited)) == [TWO_VERSIONS]
    assert b.points() == [[5, 7, 9], [6, 7]]


def test_two_files_may_both_call_a_game_1(b):
    b.take(file_of(unstamped(5, id="1")))
    assert b.take(file_of(unstamped(9, id="1", date="2026-04-01"))) == ["1 new game"]


def test_an_old_name_without_a_stamp_is_the_player_who_has_that_seat_now(b):
    b.take(file_of(unstamped(5, id=UID)))
    b.take(file_of(unstamped(5, id=UID, name="Marge"), unstamped(9, name="Marge")))
    assert b.sheets() == [(ANN_AND_BOB, "", [5]), (ANN_AND_BOB, "", [9])]


@pytest.mark.parametrize("way", ["tally", "long"])
@pytest.mark.parametrize(
    ("deed", "kept"),
    [("undo", [[5, 6]]), ("remove", [[6, 7]]), ("correct", [[9, 6, 7]]), ("delete", [])],
)
def test_what_is_done_after_an_old_export_was_shared_travels(a, b, way, deed, kept):
    uid = a.start(ANN_AND_BOB, way)
    first, _, last = (a.score(uid, 0, amount) for amount in (5, 6, 7))
    b.take(old := without_stamps(a.copy()))
    if deed == "correct":
        a.score(uid, 0, 9, key=first)
    elif deed == "delete":
        a.move(uid, True)
    else:
        a.change(uid, {"round": None}, last if deed == "undo" else first)
    for taker, file in ((a, old), (b, a.copy()), (b, old)):
        assert TWO_VERSIONS not in taker.take(file)
    a.take(b.copy())
    assert a.points() == b.points() == kept


def test_an_old_export_is_known_after_a_round_was_undone_and_typed_again(b):
    uid = b.start(ANN_AND_BOB)
    b.change(uid, {"round": None}, b.score(uid, 0, 5))
    for amount in (5, 6):
        b.score(uid, 0, amount)
    assert b.take(without_stamps(b.copy())) == []


def test_a_game_called_1_is_deleted_on_both(a, b):
    for holder in (a, b):
        holder.take(file_of(unstamped(5, id="1")))
    a.move(a.games()[0]["uid"], True)
    assert b.take(a.copy()) == ["1 game was deleted, and goes to the bin"]
