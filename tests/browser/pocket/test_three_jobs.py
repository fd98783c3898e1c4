"""Keeping score, reviewing and printing, on one phone whose host has gone."""

import datetime

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scorekeeper.codec.records import Record
from scorekeeper.gin.sheet import score_game
from scorekeeper.web.common.catalogues import translations
from scorekeeper.wording.figures import figure
from scorekeeper.wording.rule_choices import WAY_CHOICES
from tests.games import LONG_NAMES, game_of_length
from tests.support.clipping import clipped
from tests.support.tours import steps_of_a_game

NAMES = ("Margaret", "Jonathan", "Christine", "Émile")
OPEN_ALL = "document.querySelectorAll('details').forEach((part) => (part.open = true))"
# A link to a fragment opens a page here, and is no skip link.
AXE = {"rules": {"skip-link": {"enabled": False}}}
UID = "0123456789abcdef"


def test_an_evening_with_the_host_stopped(host, margaret):
    margaret.waits_for_offline_copy()
    assert all(request.startswith("GET /our%20games/gin/") for request in host.requests)
    host.stop()
    margaret.context.new_cdp_session(margaret.page).send("Network.clearBrowserCache")
    margaret.play("Margaret knocks with 6", 23)
    margaret.tap("Jonathan goes gin", "4")
    margaret.reopen().tap("0", "Save…")
    margaret.sees_rounds(2)
    margaret.reopen().click("Edit round 1")
    margaret.tap("Jonathan had 23", "2", "6", "Save…")
    margaret.play("Margaret goes gin", 60)
    margaret.sees("Margaret won, 105 to 65.")
    margaret.sees("All time 1–0")
    margaret.page.reload()
    margaret.tap("Undo", "Redo")
    margaret.tap("Send result")
    margaret.sees("Gin Rummy: Margaret won, 105 to 65.")
    margaret.click("Close")
    margaret.follow("Print")
    margaret.sees("Final tally")
    assert "Final tally 255 90" in margaret.printout().pages[0].extract_text()
    margaret.follow("Game")
    margaret.tap("Rematch")
    margaret.play("Jonathan goes gin", 90)
    margaret.sees("Tonight 1–1 · All time 1–1")
    margaret.reopen().sees_games(
        "Margaret 0Jonathan winner 115Shutout", "Margaret winner 105Jonathan 65"
    )
    margaret.sees("Margaret 1, Jonathan 1")


@pytest.mark.parametrize(
    ("way", "players"),
    [
        *(("oklahoma", 2), ("hollywood", 2), ("three", 3), ("partnership", 4)),
        *(("captains", 3), ("penalty", 4), ("melds", 2)),
    ],
)
def test_each_way_is_played_to_its_end(new_pocket, way, players):
    player = new_pocket()
    player.follow("Gin, to 100 …")
    player.choose_way(way)
    player.fill_rules(**({"round_limit": 1} if way == "melds" else {"target": 40}))
    player.name_players(*NAMES[:players])
    for _ in steps_of_a_game(player, str):
        pass
    player.sees_all_saved()
    player.reopen().from_menu("Print")
    player.sees(f"{WAY_CHOICES[way].title}: ", ".in-brief")
    player.sees("won, ")


def test_a_preset_house_rules_and_totals_from_paper(new_pocket):
    player = new_pocket()
    player.fill(player_0="Margaret")
    player.follow("Gin, to 100 …")
    player.click("No end")
    player.fill_rules(gin_bonus="lots", stake="1.200")
    player.click("Traditional …")
    player.click("Start game")
    for fault in ("Enter a name.", "from 0 to 10,000.", "“1.200” can be read in two ways."):
        player.sees(fault)
    player.fill(gin_bonus=30, stake="0,05")
    player.name_players("Margaret", "Jonathan")
    player.sees("running tally")
    player.sees("Playing for 0.05 a point.")
    player.from_menu("Rules")
    player.unfold("Totals carried on").fill(opening_0="412,350")
    player.click("Save and rescore")
    player.play("Margaret knocks with 6", 2)
    player.play("Jonathan goes gin", 5)
    player.sees_totals("412,350", 14 + 35)

    player.from_menu("Rules")
    player.fill_rules(knock_limit=5)
    player.click("Save and rescore")
    player.sees("These rules make round 1 impossible.")
    player.fill(knock_limit=10, undercut_bonus=25)
    player.click("Save and rescore")
    player.sees_totals("412,350", 29 + 35)
    player.tap("Undo")
    player.sees_totals("412,350", 14 + 35)


def test_big_keys_and_points_only(margaret):
    margaret.choose_keys("Big keys")
    margaret.reopen().tap("Jonathan went out")
    margaret.play("Jonathan knocks with 2", 9)
    margaret.choose_keys("Points only")
    margaret.reopen().play("Margaret scored", 23)
    margaret.sees_totals(23, 7)


