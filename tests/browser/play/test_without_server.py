"""An evening on the phone alone, on plain HTTP."""

import datetime
import time

import pytest
from playwright.sync_api import expect

from tests.support.outages import (
    HOLD_REQUEST,
    download,
    drop_replies,
    reconnect_in_turn,
    stored_games,
)
from tests.support.servers import run_command, wait_until

PRESS = """(names) => names.forEach((name) => [...document.querySelectorAll("#panel button")]
  .find((key) => (key.ariaLabel ?? key.textContent).startsWith(name)).click())"""
FORBID_STORAGE = (
    "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })"
)


def test_a_game_ends_with_its_tally_and_its_debt(own_server, new_player):
    ann = new_player().open_game({"players": ["Ann", "Bob"], "rules": {"stake": "0.10"}})
    own_server.kill()
    ann.enter("Ann knocks with 6", 23)
    ann.enter("Bob goes gin", 15)
    ann.enter("Ann goes gin", 60)
    ann.sees("Ann won, 102 to 40.")
    ann.sees("Worth 18.70 to Ann.")
    ann.sees("Final tally\t252\t65")
    ann.sees("Is the computer on? Kept on this phone: 3 rounds.", "#unsaved")
    ann.follow("Print")
    ann.sees("Print this page")
    home = ann.home
    printed = ann.printout().pages[0].extract_text()
    assert "Final tally 252 65" in printed and home not in printed
    ann.follow("Game")
    own_server.start()
    ann.sees_rounds(3)
    ann.sees("All time 1–0")


