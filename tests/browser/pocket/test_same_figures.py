"""What both editions show of the same games is the same, word for word."""

import datetime

import pytest
from playwright.sync_api import expect

from scorekeeper.codec.records import Record
from tests.games import WAYS, game_of_length

NAMES = ("Margaret", "Jonathan", "Christine", "Émile")
# innerText would leave out what a narrow screen hides, and what is only spoken.
_TEXT = "(parts) => parts.map((part) => part.textContent.replace(/[\\s\\u2066-\\u2069]/g, ''))"


def season(ways):
    first = datetime.date(2026, 1, 9)
    return [
        Record(
            game_of_length(way, 4 + number % 7, NAMES),
            f"{number:016x}",
            first + datetime.timedelta(days=17 * number),
        )
        for number, way in enumerate(ways)
    ]


def texts(player, selector):
    expect(player.page.locator(selector).first).to_be_attached()
    return player.page.locator(selector).evaluate_all(_TEXT)


@pytest.mark.parametrize(
    "ways", [["standard"] * 5 + ["oklahoma", "hollywood"], ["standard"] * 4 + [*WAYS]]
)
def test_the_heading_stats_and_sheets_are_the_servers(new_player, new_pocket, ways):
    records, served, pocket = season(ways), new_player(), new_pocket()
    addresses = served.import_games(records)
    pocket.open_copy(records)
    pocket.go_to("games")
    heading = ".hero :is(.standing, .leaders)"
    assert texts(pocket, heading) == texts(served, heading)

    served.open(f"{served.home}stats")
    pocket.go_to("stats")
    for part in (".compared li", ".months + .spoken li"):
        assert texts(pocket, part) == texts(served, part)

    for record, address in zip(reversed(records), addresses, strict=True):
        pocket.go_to(f"{record.id}/print").sees(str(record.date.day), ".sheet-head p")
        served.open(f"{address}/print")
        sheet = ".sheet :is(.sheet-head > :first-child, .score-pad tr, .in-brief)"
        assert texts(pocket, sheet) == texts(served, sheet)


def test_the_rules_in_words_and_a_blank_sheet_need_no_host(host, margaret):
    margaret.waits_for_offline_copy()
    host.stop()
    margaret.reopen().from_menu("Rules")
    margaret.sees("Deal 10 cards each")
    margaret.go_to("blank").page.get_by_label("Way of play").select_option("hollywood")
    margaret.sees("Game 3", ".score-pad")
    (page,) = margaret.printout().pages
    assert "Final tally" in page.extract_text() and "Way of play" not in page.extract_text()


def test_an_evening_is_sent(margaret):
    margaret.play("Margaret goes gin", 80)
    margaret.go_to("games").click("Send result: …")
    margaret.sees("Games won: Margaret 1, Jonathan 0.")
