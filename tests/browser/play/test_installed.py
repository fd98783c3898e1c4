"""What needs HTTPS or localhost."""

import pytest
from playwright.sync_api import expect

from tests.support.servers import wait_until

COUNT_LOCKS = """
window.locks = 0;
navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
"""


@pytest.fixture
def ann(new_player):
    return new_player("localhost").start()


def test_the_browser_finds_the_app_installable(ann):
    devtools = ann.context.new_cdp_session(ann.page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}


def test_the_current_game_opens_with_no_server(own_server, ann):
    home = ann.home
    ann.play("Ann knocks with 6", 23)
    ann.waits_for_offline_copy()
    ann.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    ann.context.new_cdp_session(ann.page).send("Network.clearBrowserCache")
    own_server.kill()
    for address in (ann.page.url, ann.game, home, "/"):
        ann.page.close()
        ann.open_tab()
        ann.open(address).sees_totals(17, 0)
    ann.enter("Bob goes gin", 5)
    ann.page.reload()
    ann.sees_rounds(2, saved=False)
    own_server.start()
    ann.sees_rounds(2)


def test_the_screen_stays_awake_during_a_game_unless_switched_off(new_player):
    ann = new_player("localhost")
    ann.context.add_init_script(COUNT_LOCKS)
    ann.start()
    for held in (1, 0):
        wait_until(lambda held=held: ann.page.evaluate("locks") == held)
        ann.page.reload()
        ann.from_menu("Settings")
        switch = ann.control("Keep the screen awake", "switch")
        expect(switch).to_be_checked(checked=bool(held))
        switch.click()
        ann.follow("Game")
    wait_until(lambda: ann.page.evaluate("locks") == 1)
    ann.play("Ann goes gin", 90)
    wait_until(lambda: ann.page.evaluate("locks") == 0)


def test_plain_http_offers_no_switch_that_it_cannot_honour(new_player):
    ann = new_player().start()
    ann.from_menu("Settings")
    expect(ann.control("Big keys …")).to_be_visible()
    expect(ann.control("Keep the screen awake", "switch")).to_be_hidden()
