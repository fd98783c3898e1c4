"""For shaky hands, weak eyes, screen readers and pencil habits."""

import pytest
from playwright.sync_api import expect

from tests.support.clipping import clipped, set_text_size
from tests.support.last_round import FAULTS, games_in_play
from tests.support.outages import stored_games
from tests.support.servers import wait_until

TAP_TWICE = """([name, gap]) => {
  const key = document.querySelector(`#panel [aria-label="${name}"], #panel [data-key="${name}"]`);
  const { x, y } = key.getBoundingClientRect();
  for (const timeStamp of [1e6, 1e6 + gap]) {
    const place = { clientX: x + 20, clientY: y + 20 };
    const tap = new MouseEvent("click", { bubbles: true, detail: 1, ...place });
    Object.defineProperty(tap, "timeStamp", { value: timeStamp });
    document.elementFromPoint(x + 20, y + 20).dispatchEvent(tap);
  }
  const isMarked = Boolean(document.querySelector("[data-ignored]"));
  return [document.querySelector("output").textContent, isMarked];
}"""
REFUSES_AS_WEBKIT_DOES = """
  window.locks = 0;
  navigator.wakeLock.request = async () => {
    const isInTap = ["click", "touchend"].includes(window.event?.type);
    if (!isInTap) throw new DOMException("", "NotAllowedError");
    locks++;
    return { release: () => locks-- };
  };
"""


def at_largest_text(player, mode=None):
    set_text_size(player.page, 200)
    if mode:
        player.choose_keys(mode)
        player.page.reload()
    return player


def tap_each(player, *names):
    for name in names:
        player.tap(name)
        assert clipped(player.page) == [], name


def says(player, sentence):
    expect(player.page.locator("#announcement")).to_have_text(sentence)


@pytest.mark.parametrize("game", games_in_play(), ids=lambda game: str(game["rules"].get("preset")))
def test_the_last_round_is_always_in_view(new_player, game):
    ann = new_player().open_game(game)
    assert not ann.page.evaluate(FAULTS)
    ann.context.set_offline(True)
    ann.sees("No connection")
    faults = ann.page.evaluate(FAULTS)
    assert not faults, faults


def test_all_rounds_are_one_tap_away_with_no_server(ann):
    at_largest_text(ann).context.set_offline(True)
    for count in (1, 2, 3):
        ann.enter("Ann goes gin", count)
    ann.tap("Rounds")
    for number in (1, 2, 3):
        expect(ann.control(f"Edit round {number}")).to_be_in_viewport()
    ann.tap("Back to the keys", "Undo", "Dismiss")
    expect(ann.page.locator("#notice .told")).to_have_count(0)


def test_a_game_by_keyboard_is_announced_round_by_round(ann):
    at_largest_text(ann)

    def type_keys(keys):
        for key in keys.split():
            ann.page.keyboard.press(key)

    type_keys("6 3 Enter")
    says(ann, "Round 1: Bob undercut Ann, +28. Ann 0, Bob 28.")
    ann.control("No winner").press("Enter")
    says(ann, "Round 2: No winner. Ann 0, Bob 28.")
    ann.control("Undo").press("Enter")
    says(ann, "Took back round 2: No winner. Ann 0, Bob 28.")
    ann.control("Redo").press("Enter")
    expect(ann.control("Redo")).to_be_focused()
    for name in ("Edit round 1", "Swap players", "Save…"):
        ann.control(name).press("Enter")
    says(ann, "Round 1 is now: Bob knocks with 6, Ann has 3. Ann 28, Bob 0.")
    type_keys("g 5 0 Enter")
    says(ann, "Round 3: Ann went gin, +75. Ann won, 103 to 0.")


def test_a_game_with_big_keys(ann):
    at_largest_text(ann, "Big keys")
    tap_each(ann, "Ann went out", "Back", "Bob went out", "Bob knocks with 6")
    one, two = (ann.control(digit).bounding_box() for digit in "12")
    assert one["width"] > 95 and one["height"] >= 54 and two["x"] - one["x"] - one["width"] >= 8
    tap_each(ann, "2", "3", "Save…", "Other…", "No winner")
    tap_each(ann, "Ann went out", "Ann goes gin", "8", "0", "Save…")
    ann.sees("Ann won, 105 to 17.")


def test_a_game_of_points_only(ann):
    at_largest_text(ann, "Points only")
    tap_each(ann, "Bob scored", "2", "3", "Save: Bob +23…")
    tap_each(ann, "Other…", "Ann knocks with 6", "9", "Save…")
    tap_each(ann, "Ann scored", "9", "7", "Save…")
    ann.sees("Ann won, 100 to 23.")


