"""The pocket edition's games are the only copy: keeping them, copying them, and upgrading."""

import datetime
import json
import time
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from scorekeeper.cli.sheet_output import sheet_json
from scorekeeper.codec.records import Record
from scorekeeper.files.demo import demo_season
from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.plan import Options
from tests.games import WAYS, game_of_length, generated_game
from tests.support.phone import knock
from tests.support.servers import ROOT, wait_until

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
DAY = datetime.date(2026, 3, 14)
FULL = "storage is full or blocked, so games cannot be kept"
ON_PERSIST = "if (navigator.storage) navigator.storage.persist = async () => (wasAsked = true)"
REFUSE_WRITES = """
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (value) {
  if (window.isFull) throw new DOMException("Full", "QuotaExceededError");
  return put.call(this, value);
};
"""


def sheets_in(file):
    records = read_file(file, Options()).records
    return sorted((r.id, str(r.date), r.note, json.dumps(sheet_json(r))) for r in records)


def imported(phone, file):
    """The server's export afterwards."""
    page = phone.upload(file, "copy.json")
    if any(button.text.startswith("Import") for button in page.root.all("button")):
        phone.confirm_import()
    return phone.client.get(f"{phone.home}export.json").data


def test_games_go_to_a_server_and_back_with_the_same_sheets(margaret, new_pocket, phone):
    margaret.play("Margaret goes gin", 80)
    margaret.open_copy([Record(generated_game(way, 1), None, DAY, way) for way in WAYS])
    copy = margaret.save_copy()
    assert len(sheets_in(copy)) == len(WAYS) + 1
    for _ in range(2):
        export = imported(phone, copy)
        assert sheets_in(export) == sheets_in(copy)
    assert "17 games were here already." in margaret.open_copy(export)
    other = new_pocket()
    assert "17 games were added." in other.open_copy(export)
    assert "17 games were here already." in other.open_copy(copy)
    assert sheets_in(other.save_copy()) == sheets_in(copy)


def test_a_later_copy_updates_a_server_and_an_earlier_one_changes_nothing(margaret, phone):
    game = margaret.page.url.partition("#")[2]
    for count in (23, 24, 25):
        margaret.play("Margaret knocks with 6", count)
    early = margaret.save_copy()
    imported(phone, early)
    margaret.go_to(game).tap("Undo")
    margaret.click("Edit round 1")
    margaret.tap("Jonathan had 23", "9", "Save…")
    margaret.play("Jonathan goes gin", 90)
    margaret.go_to(f"{game}/details").fill(note="At the cabin", date="2025-01-01")
    margaret.click("Save date and note")
    margaret.go_to(f"{game}/rules").fill(gin_bonus=20)
    margaret.click("Save and rescore")
    late = margaret.save_copy()
    assert sheets_in(late) != sheets_in(early)
    for copy in (late, early, late):
        assert sheets_in(imported(phone, copy)) == sheets_in(late)

    assert "1 game differs from the file's." in margaret.open_copy(early)
    margaret.click("Use the file's version")
    margaret.sees("The file's version is now in use, and this phone's is in the bin.")
    margaret.go_to(game).sees_totals(17 + 18 + 19, 0)
    margaret.go_to("bin").sees("At the cabin")


def test_a_server_follows_each_of_several_corrections(margaret, phone):
    game = margaret.page.url.partition("#")[2]
    margaret.go_to(f"{game}/rules").fill(knock_limit=6)
    margaret.click("Save and rescore")
    margaret.play("Margaret knocks with 6", 23)
    imported(phone, margaret.save_copy())
    for old, new in [(23, 33), (33, 43), (43, 23)]:
        margaret.go_to(game).click("Edit round 1")
        margaret.tap(f"Jonathan had {old}", *str(new), "Save…")
        copy = margaret.save_copy()
        assert sheets_in(imported(phone, copy)) == sheets_in(copy)
    margaret.go_to(f"{game}/rules").unfold("Totals").fill(knock_limit=10, opening_1=40)
    margaret.click("Save and rescore")
    margaret.click("Edit round 1")
    margaret.tap("Knocked with 6", "Margaret knocks with 9", "Save…")
    copy = margaret.save_copy()
    assert sheets_in(imported(phone, copy)) == sheets_in(copy)


def test_a_copy_undoes_nothing_that_a_server_changed_after_its_export(new_pocket, phone):
    phone.start()
    phone.play(knock(0, 6, 23), knock(1, 2, 9), knock(0, 3, 40))
    player = new_pocket()
    player.open_copy(phone.client.get(f"{phone.home}export.json").data)
    phone.open(phone.game)
    phone.press("Undo")
    phone.follow("Edit round 2")
    phone.press("Save", {"by": "0", "deadwood.0": "5", "deadwood.1": "30"})
    before = phone.client.get(f"{phone.home}export.json").data
    assert phone.open(phone.game).totals == [17 + 25, 0]
    assert sheets_in(imported(phone, player.save_copy())) == sheets_in(before)


def test_what_a_servers_export_holds_besides_games_is_named(new_pocket):
    said = new_pocket().open_copy((ROOT / "tests/formats/2/export.json").read_bytes())
    assert "18 games were added." in said
    assert "club nights, payments, a currency, games won before the app, saved house rules" in said


def test_a_wrong_or_damaged_file_changes_nothing(margaret):
    margaret.play("Margaret goes gin", 80)
    copy = margaret.save_copy()
    (game,) = json.loads(copy)["games"]
    sound = game | {"id": None}
    impossible = sound | {"rounds": [{"outcome": "gin", "by": "Margaret", "deadwood": {}}]}
    for file, cause in [
        (copy[:-20], "This is not a game file, or it is damaged."),
        ((ROOT / "tests/formats/2/export.xlsx").read_bytes(), "This is not a game file"),
        (b'{"games": [{"name": "Chess"}]}', "This is not a game file"),
        (b'{"format": 9, "games": []}', "from a newer version"),
        (json.dumps([sound, impossible]).encode(), "Game 2: Round 1 cannot have been played"),
        (json.dumps([sound | {"date": "2026-02-30"}]).encode(), "“date” is missing or damaged."),
    ]:
        said = margaret.open_copy(file)
        assert cause in said and "Nothing was changed." in said
    assert sheets_in(margaret.save_copy()) == sheets_in(copy)


def test_no_game_is_dropped_and_all_outlast_the_small_storage(new_pocket):
    player, season = new_pocket(), demo_season(80, 1, DAY).records
    player.open_copy([replace(record, id=f"{n:016x}") for n, record in enumerate(season)])
    for number in range(10):
        player.go_to(f"{number:016x}/print").sees(season[number].game.players[0], ".paper")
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
    assert FULL in player.open_copy([Record(game_of_length("standard", 5))])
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


@pytest.mark.parametrize("is_installed", [False, True])
def test_an_iphones_tab_says_to_add_it_to_the_home_screen(new_pocket, is_installed):
    player = new_pocket(f"navigator.standalone = {json.dumps(is_installed)}", user_agent=IPHONE)
    player.sees("Start game")
    expect(player.page.get_by_text("Safari erases your games")).to_have_count(int(not is_installed))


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
