"""The list of games, a game's sheet, and the bin."""

import re

import pytest

from tests.support.past_games import dates, import_four_games, listed, player_id, won
from tests.support.phone import change, gin

pytestmark = pytest.mark.both_databases


@pytest.fixture
def history(phone):
    import_four_games(phone)


def test_the_list_has_the_newest_evening_first(phone, history):
    assert dates(phone) == [4, 3, 2, 1]
    assert listed(phone)[1] == "Dee winner 25 Ann −160 Penalty scoring · Shutout"


@pytest.mark.parametrize(
    ("query", "days"),
    [
        ("from=2026-03-02&to=2026-03-03", [3, 2]),
        ("way=penalty", [3]),
        ("note=lake rain", [1]),
        ("note=éLAN", [4]),
        ("note=elan", [4]),
        ("note=lâke", [1]),
        ("from=0026-03-03", [4, 3]),
        ("from=0001-01-01&to=0026-03-01", [1]),
        ("note=%25", [1]),
        ("note=_", []),
    ],
)
def test_the_list_is_filtered_and_searched(phone, history, query, days):
    assert dates(phone, query) == days


def test_the_list_is_filtered_by_player(phone, history):
    assert dates(phone, f"player={player_id(phone, 'Bob')}") == [2, 1]


def test_paging_keeps_the_filter(phone):
    phone.import_games(*(won(f"2026-03-{day:02}", note="x" * (day > 1)) for day in range(1, 29)))
    assert dates(phone, "note=x") == list(range(28, 3, -1))
    assert re.findall(r"(\d+) Mar", phone.follow("Older").text) == ["3", "2"]


def test_a_date_that_was_set_outlasts_the_first_round_and_the_note_stays_text(phone):
    phone.start()
    phone.set(date="2025-01-02", note="<i>Rain</i>")
    phone.play(gin(0, 5) | {"entered": "2026-03-14T20:00:00"})
    assert listed(phone) == ["Ann 30 Bob 0 unfinished <i>Rain</i>"] and dates(phone) == [2]


def test_an_abandoned_game_takes_no_rounds_until_it_is_resumed(phone):
    phone.start()
    phone.set(abandoned=True)
    assert "abandoned" in phone.send(change(round=gin(0, 5))).json["refusal"]["message"]
    assert phone.open(phone.home).url == f"{phone.home}games"
    phone.set(abandoned=False)
    assert phone.play(gin(0, 5)).totals == [30, 0]


def test_a_deleted_game_waits_in_the_bin(phone):
    phone.start()
    phone.play(gin(0, 5))
    bin_page = phone.delete_game()
    assert listed(phone) == []
    assert phone.open(phone.game).status == 404
    assert phone.press("Restore", on=bin_page).totals == [30, 0]


def test_the_end_shows_the_evening_all_time_and_what_it_was_worth(phone):
    phone.import_games(won("2020-01-01", "Bob", "Ann"))
    phone.start(stake="0.07")
    assert "Worth 23.45 to Ann." in phone.play(gin(0, 80)).text
    phone.rematch()
    text = phone.play(gin(1, 10), gin(0, 76)).text
    assert (
        "Points 101 35 Boxes, 25 each 25 1 × 25 25 1 × 25 Game bonus 100 Final tally 226 60" in text
    )
    assert "This evening: Ann leads 2 games to 0." in text
    assert "All time: Ann leads 2 games to 1." in text


def test_a_search_takes_either_apostrophe(phone):
    phone.import_games(won("2026-03-01", note="Ann's"), won("2026-03-02", note="Ann\u2019s"))
    assert dates(phone, "note=ann's") == dates(phone, "note=ann\u2019s") == [2, 1]


def test_the_list_says_how_it_is_filtered(phone, history):
    query = f"player={player_id(phone, 'Ann')}&way=penalty&to=2026-03-03&note=x"
    text = phone.open(f"{phone.home}games?{query}").text
    assert "“x” Ann Penalty scoring Until 3 Mar 2026 Clear No games match." in text


def test_dates_in_the_wrong_order_are_pointed_out(phone, history):
    page = phone.open(f"{phone.home}games?from=2026-03-03&to=2026-03-01")
    assert page.error_at("from") == "The first date is after the last."


def open_sheet(phone, game):
    phone.import_games(game)
    (link,) = (a for a in phone.open(f"{phone.home}games").root.all("a") if "data-uid" in a.attrs)
    return phone.open(f"{link.attrs['href']}/sheet")


def test_a_past_game_shows_its_date_and_note_then_its_rounds_and_last_its_details(phone):
    text = open_sheet(phone, won("2026-03-14", note="At the cabin")).root.one("main").text
    assert text.startswith("Saturday 14 March 2026 At the cabin Ann wins in 1 round")
    assert text.index("Ann went gin") < text.index("Final tally") < text.index("Game details")
    assert "evening" not in text


def test_a_long_games_rounds_come_a_hundred_to_a_page(phone):
    page = open_sheet(phone, won("2026-03-14", rounds=[{"outcome": "draw"}] * 101))
    assert page.text.count("No winner") == 100
    assert phone.follow("Later rounds").text.count("No winner") == 1
    link = phone.page.control("a", "Edit round 101").attrs["href"]
    assert link.endswith(f"/round/{phone.open(phone.game).game['rounds'][-1]['key']}")


def test_changes_are_listed_and_taken_back(phone):
    sheet = open_sheet(phone, won("2026-03-14")).url
    phone.set(note="Rain")
    changes = phone.open(sheet.replace("/sheet", "/changes"))
    assert "Old: no note New: note “Rain”" in changes.text
    phone.press("Take back")
    assert "Rain" not in phone.open(sheet).text
    text = phone.press("Take back", on=changes).text
    assert "Nothing was taken back. That was already taken back." in text


def test_a_deleted_games_sheet_offers_only_to_restore_it(phone):
    sheet = open_sheet(phone, won("2026-03-14")).url
    assert "Kept for 30 more days" in phone.delete_game().text
    buttons = phone.open(sheet).root.one("main").all("button")
    assert [button.text for button in buttons] == ["Restore"]