@pytest.mark.parametrize("mode", ["Big keys", "Points only"])
@pytest.mark.parametrize("game", games_in_play(), ids=lambda game: str(game["rules"].get("preset")))
def test_each_mode_enters_a_round_in_every_way_of_play(new_player, mode, game):
    ann = at_largest_text(new_player().open_game(game), mode)
    page, number = ann.page, len(game["rounds"]) + 1
    expect(page.locator("#screen #panel")).to_be_visible()
    for _ in range(30):
        if ann.control(f"Edit round {number}").count():
            return
        if page.locator("output").count():
            for digit in "39":
                page.locator(f"#panel [data-key='{digit}']").dispatch_event("click")
            page.locator("#panel .primary").dispatch_event("click")
        else:
            keys = ".gin, .keys.two button, .keys.five button, .keys [data-key='3']"
            page.locator(f"#panel :enabled:is({keys})").last.dispatch_event("click")
        assert clipped(page) == []
    raise AssertionError("No round was saved.")


@pytest.mark.parametrize(("gap", "typed"), [(40, ["7", True]), (150, ["77", False])])
def test_a_bounce_on_a_digit_is_ignored_and_shows_it(ann, gap, typed):
    ann.tap("Ann goes gin")
    assert ann.page.evaluate(TAP_TWICE, ["7", gap]) == typed


@pytest.mark.parametrize(("gap", "is_kept"), [(150, False), (300, True)])
def test_a_quick_tap_on_the_key_that_has_just_appeared(ann, gap, is_kept):
    typed, is_marked = ann.page.evaluate(TAP_TWICE, ["Ann knocks with 5", gap])
    assert (bool(typed), is_marked) == (is_kept, not is_kept)


@pytest.mark.parametrize(("right", "down"), [(20, 0), (0, 20), (0, -20), (0, 5)])
def test_a_tap_that_slides_presses_the_key_that_it_began_on(ann, right, down):
    ann.tap("Ann goes gin")
    x, y = ann.spot("5")
    devtools = ann.context.new_cdp_session(ann.page)
    touches = {"touchStart": [(x, y)], "touchMove": [(x + right, y + down)], "touchEnd": []}
    for kind, points in touches.items():
        at = [{"x": x, "y": y} for x, y in points]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": at})
    expect(ann.page.locator("output")).to_have_text("5")


def test_no_winner_is_far_from_undo(ann):
    ann.play("Ann goes gin", 5)
    assert ann.spot("No winner")[0] - ann.spot("Undo")[0] > 200


def test_a_tap_on_the_badge_changes_who_deals_first(server, ann):
    ann.tap("deals Change who deals first")
    says(ann, "Bob deals. Ann 0, Bob 0.")
    ann.play("Ann goes gin", 5)
    expect(ann.control("deals …")).to_have_count(0)
    assert stored_games(server, ann)[0]["dealer"] == "Bob"


def test_a_hanging_connection_is_soon_said(ann):
    ann.context.clock.install()
    ann.page.reload()
    ann.page.route("**/play/games/*", lambda route: None)
    ann.page.route("**/poll", lambda route: None)
    ann.tap("Ann goes gin", "5")
    ann.page.clock.pause_at(ann.page.evaluate("Date.now()") / 1000 + 1)
    ann.tap("Save…")
    ann.page.clock.run_for(2000)
    ann.sees("Kept on this phone: 1 round.")


def test_a_refused_wake_lock_is_asked_for_again_in_a_tap(new_player):
    ann = new_player("localhost")
    ann.context.add_init_script(REFUSES_AS_WEBKIT_DOES)
    game = ann.start().game
    watch = ann.open(f"{game}/share").page.locator("#watch").inner_text()
    ann.open(f"{ann.home}nights").fill(new_names="Cy, Dee, Eve, Fay")
    ann.click("Start night")
    board = ann.control("Board for a TV", "link").get_attribute("href")
    for address in (game, watch, board):
        page = ann.open(address).page
        expect(page.locator("h1:visible")).to_have_count(1)
        assert page.evaluate("locks") == 0
        page.locator("h1:visible").click()
        wait_until(lambda page=page: page.evaluate("locks") == 1)


def test_a_slow_second_tap_on_save_enters_no_drawn_round(ann):
    ann.tap("Ann goes gin", "9")
    ann.page.evaluate(
        """() => {
          const { right, top } = document.querySelector("#panel .primary").getBoundingClientRect();
          for (const timeStamp of [1e6, 1e6 + 600]) {
            const place = { clientX: right - 20, clientY: top + 20 };
            const tap = new MouseEvent("click", { bubbles: true, detail: 1, ...place });
            Object.defineProperty(tap, "timeStamp", { value: timeStamp });
            document.elementFromPoint(place.clientX, place.clientY).dispatchEvent(tap);
          }
        }"""
    )
    ann.sees_rounds(1)


def test_points_move_to_the_player_who_really_scored(new_player):
    ann = new_player().open_game({"players": ["Ann", "Bob", "Cy"]})
    at_largest_text(ann, "Points only").tap("Ann scored", "2", "3", "Save…")
    ann.click("Edit round 1")
    ann.tap("Ann scored", "Cy scored", "Save…")
    ann.sees_totals(0, 0, 23)


def test_redo_can_be_dismissed(ann):
    ann.enter("Ann goes gin", 5)
    ann.tap("Undo", "Dismiss")
    expect(ann.control("Redo")).to_be_hidden()