def test_a_weekend_of_30_games_arrives_once_in_order_with_its_dates(own_server, new_player):
    friday = datetime.datetime.now().astimezone().replace(hour=19)
    ann = new_player()
    ann.context.clock.set_fixed_time(friday)
    ann.start()
    own_server.kill()
    ann.enter("Ann goes gin", 90)
    days = [friday + datetime.timedelta(days=number // 10) for number in range(30)]
    for day in days[1:]:
        ann.context.clock.set_fixed_time(day)
        ann.page.evaluate(PRESS, ["Rematch", "Ann goes gin", "9", "0", "Save"])
    ann.sees("Kept on this phone: 29 new games, 30 rounds.")
    ann.follow("Games")
    expect(ann.page.locator(".game-row")).to_have_count(30)
    held = [link.get_attribute("href")[1:] for link in ann.page.locator(".game-row").all()]

    own_server.start()
    ann.sees_all_saved()
    games = stored_games(own_server, ann)
    assert [game["id"] for game in games] == held[::-1]
    assert [game["date"] for game in games] == [day.date().isoformat() for day in days]
    assert [len(game["rounds"]) for game in games] == [1] * 30


def test_undo_goes_back_past_the_changes_that_the_phone_was_told_of(own_server, ann):
    one_point = ["Ann knocks with 1", "2", "Save"]
    ann.page.evaluate(PRESS, one_point * 3)
    ann.click("Edit round 3")
    ann.tap("Bob had 2", "5", "Save…")
    ann.page.evaluate(PRESS, one_point * 42)
    ann.sees_all_saved()
    own_server.kill()
    ann.page.evaluate(PRESS, ["Undo"] * 43)
    ann.sees_totals(2, 0)
    own_server.start()
    ann.sees_all_saved()
    ann.tap("Redo")
    ann.sees_totals(6, 0)
    ann.tap("Undo", "Undo")
    ann.sees_totals(1, 0)


def test_the_notice_that_a_page_needs_the_server_goes_when_it_is_back(own_server, ann):
    own_server.kill()
    ann.from_menu("Stats")
    ann.sees("That needs a connection")
    own_server.start()
    expect(ann.page.get_by_text("That needs a connection")).to_have_count(0)


def test_a_new_game_with_known_and_new_names_and_saved_rules(own_server, new_player):
    ann = new_player().start("Margaret", "Jonathan", gin_bonus=20, save_as="Cabin")
    ann.start("Margaret", "Walter", gin_bonus=25).play("Walter knocks with 1", 2)
    own_server.kill()
    ann.from_menu("New game")
    ann.follow("Gin, to 100 …")
    ann.click("Cabin")
    ann.click("Jonathan")
    ann.page.get_by_label("Player 2").first.fill("jonathan ")
    ann.click("Start game")
    ann.sees("Two players are called Jonathan.")
    ann.page.get_by_label("Player 2").first.fill("Christine")
    ann.click("Start game")
    ann.enter("Christine goes gin", 5)
    ann.sees_totals(0, 25)
    ann.follow("Games")
    ann.page.locator(".game-row", has_text="Walter").click()
    expect(ann.control("Walter goes gin")).to_be_visible()
    own_server.start()
    ann.sees_all_saved()
    assert stored_games(own_server, ann)[-1]["players"] == ["Jonathan", "Christine"]


def test_a_fortnight_away_lacks_none_of_the_three_jobs(own_server, ann):
    ann.play("Ann goes gin", 80)
    own_server.kill()
    ann.from_menu("Game details")
    ann.click("Delete game")
    ann.follow("New game")
    ann.follow("Gin, to 100 …")
    ann.unfold("Standard bonuses").click("Simple …")
    ann.follow("New game")
    ann.follow("Scores from paper …")
    ann.click("A game that is not over …")
    ann.fill(opening_1=40)
    ann.click("Carry on from these totals")
    ann.enter("Bob goes gin", 10)
    ann.change_house_rules(gin_bonus=50)
    ann.sees("All time 1–0")
    ann.from_menu("Game details")
    ann.fill(note="At the cabin")
    ann.click("Save date and note")
    ann.follow("Games")
    ann.sees("0 – 1")
    ann.context.clock.set_system_time(
        datetime.datetime.now().astimezone() + datetime.timedelta(days=4, hours=1)
    )
    ann.sees("Rounds have waited on this phone for 4 days.")
    with ann.page.expect_download():
        ann.click("Save a copy")
    expect(ann.page.get_by_text("Rounds have waited")).to_be_hidden()

    own_server.start()
    wait_until(
        lambda: [game.get("note") for game in stored_games(own_server, ann)] == ["At the cabin"]
    )
    (game,) = stored_games(own_server, ann)
    assert (game["rules"]["gin_bonus"], game["rules"]["box_bonus"]) == (50, 0)
    assert game["opening"] == {"Bob": 40}
    ann.follow("Bin")
    ann.click("Restore")
    wait_until(lambda: len(stored_games(own_server, ann)) == 2)


def test_a_game_that_was_deleted_meanwhile_takes_nothing_from_another_phone(own_server, ann, bob):
    ann.play("Ann goes gin", 5)
    bob.sees_rounds(1)
    own_server.kill()
    ann.from_menu("Game details")
    ann.click("Delete game")
    bob.enter("Bob goes gin", 7)
    reconnect_in_turn(own_server, bob, ann)
    ann.sees("so that game stays")
    assert [len(game["rounds"]) for game in stored_games(own_server, ann)] == [2]


def test_the_browsers_own_print_gives_the_sheet(ann):
    ann.play("Ann knocks with 6", 23)
    # The page hides its address while it prints, so that is read first.
    home, printed = ann.home, ann.printout().pages[0].extract_text()
    assert "Ann knocked" in printed and home not in printed
    ann.play("Bob goes gin", 5)


def test_the_screen_opens_from_a_closed_tab_by_each_way_in(own_server, ann):
    home, screen = ann.home, ann.page.url
    ann.play("Ann knocks with 6", 23)
    ann.waits_for_offline_copy()
    own_server.kill()
    for rounds, address in enumerate((screen, home, "/"), 1):
        ann.page.close()
        ann.open_tab()
        ann.open(address).sees_totals(17 * rounds, 0)
        ann.enter("Ann knocks with 6", 23)
    own_server.start()
    ann.sees_rounds(4)


@pytest.mark.parametrize("page", ["play", ""])
def test_the_kept_screen_outlasts_a_connection_that_drops_as_it_is_renewed(own_server, ann, page):
    home = ann.home
    ann.play("Ann knocks with 6", 23)
    ann.waits_for_offline_copy()
    ann.page.add_init_script(f"({HOLD_REQUEST})('{home}{page}')")
    ann.page.reload()
    wait_until(lambda: ann.page.evaluate("'sendHeld' in window"))
    own_server.kill()
    ann.page.evaluate("sendHeld()")
    ann.open_tab()
    ann.open(home).sees_totals(17, 0)


def test_a_round_whose_reply_was_dropped_is_saved_once(ann, bob):
    dropped = drop_replies(ann)
    ann.enter("Ann goes gin", 5)
    bob.sees_rounds(1)
    ann.enter("Ann goes gin", 5)
    ann.sees_rounds(2, saved=False)
    ann.page.unroute_all(behavior="wait")
    assert set(dropped) == {200}
    for player in (ann, bob):
        player.sees_rounds(2)
        player.sees_totals(60, 0)


def test_undo_reaches_a_round_whose_reply_was_dropped(ann, bob):
    drop_replies(ann)
    ann.enter("Ann goes gin", 5)
    bob.sees_rounds(1)
    ann.tap("Undo")
    ann.page.unroute_all(behavior="wait")
    for player in (bob, ann):
        player.sees_rounds(0)
        player.sees_totals(0, 0)


def test_waiting_rounds_survive_a_closed_tab_and_a_stale_token(ann):
    home, game = ann.home, ann.game
    ann.context.set_offline(True)
    ann.enter("Ann goes gin", 5)
    ann.page.close()
    ann.context.set_offline(False)
    ann.open_tab()
    ann.open(f"{home}games").sees("on this phone")
    ann.open(game).sees_rounds(1)

    ann.context.clear_cookies()
    ann.play("Ann goes gin", 6)
    ann.sees_totals(61, 0)


def test_a_reload_is_questioned_only_while_rounds_wait(ann):
    questions = []
    ann.page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.dismiss()))
    ann.play("Ann goes gin", 5)
    ann.page.reload()
    assert questions == []
    ann.context.set_offline(True)
    ann.enter("Ann goes gin", 5)
    ann.sees("No connection.")
    with ann.page.expect_event("dialog"):
        ann.page.evaluate("setTimeout(() => location.reload())")
    assert questions == ["beforeunload"]


