"""One set of cases for both implementations of the rule: each gives its copy to the other."""

import json

import pytest

from tests.support.copy_holders import without_stamps

ANN_AND_BOB = ["Ann", "Bob"]
UID = "0123456789abcdef"
TWO_VERSIONS = "This game has two versions"
STAYS_DELETED = "This game was deleted here, and stays deleted"


@pytest.fixture(params=[("pocket", "server"), ("server", "pocket")], ids="{0[0]} to {0[1]}".format)
def holders(request, make):
    return tuple(map(make, request.param))


@pytest.fixture
def a(holders):
    return holders[0]


@pytest.fixture
def b(holders):
    return holders[1]


def share(a, b, *amounts, way="tally"):
    """A game that both have. Returns its uid on each, and its rounds' keys."""
    uid = a.start(ANN_AND_BOB, way)
    keys = [a.score(uid, 0, amount) for amount in amounts]
    b.take(a.copy())
    return uid, b.games()[-1]["uid"], keys


def unstamped(*amounts, name="Ann", **more):
    rounds = [{"outcome": "points", "points": {name: amount}} for amount in amounts]
    return {"players": [name, "Bob"], "date": "2026-03-14", "rounds": rounds, **more}


def file_of(*games):
    return json.dumps({"games": games})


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
        assert "Games won before the app" in pocket.take(first.copy())
        pocket.take(older)
        second.take(pocket.copy())
        assert second.earlier_records() == kept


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


def test_a_pockets_strauss_and_strauß_reach_a_server_as_two(make):
    pocket, server = map(make, ("pocket", "server"))
    pocket.score(pocket.start(["Strauß", "Strauss"]), 0, 5)
    server.take(pocket.copy())
    assert pocket.take(server.copy()) == []
    assert server.sheets() == pocket.sheets() == [(["Strauß", "Strauss 2"], "", [5])]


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


def test_a_game_called_1_is_deleted_on_both(a, b):
    for holder in (a, b):
        holder.take(file_of(unstamped(5, id="1")))
    a.move(a.games()[0]["uid"], True)
    assert b.take(a.copy()) == ["1 game was deleted, and goes to the bin"]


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
