"""A round that waits on the phone is saved once, whatever happens before it is sent."""

from tests.support.outages import drop_replies

FORBID_STORAGE = (
    "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })"
)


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
