"""What all pages share, and what the list of games does in a browser."""

import datetime

import pytest
from playwright.sync_api import expect

from scorekeeper.codec.records import Record
from tests.games import game_of_length

ROOT_SIZE = "getComputedStyle(document.documentElement).fontSize"
NOTE_SIZE_WHEN_BODY_APPEARS = f"""
    new MutationObserver(() => {{
        if (document.body) window.firstSize ??= {ROOT_SIZE};
    }}).observe(document, {{ childList: true, subtree: true }});
"""


@pytest.fixture
def margaret(new_player):
    """At a list of two games."""
    player = new_player()
    game = game_of_length("standard", 3, ("Margaret", "Jonathan"), True)
    day = datetime.date(2026, 3, 14)
    player.import_games([Record(game, date=day, note=note) for note in ("Cabin", "Lake")])
    return player


def test_the_text_size_is_chosen_on_the_start_page_and_applies_before_a_page_is_drawn(new_player):
    player = new_player().open("/")
    player.unfold("Settings").click("Largest text")
    expect(player.control("Largest text")).to_be_in_viewport()
    player.page.add_init_script(NOTE_SIZE_WHEN_BODY_APPEARS)
    assert player.open("/rules").page.evaluate("firstSize") == "32px"
    expect(player.unfold("Settings").control("Largest text")).to_have_attribute(
        "aria-pressed", "true"
    )


def test_the_text_size_is_under_more(margaret):
    margaret.follow("More")
    margaret.follow("Settings …")
    margaret.click("Larger text")
    margaret.page.go_back()
    assert margaret.page.evaluate(ROOT_SIZE) == "24px"


def test_back_keeps_the_lists_filter(margaret):
    home = margaret.home
    margaret.follow("Search")
    margaret.fill(note="cabin")
    margaret.click("Show")
    expect(margaret.page.locator("[data-uid]")).to_have_count(1)
    margaret.open(f"{home}bin").page.locator("a.back").click()
    margaret.sees("“cabin”", ".filters")


def test_a_year_typed_as_26_means_2026(margaret):
    game = margaret.page.locator("[data-uid]").first.get_attribute("href")
    margaret.open(f"{game}/sheet").follow("Game details")
    margaret.fill(date="2205-01-02")
    margaret.click("Save date and note")
    margaret.sees("The year 2205 looks like a slip.")
    margaret.fill(date="0026-01-02")
    margaret.click("Save date and note")
    margaret.sees("The date is now 2 Jan 2026.")


@pytest.mark.parametrize(("prefix", "stored"), [("game:", {"waiting": [{}]}), ("outbox:", [{}])])
def test_the_list_marks_a_game_with_unsaved_changes(margaret, prefix, stored):
    first, second = margaret.page.locator("[data-uid]").all()
    margaret.page.evaluate(
        "([name, value]) => localStorage.setItem(name, JSON.stringify(value))",
        [prefix + first.get_attribute("data-uid"), stored],
    )
    margaret.page.reload()
    expect(first).to_contain_text("Changes are kept on this phone")
    expect(second).not_to_contain_text("kept on this phone")


def test_the_secret_stays_off_paper_in_a_browser_that_ignores_the_page_rule(margaret):
    page, secret = margaret.page, margaret.home.split("/")[2]
    address = page.url
    page.evaluate("""() => {
        const styles = document.styleSheets[0];
        styles.deleteRule([...styles.cssRules].findIndex((rule) => rule instanceof CSSPageRule));
        styles.insertRule("@page { margin: 20mm }");
    }""")
    # Automation reads the address before it sends this event, so send it first.
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    (paper,) = margaret.printout().pages
    assert "Margaret" in paper.extract_text() and "gin.test" in paper.extract_text()
    assert secret[:8] not in paper.extract_text()
    assert not paper.annotations
    assert page.evaluate("location.href") == address
    expect(page.locator("[data-uid][href]")).to_have_count(2)


def test_an_export_opens_apart_from_an_app_on_an_iphones_home_screen(margaret):
    margaret.page.add_init_script("navigator.standalone = true")
    margaret.follow("More")
    expect(margaret.control("CSV", "link")).to_have_attribute("target", "_blank")


def test_a_double_tap_replaces_the_link_once(margaret):
    page = margaret.open(f"{margaret.home}replace-link").page
    page.evaluate("addEventListener('submit', (event) => event.preventDefault())")
    margaret.click("Replace the link")
    expect(margaret.control("Replace the link")).to_be_disabled()
