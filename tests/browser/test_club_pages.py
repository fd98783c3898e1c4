"""A night's pages, board and printouts, as they look."""

import pytest

from tests.support.clipping import clipped, set_text_size
from tests.support.club import SEVEN, Organiser


@pytest.fixture
def organiser(own_server, make_app, sqlite_settings):
    """Sets nights up quickly, in the database that the server uses."""
    return Organiser(make_app(sqlite_settings))


def numbered(count):
    return [f"{SEVEN[number % 7]} {number}" for number in range(count)]


@pytest.mark.parametrize("text_size", [100, 200])
def test_nothing_is_cut_off_on_a_phone(organiser, new_player, text_size):
    night = organiser.start(stake="0.05")
    night.finish_sitting()
    phone = new_player().open(night.night)
    set_text_size(phone.page, text_size)
    pages = [f"{night.night}{path}" for path in ("", "/players", "/swap", "/close", "/arrange")]
    pages += [f"{night.home}nights{path}" for path in ("", "/season", "/name")]
    for address in (*pages, *night.tables, night.link, f"{night.link}standings", night.board):
        assert clipped(phone.open(address).page) == [], address
    night.close()
    assert clipped(phone.open(night.night).page) == []


LONG_NAMES = ("Margaret Thompson", "Christopher Montgomery-Whitfield", "Jonathan")
SHOWN_WHOLE = """() => {
  const shown = document.querySelectorAll(".night-board :is(li, tbody tr):not([hidden])");
  return [...shown].filter((item) => {
    const box = item.getBoundingClientRect();
    return box.bottom <= innerHeight && box.right <= innerWidth;
  }).map((item) => item.textContent);
}"""


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080)])
def test_the_board_shows_all_on_a_tv_and_follows_the_night(organiser, new_player, width, height):
    screen = {"width": width, "height": height}
    television = new_player(viewport=screen, is_mobile=False, device_scale_factor=1)
    television.context.clock.install()
    for count in (64, 37, 17, 16, 9, 4, 8):
        night = organiser.start([f"{LONG_NAMES[number % 3]} {number}" for number in range(count)])
        page, seen = television.open(night.board).page, set()
        for _turn in range(8):
            seen.update(page.evaluate(SHOWN_WHOLE))
            page.clock.fast_forward(8000)
        assert len(seen) == count + count // 2
        assert page.evaluate("document.documentElement.scrollHeight") <= height, count
    table, (winner, _) = next(iter(night.tables.items()))
    night.score(table, 108, 52)
    television.sees("+56", ".standings")
    night.close()
    television.sees("wins the night")
    television.sees(winner, "h1")


def test_printouts_are_few_pages_and_hold_no_link(organiser, new_player):
    night = organiser.start(numbered(15))
    secrets = [address.split("/")[2] for address in (night.home, night.link)]
    phone = new_player()
    for label, pages in (("Seating", 1), ("Score slips", 2), ("Results", 1)):
        phone.open(night.night).follow(label)
        for paper in ("A4", "Letter"):
            printout = phone.printout(paper)
            text = "".join(page.extract_text() for page in printout.pages)
            assert (len(printout.pages), "table 7" in text.lower()) == (pages, True), label
            assert not any(secret in text for secret in secrets)
            assert not any(page.get("/Annots") for page in printout.pages)
