"""The pocket edition's games are the only copy: keeping them, and upgrading."""

import json
import time
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from scorekeeper.codec.records import Record
from scorekeeper.files.demo import demo_season
from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.plan import Options
from tests.games import game_of_length
from tests.support.pocket_player import DAY, PocketPlayer, sheets_in
from tests.support.servers import wait_until

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/17.0 Safari/605"
FULL = "storage is full or blocked, so games cannot be kept"
ON_PERSIST = "if (navigator.storage) navigator.storage.persist = async () => (wasAsked = true)"
# Closing a connection fails its next transaction, as when an iPhone has dropped it.
NOTE_CONNECTIONS = """
const transaction = IDBDatabase.prototype.transaction;
IDBDatabase.prototype.transaction = function (...given) {
  window.connection = this;
  if (window.isLost) throw new DOMException("Connection lost", "UnknownError");
  return transaction.apply(this, given);
};
"""
ERASE = """() => new Promise((done) => {
  indexedDB.deleteDatabase(connection.name).onsuccess = () => done();
})"""
REFUSE_WRITES = """
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (value) {
  if (window.isFull) throw new DOMException("Full", "QuotaExceededError");
  return put.call(this, value);
};
"""


def test_no_game_is_dropped_and_all_outlast_the_small_storage(new_pocket):
    player, season = new_pocket(), demo_season(80, 1, DAY).records
    player.open_copy([replace(record, id=f"{n:016x}") for n, record in enumerate(season)])
    for number in range(10):
        player.go_to(f"{number:016x}/print").sees(season[number].game.players[0], ".score-pad")
    player.page.evaluate("localStorage.clear()")
    expect(player.reopen().page.locator("#board")).to_be_visible()
    assert len(sheets_in(player.save_copy())) == 80


def test_a_long_tally_is_played_on_and_stays_whole(new_pocket):
    player, tally = new_pocket(), game_of_length("tally", 400, finished=False)
    player.open_copy([Record(tally, date=DAY)])
    player.reopen().play("Ann goes gin", 5)
    player.reopen().play("Bob goes gin", 5)
    player.tap("Undo")
    (record,) = read_file(player.save_copy(), Options()).records
    assert record.game.rounds[:400] == tally.rounds and len(record.game.rounds) == 401


def test_two_tabs_keep_each_others_rounds(margaret):
    first = margaret.page
    margaret.open_tab()
    second = margaret.open(margaret.origin).page
    for number, page in enumerate([first, second] * 2, 1):
        margaret.page = page
        margaret.enter("Margaret knocks with 1", number + 1)
        margaret.sees_rounds(number)
    assert len(json.loads(margaret.save_copy())["games"][0]["rounds"]) == 4


def test_a_full_store_is_said_at_once_and_nothing_is_lost(new_pocket):
    player = new_pocket(REFUSE_WRITES)
    player.name_players("Margaret", "Jonathan")
    player.sees_all_saved()
    player.page.evaluate("window.isFull = true")
    player.enter("Margaret goes gin", 5)
    player.sees(FULL)
    assert len(json.loads(player.save_copy())["games"][0]["rounds"]) == 1
    assert FULL in player.preview_copy([Record(game_of_length("standard", 5))])
    player.reopen().sees_rounds(1)


def test_a_forbidden_store_is_said_before_the_first_game(new_pocket):
    player = new_pocket("indexedDB.open = () => { throw new DOMException('No', 'SecurityError') }")
    player.sees(FULL)
    player.sees("Start game")


def test_it_asks_to_be_kept_and_leaves_other_apps_alone(host, new_pocket):
    player = new_pocket(ON_PERSIST)
    theirs = {"game:1": "not ours", "textSize": "200", "catalogue": "7"}
    player.page.evaluate(
        "(theirs) => Object.assign(localStorage, theirs) && caches.open('other')", theirs
    )
    player.page.reload()
    player.name_players("Margaret", "Jonathan")
    player.page.wait_for_function("() => window.wasAsked")
    stored = player.page.evaluate("({ ...localStorage })")
    assert {n: v for n, v in stored.items() if not n.startswith("gin-rummy:/our")} == theirs
    devtools = player.context.new_cdp_session(player.page)
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}


@pytest.fixture
def with_50_games(new_pocket):
    player = new_pocket(NOTE_CONNECTIONS + ON_PERSIST)
    player.open_copy(demo_season(50, 1, DAY).records)
    assert player.page.evaluate("window.wasAsked")
    return player


def test_a_copy_is_whole_after_the_connection_was_dropped(with_50_games):
    with_50_games.page.evaluate("connection.close()")
    assert len(sheets_in(with_50_games.save_copy())) == 50


def test_with_a_lost_connection_there_is_no_copy_but_a_reload(with_50_games):
    player, downloads = with_50_games, []
    player.page.on("download", lambda download: downloads.append(download))
    player.go_to("more").page.evaluate("window.isLost = true")
    player.click("Save a copy")
    player.sees("No copy was saved")
    assert not downloads
    with player.page.expect_event("load"):
        player.click("Reload")
    assert len(sheets_in(player.save_copy())) == 50


