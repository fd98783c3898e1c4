"""A plain form's round counts once, and never goes over another phone's."""

import pytest

from tests.support.phone import change, gin, knock

SEVEN, SPADE = {"upcard": 7}, {"upcard": 7, "spade": True}


@pytest.fixture(autouse=True)
def two_phones(phone, other_phone):
    other_phone.open(phone.start().url)


def enter(phone, by, count, other, on=None, **more):
    typed = {"outcome": "knock" if count else "gin", "by": by, "knock": count, "other": other}
    return phone.press("Save round", typed | more, on=on)


def test_a_late_copy_of_an_undone_form_does_not_bring_its_round_back(phone):
    form = phone.page
    enter(phone, 0, 6, 15)
    phone.press("Undo")
    assert enter(phone, 0, 6, 15, on=form).totals == [0, 0]


@pytest.mark.parametrize(
    ("count", "other", "message"),
    [
        (14, 20, "Ann cannot knock with 14: the limit is 10."),
        (5, 99, "Bob's deadwood cannot be 99. A hand holds 0 to 98."),
        (5, "many", "Bob's deadwood must be a whole number, not “many”."),
        (5, "", "Bob's deadwood is missing."),
    ],
)
def test_an_impossible_round_is_refused_with_its_cause(phone, count, other, message):
    page = enter(phone, 0, count, other)
    assert (page.status, message in page.text) == (422, True)


def test_two_phones_that_agree_count_once_and_the_second_is_told(phone, other_phone):
    phone.play(knock(0, 6, 15))
    page = enter(other_phone, 0, 6, 15)
    assert page.totals == [9, 0]
    assert "Round 1 was already entered, the same as yours" in page.text


def test_equal_rounds_in_a_row_both_count(phone):
    assert [enter(phone, 0, 6, 15).totals for _ in range(2)] == [[9, 0], [18, 0]]


@pytest.mark.parametrize(
    ("choice", "totals"),
    [
        ("Keep the saved one", [9, 0]),
        ("Replace it with mine", [10, 0]),
        ("Add mine as round 2", [19, 0]),
    ],
)
def test_phones_that_differ_are_shown_both_and_choose(phone, other_phone, choice, totals):
    phone.play(knock(0, 6, 15))
    question = enter(other_phone, 0, 6, 16).text
    assert "Saved: Ann knocks with 6, Bob has 15" in question
    assert "Yours: Ann knocks with 6, Bob has 16" in question
    assert other_phone.press(choice).totals == totals


def test_a_choice_to_replace_holds_only_for_the_round_that_was_seen(phone, other_phone):
    phone.play(knock(0, 6, 15))
    enter(other_phone, 0, 6, 16)
    phone.follow("Edit round 1")
    phone.press("Save round", {"other": "17"})
    assert "Saved: Ann knocks with 6, Bob has 17" in other_phone.press("Replace it").text


def test_a_round_inserted_earlier_does_not_make_the_next_one_conflict(phone, other_phone):
    other_phone.open(phone.play(knock(0, 6, 15)).url)
    phone.follow("Edit round 1")
    phone.follow("Insert")
    phone.press("Save round", {"outcome": "draw"})
    assert enter(other_phone, 1, 0, 5).totals == [9, 30]


def test_a_round_after_the_end_is_not_dropped_unasked(phone):
    phone.play(gin(0, 90))
    phone.open(f"{phone.game}/rounds/new")
    enter(phone, 1, 0, 5)
    assert "2 After the end, not counted Bob goes gin" in phone.press("Add it, uncounted").text


def test_a_round_is_not_doubled_when_the_one_before_it_was_undone(phone, other_phone):
    other_phone.open(phone.play(gin(0, 1), gin(0, 2)).url)
    phone.press("Undo")
    phone.play(gin(1, 11))
    assert enter(other_phone, 1, 0, 11).totals == [26, 36]


def test_a_round_that_the_author_saw_is_not_taken_for_theirs(phone, other_phone):
    other_phone.open(phone.play(gin(1, 11), gin(0, 2)).url)
    phone.press("Undo")
    assert enter(other_phone, 1, 0, 11).totals == [0, 72]