def test_pulling_down_is_cancelled_unless_the_rounds_can_scroll(ann):
    swipe = """(selector) => {
      const target = document.querySelector(selector);
      const at = (type, clientY) => new TouchEvent(type, {
        bubbles: true, cancelable: true, touches: [new Touch({ identifier: 1, target, clientY })],
      });
      target.dispatchEvent(at("touchstart", 200));
      return target.dispatchEvent(at("touchmove", 260));
    }"""
    ann.enter("Ann knocks with 1", 3)
    assert not ann.page.evaluate(swipe, "#sheet")
    for _ in range(5):
        ann.enter("Ann knocks with 1", 3)
    assert [ann.page.evaluate(swipe, part) for part in ("#board", "#sheet")] == [False, True]


def test_a_refused_round_stays_with_its_reason_until_it_is_put_right(ann, bob):
    ann.context.set_offline(True)
    ann.enter("Ann knocks with 9", 20)
    ann.enter("Bob knocks with 8", 20)
    ann.enter("Bob goes gin", 5)
    bob.change_house_rules(knock_limit=5)
    ann.context.set_offline(False)
    ann.sees("Ann cannot knock with 9: the limit is 5", "#panel")
    ann.page.reload()
    ann.sees_rounds(3, saved=False)
    ann.tap("Correct it", "Knocked with 9", "Ann knocks with 4", "Save…")
    ann.sees("Bob cannot knock with 8", "#panel")
    ann.tap("Discard mine")
    bob.sees_totals(16, 30)


def test_a_replaced_link_shuts_the_phone_out_and_its_rounds_wait_for_the_new_one(ann, bob):
    old = bob.page.url
    bob.waits_for_offline_copy()
    bob.context.set_offline(True)
    bob.enter("Bob goes gin", 5)
    ann.open(f"{ann.home}replace-link").click("Replace…")
    bob.context.set_offline(False)
    bob.sees("This link opens no group.")
    bob.context.set_offline(True)
    bob.open_tab()
    bob.open(old).sees("Kept on this phone: 1 round.")
    assert "Ann" not in bob.page.content()
    bob.context.set_offline(False)
    bob.open(ann.home).sees_rounds(1)


def test_importing_the_download_brings_the_games_up_to_date(own_server, ann, bob):
    ann.play("Ann knocks with 6", 23)
    ann.play("Bob knocks with 1", 3)
    own_server.kill()
    ann.click("Edit round 1")
    ann.tap("Swap players", "Save…")
    ann.enter("Ann goes gin", 90)
    ann.tap("Rematch")
    ann.enter("Bob goes gin", 5)
    file = download(ann)
    ann.context.set_offline(True)
    # With his clock stopped, Bob is still reading the result, however long the imports take.
    bob.context.clock.set_fixed_time(time.time())
    own_server.start()
    for _ in range(2):
        done = run_command(own_server.settings, "import", file, "--group", ann.home)
        assert done.returncode == 0, done.stderr
    bob.sees_totals(115, 19)
    imported = stored_games(own_server, ann)
    assert [len(game["rounds"]) for game in imported] == [3, 1]

    ann.context.set_offline(False)
    ann.sees_all_saved()
    assert stored_games(own_server, ann) == imported


def test_a_partners_download_holds_the_table_that_waits(own_server, new_player):
    ann = new_player().start("Ann", "Bob", "Cy", "Dee", way="partnership")
    own_server.kill()
    ann.tap("Bob v Dee")
    ann.enter("Bob goes gin", 5)
    ann.tap("No winner", "Ann v Dee")
    ann.enter("Dee goes gin", 9)
    printed = run_command(own_server.settings, "score", download(ann)).stdout
    assert "(Ann & Bob +30)" in printed
    assert "In play: Dee goes gin, Ann has 9." in printed


def test_forbidden_storage_is_said_at_once_and_rounds_are_still_saved(new_player):
    ann = new_player()
    ann.context.add_init_script(FORBID_STORAGE)
    ann.start().sees("storage is full or blocked")
    ann.play("Ann goes gin", 5)
    ann.sees_rounds(1)


def test_full_storage_is_said_at_the_first_tap(own_server, ann):
    own_server.kill()
    ann.page.evaluate(
        """() => {
          for (let size = 2 ** 22, n = 0; size >= 1; n++) {
            try { localStorage.setItem(`x${n}`, "x".repeat(size)); } catch { size /= 2; }
          }
        }"""
    )
    ann.tap("Ann goes gin")
    ann.sees("storage is full or blocked")
    ann.tap("5", "Save…")
    own_server.start()
    ann.sees_rounds(1)