def test_a_database_that_never_answers_offers_a_reload(new_pocket):
    player = new_pocket("indexedDB.open = () => ({})")
    expect(player.page.get_by_role("button", name="Reload")).to_be_visible(timeout=20_000)


@pytest.mark.parametrize("reopens", [False, True])
def test_an_erased_archive_is_said_and_a_copy_brings_it_back(with_50_games, reopens):
    player = with_50_games
    copy = player.save_copy()
    player.page.evaluate(ERASE)
    if reopens:
        player.reopen()
    else:
        player.click("Save a copy")
        player.sees("No copy was saved")
    player.sees("The browser has erased your older games.")
    upload = {"name": "copy.json", "mimeType": "application/json", "buffer": copy}
    player.page.locator("#notice").get_by_label("Open a copy").set_input_files(upload)
    player.take_copy()
    assert sheets_in(player.save_copy()) == sheets_in(copy)
    expect(player.page.get_by_text("has erased")).to_be_hidden()


def test_a_full_game_takes_no_further_round(new_pocket):
    player, draws = new_pocket(), [{"outcome": "draw"}] * 20_000
    player.open_copy(json.dumps({"players": ["Ann", "Bob"], "rounds": draws}).encode())
    player.reopen().enter("Ann goes gin", 5)
    player.sees("A game holds up to 20,000 rounds.", "#notice")
    assert len(json.loads(player.save_copy())["games"][0]["rounds"]) == 20_000


@pytest.mark.parametrize(
    ("agent", "command"), [(IPHONE, "Add to Home Screen"), (MAC, "Add to Dock")]
)
def test_a_safari_tab_opens_on_installing_and_playing_there_is_a_trial(new_pocket, agent, command):
    player = new_pocket(user_agent=agent)
    player.sees(f"Choose {command}.")
    player.click("Try it in this tab")
    player.name_players("Margaret", "Jonathan")
    player.play("Margaret goes gin", 80)
    with player.page.expect_download():
        player.click("Save a copy")
    player.reopen().go_to("games").sees("This is a trial.")
    player.click("Install")
    player.sees("The installed app starts empty")


def test_the_installed_app_opens_on_a_new_game_whatever_address_was_added(host, new_pocket):
    player = new_pocket("navigator.standalone = true", user_agent=IPHONE)
    player.page.goto("about:blank")
    player.open(f"{host.address}#install").sees("Start game")


def test_an_address_without_its_last_slash_has_the_same_games(host, margaret):
    margaret.play("Margaret goes gin", 5)
    other_tab = margaret.context.new_page()
    other_tab.goto(host.address.removesuffix("/"))
    expect(other_tab.locator("#board")).to_contain_text("30")
    assert other_tab.url.startswith(host.address)


def test_a_first_visit_without_the_last_slash_is_kept_for_no_network(host, new_context):
    player = PocketPlayer(new_context("127.0.0.1"), host.address)
    player.open(host.address.removesuffix("/")).sees("Start game")
    player.waits_for_offline_copy()
    host.stop()
    player.reopen().sees("Start game")


def test_it_reminds_of_a_copy_after_weeks_until_one_is_saved(margaret):
    reminder = margaret.page.get_by_text("1 game is only on this phone.")
    margaret.play("Margaret goes gin", 80)
    margaret.go_to("games").sees("Tonight")
    expect(reminder).to_be_hidden()
    margaret.context.clock.set_system_time(time.time() + 22 * 86400)
    expect(reminder).to_be_visible()
    margaret.save_copy()
    margaret.go_to("games").sees("Games won")
    expect(reminder).to_be_hidden()


def test_a_newer_build_arrives_by_itself_and_opens_what_was_stored(host, margaret, monkeypatch):
    margaret.play("Margaret knocks with 6", 23)
    margaret.waits_for_offline_copy()
    margaret.page.evaluate("caches.open('another app').then(() => {})")
    margaret.tap("Jonathan goes gin", "4")
    host.publish_newer_build(monkeypatch, "newer")
    with margaret.page.expect_event("load"):
        margaret.page.evaluate("dispatchEvent(new Event('online'))")
    assert margaret.page.evaluate("window.build") == "newer"
    wait_until(lambda: len(margaret.page.evaluate("caches.keys()")) == 2)
    assert "another app" in margaret.page.evaluate("caches.keys()")
    host.stop()
    margaret.reopen().tap("0", "Save…")
    margaret.sees_totals(17, 65)
    assert margaret.page.evaluate("window.build") == "newer"


def test_after_an_erasure_a_copy_tells_the_new_bob_from_bob_senior(new_pocket):
    player = new_pocket(NOTE_CONNECTIONS)
    player.open_copy(b'{"players": ["Ann", "Bob"], "date": "2026-03-14", "note": "The first"}')
    player.go_to("players").click("Rename Bob")
    player.fill(name="Bob Senior")
    player.click("Save player")
    player.sees("Bob Senior is saved.")
    player.go_to("new").name_players("Ann", "Bob")
    player.play("Bob goes gin", 8)
    copy = player.save_copy()
    player.page.evaluate(ERASE)
    player.reopen().open_copy(copy)
    names = [game["players"][1] for game in json.loads(player.save_copy())["games"]]
    assert names == ["Bob Senior", "Bob"]