@pytest.mark.parametrize(("count", "told"), [(11, "It counts once."), (12, "Save again")])
def test_two_phones_insert_one_missed_round(phone, other_phone, count, told):
    other_phone.open(phone.play(knock(0, 1, 3), knock(0, 2, 5)).url)
    for each in (phone, other_phone):
        each.follow("Edit round 2")
        each.follow("Insert")
    enter(phone, 1, 0, 11)
    assert told in enter(other_phone, 1, 0, count).text
    assert phone.open(phone.game).totals == [5, 36]


@pytest.mark.parametrize(("choice", "points"), [("Score it with 7♠", 28), ("Score it with 7", 14)])
def test_a_round_with_another_upcard_is_asked_about(phone, choice, points):
    form = phone.start(way="oklahoma")
    phone.save(change(deal={"upcards": {"0": SPADE}}))
    enter(phone, 0, 6, 20, on=form, upcard=7)
    assert phone.press(choice).totals == [points, 0]


def test_an_earlier_rounds_upcard_is_not_this_rounds(phone):
    phone.start(way="oklahoma")
    dealt = {"upcards": {"0": SEVEN}}
    first = phone.save(change(deal=dealt)).submission("Undo")[2]["change"]
    phone.save(change(round=knock(0, 1, 3) | SEVEN, deal={}), change(deal=dealt))
    token = {"csrf_token": phone.page.token}
    phone.client.post(f"{phone.game}/changes/{first}/take-back", data=token)
    assert "That was for round 1." in phone.open(phone.game).text
    assert phone.page.game["deal"] == dealt


def test_two_taps_on_rematch_make_one_game_with_the_next_dealer(phone, other_phone):
    other_phone.open(phone.play(gin(0, 90)).url)
    assert phone.press("Rematch").url == other_phone.press("Rematch").url
    assert "Bob deals 0 needs 100" in phone.page.text


class TestPartners:
    @pytest.fixture(autouse=True)
    def first_table_in(self, two_phones, phone, other_phone):
        other_phone.open(phone.start("Ann", "Bob", "Cy", "Dee", way="partnership").url)
        phone.follow("Ann v Cy")
        enter(phone, 0, 3, 12)

    def test_the_first_table_is_saved_and_exported_while_it_waits(self, phone):
        assert "Saved: Ann knocks with 3, Cy has 12. Waiting" in phone.page.text
        (game,) = phone.client.get(f"{phone.game}/export.json").json["games"]
        assert game["in_play"]["finished"]["0"]["deadwood"] == {"Ann": 3, "Cy": 12}

    def test_the_second_comes_from_another_phone_and_is_netted(self, other_phone):
        other_phone.follow("Bob v Dee")
        assert enter(other_phone, 3, 0, 5).totals == [0, 21]
        assert "Round to Cy & Dee, +21 30 − 9; Ann knocked" in other_phone.page.text

    def test_undo_takes_back_the_second_table_alone(self, phone):
        phone.follow("Bob v Dee")
        enter(phone, 3, 0, 5)
        page = phone.press("Undo")
        assert "Took back: Dee goes gin, Bob has 5." in page.text
        assert "Saved: Ann knocks with 3, Cy has 12. Waiting" in page.text

    def test_another_result_for_the_waiting_table_is_a_conflict(self, other_phone):
        other_phone.follow("Ann v Cy")
        assert enter(other_phone, 0, 3, 13).status == 409

    def test_a_player_cannot_be_at_both_tables(self, phone):
        phone.follow("Bob v Dee")
        assert "Cy cannot play at both tables" in enter(phone, 2, 0, 5, against=1).text

    def test_a_waiting_table_keeps_its_players_when_a_round_is_deleted(self, phone):
        phone.follow("Bob v Dee")
        phone.press("Save round", {"outcome": "draw"})
        phone.follow("Ann v Dee")
        enter(phone, 0, 0, 9)
        phone.follow("Edit round 1")
        assert "Bob v Cy" in phone.press("Delete round").text
