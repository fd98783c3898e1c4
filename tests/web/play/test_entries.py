"""What the game page's script sends: once only, and never over another phone's round."""

import pytest

from tests.support.phone import entry_for, gin, knock


@pytest.fixture(autouse=True)
def two_phones(phone, other_phone):
    phone.start()
    other_phone.open(phone.game)


def test_an_entry_sent_twice_counts_once(phone):
    entry = entry_for(phone.page.state, round=knock(0, 6, 15))
    assert [phone.send(entry).status_code for _ in range(2)] == [200, 200]
    assert phone.page.totals == [9, 0]
    assert "1 Ann knocked, +9 6 against 15" in phone.page.text


def test_a_late_copy_of_an_undone_entry_does_not_bring_it_back(phone):
    entry = entry_for(phone.page.state, round=knock(0, 6, 15))
    phone.send(entry)
    phone.press("Undo")
    phone.send(entry)
    assert phone.page.totals == [0, 0]


@pytest.mark.parametrize("arrived", ["before", "after"])
def test_an_entry_withdrawn_on_the_phone_never_counts(phone, arrived):
    entry = entry_for(phone.page.state, round=knock(0, 6, 15))
    messages = [entry, entry | {"withdrawn": True}]
    for message in messages if arrived == "before" else reversed(messages):
        phone.send(message)
    assert phone.open(phone.game).totals == [0, 0]


@pytest.mark.parametrize(
    ("round_", "message"),
    [
        (knock(0, 14, 20), "Ann cannot knock with 14: the limit is 10."),
        (knock(0, 5, 99), "Bob's deadwood cannot be 99. A hand holds 0 to 98."),
        (knock(0, 5, "many"), "Bob's deadwood must be a whole number, not “many”."),
        (knock(0, 5), "Bob's deadwood is missing."),
    ],
)
def test_an_impossible_round_is_refused_with_its_cause(phone, round_, message):
    reply = phone.enter(round=round_)
    assert (reply.status_code, reply.json["message"]) == (422, message)


def test_a_stale_token_is_answered_with_a_fresh_one(phone):
    phone.client.delete_cookie("scorekeeper_session")
    reply = phone.enter(round=knock(0, 6, 15))
    assert reply.status_code == 400
    assert reply.json["token"] != phone.page.state["token"]


def test_two_phones_that_agree_count_once_and_the_second_is_told(phone, other_phone):
    phone.play(knock(0, 6, 15))
    page = other_phone.play(knock(0, 6, 15))
    assert page.totals == [9, 0]
    assert "Round 1 was already entered, the same as yours" in page.text


def test_equal_rounds_in_a_row_both_count(phone):
    assert phone.play(knock(0, 6, 15), knock(0, 6, 15)).totals == [18, 0]


@pytest.mark.parametrize(
    ("choice", "totals"), [("Replace it with mine", [10, 0]), ("Add mine as round 2", [19, 0])]
)
def test_phones_that_differ_are_shown_both_and_choose(phone, other_phone, choice, totals):
    phone.play(knock(0, 6, 15))
    entry = entry_for(other_phone.page.state, round=knock(0, 6, 16))
    refusal = other_phone.send(entry).json
    assert "Saved: Ann knocks with 6, Bob has 15" in refusal["message"]
    assert "Yours: Ann knocks with 6, Bob has 16" in refusal["message"]
    other_phone.send(entry | dict(refusal["choices"])[choice])
    assert other_phone.page.totals == totals


def test_a_choice_to_replace_holds_only_for_the_round_that_was_seen(phone, other_phone):
    phone.play(knock(0, 6, 15))
    entry = entry_for(other_phone.page.state, round=knock(0, 6, 16))
    replace = dict(other_phone.send(entry).json["choices"])["Replace it with mine"]
    phone.follow("Edit round 1")
    phone.press("Save round", {"deadwood.1": "17"})
    assert (
        "Saved: Ann knocks with 6, Bob has 17" in other_phone.send(entry | replace).json["message"]
    )


def test_a_round_inserted_earlier_does_not_make_the_next_one_conflict(phone, other_phone):
    phone.play(knock(0, 6, 15))
    other_phone.open(phone.game)
    phone.follow("Edit round 1")
    phone.follow("Insert")
    phone.press("Save round", {"outcome": "draw"})
    assert other_phone.play(gin(1, 5)).totals == [9, 30]


def test_a_round_after_the_end_is_not_dropped_unasked(phone):
    phone.play(gin(0, 90))
    entry = entry_for(phone.page.state, round=gin(1, 5))
    phone.send(entry | dict(phone.send(entry).json["choices"])["Add it, uncounted"])
    assert "2 After the end, not counted Bob goes gin" in phone.page.text


def test_a_poll_changes_with_the_game_and_only_then(phone, other_phone):
    poll = lambda: other_phone.client.get(f"{phone.game}/poll").text  # noqa: E731
    assert poll() == other_phone.page.state["pulse"]
    phone.play(gin(0, 5))
    assert poll() == phone.page.state["pulse"] != other_phone.page.state["pulse"]


def test_two_taps_on_rematch_make_one_game_with_the_next_dealer(phone, other_phone):
    other_phone.open(phone.play(gin(0, 90)).url)
    assert phone.press("Rematch").url == other_phone.press("Rematch").url
    assert "Bob deals 0 needs 100" in phone.page.text


class TestPartners:
    @pytest.fixture(autouse=True)
    def first_table_in(self, two_phones, phone, other_phone):
        phone.start("Ann", "Bob", "Cy", "Dee", way="partnership")
        other_phone.open(phone.game)
        phone.enter(table=0, round=knock(0, 3, None, 12))

    def test_the_first_table_is_saved_and_exported_while_it_waits(self, phone):
        assert "Saved: Ann knocks with 3, Cy has 12. Waiting" in phone.open(phone.game).text
        (game,) = phone.client.get(f"{phone.game}/export.json").json["games"]
        assert game["in_play"]["finished"]["0"]["deadwood"] == {"Ann": 3, "Cy": 12}

    def test_the_second_comes_from_another_phone_and_is_netted(self, other_phone):
        other_phone.enter(table=1, round=gin(3, None, 5, None))
        assert other_phone.page.totals == [0, 21]
        assert "Round to Cy & Dee, +21 30 − 9; Ann knocked" in other_phone.page.text

    def test_undo_takes_back_the_second_table_alone(self, phone):
        phone.enter(table=1, round=gin(3, None, 5, None))
        assert "Saved: Ann knocks with 3, Cy has 12. Waiting" in phone.press("Undo").text

    def test_another_result_for_the_waiting_table_is_a_conflict(self, other_phone):
        assert other_phone.enter(table=0, round=knock(0, 3, None, 13)).status_code == 409

    def test_a_player_cannot_be_at_both_tables(self, phone):
        reply = phone.enter(table=1, round=gin(2, None, 5))
        assert "Cy cannot play at both tables" in reply.json["message"]
