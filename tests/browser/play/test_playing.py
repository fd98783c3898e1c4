import pytest
from playwright.sync_api import expect


def test_a_game_from_the_first_name_to_the_printed_sheet(own_server, ann):
    assert not ann.page.evaluate("isSecureContext")
    ann.play("Ann knocks with 6", 23)
    ann.play("Bob goes gin", 14)
    ann.play("Bob knocks with 9", 4)
    ann.sees_totals(47, 39)
    ann.sees("needs 53")
    ann.play("Ann goes gin", 31)
    ann.sees("Ann wins in 4 rounds")
    ann.sees("Final tally\t278\t64")

    ann.click("Edit round 1")
    ann.tap("Bob had 23", "1", "3", "Save…")
    ann.sees_totals(93, 39)
    ann.play("Ann knocks with 2", 12)

    own_server.kill()
    own_server.start()
    ann.open("/")
    ann.sees_totals(103, 39)
    ann.follow("Print")
    (page,) = ann.printout().pages
    assert "Ann won" in page.extract_text()
    assert "Final tally 303 64" in page.extract_text()


@pytest.mark.parametrize(
    ("went_out", "count", "preview", "totals"),
    [
        ("Ann knocks with 10", 98, "Save: Ann +88 knock", (88, 0)),
        ("Ann knocks with 8", 8, "Save: Bob +25 undercut", (0, 25)),
        ("Bob goes gin", 0, "Save: Bob +25 gin", (0, 25)),
        ("Bob knocks with 1", 0, "Save: Ann +26 undercut", (26, 0)),
    ],
)
def test_a_round_takes_four_taps_and_shows_its_result_first(ann, went_out, count, preview, totals):
    ann.tap(went_out, *str(count))
    assert ann.page.locator("input:visible, textarea:visible").count() == 0
    ann.tap(preview)
    ann.sees_rounds(1)
    ann.sees_totals(*totals)
    assert ann.taps <= 4


def test_a_knock_with_14_is_not_offered(ann):
    assert ann.control("Ann knocks with …").count() == 10


def test_deadwood_of_99_or_of_nothing_is_refused_on_the_keypad(ann):
    ann.tap("Ann goes gin", "Save")
    ann.sees("Deadwood is 0 to 98.")
    ann.tap("9", "9", "Save")
    ann.sees("Deadwood is 0 to 98.")
    ann.tap("Erase", "Save: Ann +34 gin")
    ann.sees_rounds(1)


def test_big_gin_a_draw_points_and_a_sum_of_cards_are_close_by(ann):
    ann.tap("Ann goes gin", "Big gin", "9", "Add a card", "3", "Save: Ann +43 big gin")
    ann.tap("No winner")
    ann.tap("Points", "5", "Plus or minus", "Next", "1", "2", "Save…")
    ann.sees_rounds(3)
    ann.sees_totals(38, 12)


@pytest.mark.parametrize("count", [20, 90], ids=["over a button", "over Rematch"])
def test_a_double_tapped_save_enters_one_round(ann, count):
    game = ann.page.url
    ann.tap("Ann goes gin", *str(count))
    x, y = ann.spot("Save…")
    for _ in range(2):
        ann.page.touchscreen.tap(x - 60, y)
    ann.sees_rounds(1)
    ann.page.reload()
    ann.sees_rounds(1)
    ann.sees("Ann wins" if count == 90 else "Round 2")
    assert ann.page.url == game


def test_a_double_tap_presses_nothing_that_has_just_appeared(ann):
    ann.play("Ann goes gin", 1)
    ann.page.mouse.dblclick(*ann.spot("Bob knocks with 5"))
    ann.sees("Bob knocks with 5.")
    expect(ann.page.locator("output")).to_have_text("")
    ann.page.mouse.dblclick(*ann.spot("Back"))
    ann.play("Ann goes gin", 11)
    ann.sees_totals(62, 0)


def test_reloading_and_rotating_keep_a_half_entered_round(ann):
    ann.tap("Bob knocks with 3", "2")
    ann.page.reload()
    ann.page.set_viewport_size({"width": 640, "height": 320})
    ann.tap("7", "Save: Bob +24 knock")
    ann.sees_rounds(1)


def test_back_after_a_round_enters_nothing_more(ann):
    ann.play("Ann knocks with 1", 11)
    ann.follow("Games")
    ann.page.go_back()
    ann.sees_rounds(1)
    ann.play("Ann knocks with 1", 11)
    ann.sees_totals(20, 0)


def test_undo_names_the_round_and_offers_redo(ann):
    ann.play("Ann knocks with 6", 23)
    ann.tap("Undo")
    ann.sees("Ann knocks with 6", "#notice")
    ann.sees_rounds(0)
    ann.tap("Redo")
    ann.sees_rounds(1)
    ann.sees_totals(17, 0)


def test_a_laptops_keyboard_enters_a_round(new_player):
    ann = new_player(viewport={"width": 1280, "height": 720}, is_mobile=False, has_touch=False)
    ann.start()
    keys = "6 2 4 Backspace 3 Enter ArrowRight 0 Escape g 7 Enter"
    for key in keys.split():
        ann.page.keyboard.press(key)
    ann.sees_rounds(2)
    ann.sees_totals(17, 32)


def test_a_screen_reader_is_led_from_step_to_step(ann):
    for name, step in [("Ann goes gin", "Keypad"), ("7", None), ("Save…", "How the round ended")]:
        ann.control(name).press("Enter")
        expect(ann.control(step, "region") if step else ann.control(name)).to_be_focused()
    ann.sees_totals(32, 0)


def test_known_players_and_a_rematch_are_one_tap_each(ann):
    ann.play("Bob goes gin", 80)
    first = ann.page.url
    ann.tap("Rematch")
    ann.sees("Round 1")
    assert ann.page.url != first
    ann.from_menu("New game")
    ann.fill(player_1="Cy")
    ann.click("Start game")
    ann.from_menu("New game")
    ann.fill(player_0="", player_1="")
    ann.tap("Cy", "Bob", "Start game")
    expect(ann.page).to_have_title("Cy v Bob · Gin Rummy")


def test_a_whole_game_is_scored_with_javascript_off(new_player):
    ann = new_player(java_script_enabled=False).start_by_form()
    for name, knock, other in [("Bob", "7", "30"), ("Ann", "0", "80")]:
        ann.click(name, "radio")
        ann.fill(knock=knock, other=other)
        ann.click("Save round")
    ann.sees("Ann wins in 2 rounds")
    ann.sees_totals(105, 23)
    ann.click("Undo")
    ann.sees_totals(0, 23)
    ann.follow("Sheet")
    ann.follow("Edit round 1")
    ann.sees(
        "Correcting a round, other ways of play, and a game's rules and details need JavaScript."
    )


def test_the_tap_that_closes_the_menu_presses_no_key(ann):
    over_draw = ann.spot("No winner")
    ann.control("Menu").click()
    ann.page.touchscreen.tap(*over_draw)
    expect(ann.control("Rules", "link")).to_be_hidden()
    ann.sees_rounds(0)