def test_a_note_a_date_the_bin_and_a_rename(margaret):
    margaret.play("Margaret goes gin", 80)
    margaret.from_menu("Game details")
    margaret.fill(date="2025-03-14", note="<b>At the cabin</b>")
    margaret.click("Save date and note")
    row = "Margaret winner 105Jonathan 0Shutout<b>At the cabin</b>"
    margaret.sees_games(row)
    margaret.sees("Friday 14 March 2025")

    margaret.page.locator(".game-row").click()
    margaret.from_menu("Game details")
    margaret.click("Delete game")
    margaret.sees("No games yet.")
    margaret.reopen().sees_games()
    margaret.follow("Bin")
    margaret.click("Restore")
    margaret.sees_games(row)

    margaret.go_to("players").click("Rename Margaret")
    margaret.fill(name="jonathan")
    margaret.click("Save player")
    margaret.sees("Two players are called Jonathan.")
    margaret.fill(name="Marge")
    margaret.click("Save player")
    margaret.sees("Marge is saved.")
    margaret.reopen().sees("Marge won, 105 to 0.")
    margaret.sees_games(row.replace("Margaret", "Marge"))


def test_no_control_needs_a_server_and_the_help_says_where_the_rest_is(margaret):
    margaret.control("Menu").click()
    links = margaret.page.locator("#screen a")
    expect(links).to_have_text(
        ["Games", "Rules", "Game details", "Print", "Stats", "New game", "Settings", "More"]
    )
    assert all(link.get_attribute("href").startswith("#") for link in links.all())
    margaret.follow("More")
    margaret.follow("Help")
    margaret.sees("A second phone, club nights, settling up and spreadsheets")


@pytest.mark.parametrize(
    ("way", "rounds", "names"), [("standard", 70, NAMES), ("partnership with all", 60, LONG_NAMES)]
)
def test_a_long_sheet_prints_whole(new_pocket, way, rounds, names):
    player, game = new_pocket(), game_of_length(way, rounds, names)
    player.open_copy([Record(game, UID, datetime.date(2026, 3, 14), "At the cabin")])
    player.go_to(f"{UID}/print").sees("At the cabin")
    pages = [" ".join(page.extract_text().split()) for page in player.printout().pages]
    assert len(pages) > 1 and "Print this page" not in pages[0]
    by_side = zip(*(tally.totals for tally in score_game(game).tallies), strict=True)
    finals = [figure(final) for side in by_side for final in side]
    assert f"Final tally {' '.join(finals)}" in pages[-1]
    assert "At the cabin" in pages[-1]
    player.page.set_viewport_size({"width": 700, "height": 900})
    player.page.emulate_media(media="print")
    assert not player.scrolls_sideways()


def test_the_language_is_the_browsers_until_one_is_chosen_with_no_host(host, new_pocket):
    player = new_pocket(locale="de-DE")
    player.sees("Spiel starten")
    player.waits_for_offline_copy()
    host.stop()
    for code, name in (("es", "Español"), ("fr", "Français")):
        player.go_to("settings").click(name)
        player.sees(translations(code).gettext("Big keys"))
        player.reopen().sees(translations(code).gettext("Start game"))
        player.sees(translations(code).gettext("Gin"), ".row-link:first-child")
        manifest = "fetch(document.querySelector('[rel=manifest]').href).then((r) => r.json())"
        name = translations(code).gettext("Gin Rummy Scorekeeper")
        assert player.page.evaluate(manifest)["name"] == name


@pytest.mark.parametrize(
    ("language", "size", "scheme"),
    [("English", "Normal text", "dark"), ("Deutsch", "Largest text", "light")],
)
def test_every_page_is_accessible_and_whole(new_pocket, language, size, scheme):
    player = new_pocket(color_scheme=scheme)
    names = ("Christopher", "Christine", "Margaret Thompson", "אביגיל")
    ways = {"three": 2024, "partnership": 2025, "hollywood": 2026, "standard": 2026}
    records = [
        Record(game_of_length(way, 9, names), f"{number:016x}", datetime.date(year, 3, 1), "Cabin")
        for number, (way, year) in enumerate(ways.items())
    ]
    player.open_copy(records)
    player.go_to(f"{records[0].id}/details").click("Delete game")
    player.go_to("settings").click(size)
    player.click(language)
    found = []
    of_a_game = [
        f"{records[-1].id}/{part}" for part in ("rules", "details", "end", "evening", "print")
    ]
    for fragment in (
        "games",
        "stats",
        "words",
        "blank",
        "new",
        "bin",
        "more",
        "players",
        "help",
        "copy",
        "install",
        "settings",
        "cards",
        *of_a_game,
    ):
        expect(
            player.go_to(fragment).page.locator(f".{fragment.split('/')[-1]}-page")
        ).to_be_visible()
        player.page.evaluate(OPEN_ALL)
        faults = clipped(player.page)
        if language == "English":
            faults += [
                fault["id"] for fault in Axe().run(player.page, options=AXE).response["violations"]
            ]
        found += [f"{fragment}: {fault}" for fault in faults]
    assert not found, "\n".join(found)


def test_saved_rules_and_the_currency_travel_in_a_copy(new_pocket):
    first, second = new_pocket(), new_pocket()
    first.follow("Gin, to 100 …")
    first.fill_rules(stake="10p", save_as="Cabin")
    first.name_players("Margaret", "Jonathan")
    first.play("Margaret goes gin", 5)
    second.open_copy(first.save_copy())
    second.go_to("new/rules").click("Cabin")
    second.sees("£0.10 a point")
    second.go_to("more").click("Forget")
    expect(second.page.get_by_text("Cabin")).to_be_hidden()
