"""The preview shows the plan, and takes changes to it."""

import pytest

from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.plan import Options
from tests.files.sheets import saved, totals, workbook

LONG = "Our games\nDate,Ann,Bob,Mood\n" + "".join(
    f"2026-03-{day},{100 + day},{40 - day},good\n" for day in range(10, 30)
)


@pytest.fixture
def settings(sqlite_settings):
    return sqlite_settings


def stored(phone):
    return read_file(phone.client.get(f"{phone.home}export.json").data, Options())


def proposed(page, name):
    return next(page.root.one("select", name=name).all("option")).text


def test_it_shows_the_first_and_last_rows_then_the_games_then_each_players_figures(phone):
    page = phone.upload((LONG + "Total,2390,410,\n").encode())
    rows = [next(row.all("th")).text for row in page.root.one("tbody").all("tr")]
    assert rows == ["3", "4", "5", "6", "7", "⋮", "21", "22", "23 Left out: a total"]
    roles = [proposed(page, f"tabs-0-columns-{n}-role") for n in range(4)]
    assert roles == ["Date", "Score", "Score", "Left out"]
    assert proposed(page, "tabs-0-numbers") == "A game's final score"
    assert "Row 1 · Left out: a title" in page.text
    assert (
        "Ann Games: 20 · Wins: 20 · Points: 2,390 Bob Games: 20 · Wins: 0 · Points: 410"
        in page.text
    )


def test_a_change_that_was_not_previewed_is_shown_before_it_is_imported(phone):
    phone.upload(LONG.encode())
    changes = {
        "tabs-0-leave_out": "3 - 20, 22",
        "tabs-0-columns-1-player": "Margaret",
        "tabs-0-columns-3-role": "note",
    }
    assert "Check them" in phone.press("Import", changes).text
    assert stored(phone).records == []
    phone.confirm_import()
    assert totals(stored(phone)) == [{"Margaret": 128, "Bob": 12}]
    assert stored(phone).records[0].note == "good"


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("tabs-0-leave_out", "7-x", "as in 7, 12-15, D"),
        ("tabs-0-use", "1-999999", "List up to 5,000 rows"),
        ("tabs-0-columns-1-player", "A" * 41, "A name holds up to 40"),
        ("stake", "lots", "amount"),
    ],
)
def test_a_bad_field_is_named_and_kept_and_nothing_is_imported(phone, field, typed, message):
    phone.upload(LONG.encode())
    page = phone.press("Import", {field: typed})
    assert (page.status, page.value(field), message in page.error_at(field)) == (422, typed, True)
    assert stored(phone).records == []


def test_bad_cells_can_be_left_out_without_mending_the_file(phone):
    page = phone.upload(b"Ann,Bob\n60,0\nx7,0\n0,y\n45,0\n")
    assert all(cell in page.error_at("form") for cell in ("Row 3, column A", "Row 4, column B"))
    phone.press("Update the preview", {"tabs-0-leave_out": "3,4"})
    phone.confirm_import()
    assert totals(stored(phone)) == [{"Ann": 105, "Bob": 0}]


def test_an_answer_holds_for_its_own_tab_and_a_tab_can_be_left_out(phone):
    finals, rising = [("Ann", "Bob"), (108, 31), (77, 103)], [("Ann", "Bob"), (10, None), (25,)]
    phone.upload(saved(workbook(Finals=finals, Rising=rising, Copy=finals)))
    phone.press("Running totals")
    assert "3 games found" in phone.press("Update the preview", {"tabs-2-included": "no"}).text
    phone.confirm_import()
    assert [game["Ann"] for game in totals(stored(phone))] == [108, 77, 25]


@pytest.mark.parametrize(
    ("first", "second", "winners"),
    [
        ("Margaret", "", ["Me", "Tom"]),
        ("Margaret", "Thomas", ["M", "Thomas"]),
        ("Tom", "Me", ["Me", "Tom"]),
    ],
)
def test_the_winners_follow_a_column_that_is_given_another_name(phone, first, second, winners):
    phone.upload("My Score,Tom's Score,Winner\n108,52,{}\n71,115,{}".format(*winners).encode())
    names = {"tabs-0-columns-0-player": first, "tabs-0-columns-1-player": second}
    phone.press("Update the preview", names)
    phone.confirm_import()
    second = second or "Tom"
    assert totals(stored(phone)) == [{first: 108, second: 52}, {first: 71, second: 115}]


def test_an_answer_that_cannot_be_read_gives_the_cause(phone):
    page = phone.upload(b"My Score,Tom's Score,Winner\n16,43,Me\n55,8,Tom\n4,37,Me\n")
    answers = [button.text for button in page.root.one("div", **{"class": "offers"}).all("button")]
    assert answers and all("does not have the most points" in text for text in answers)
