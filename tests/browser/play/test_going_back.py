"""The browser's Back, and Esc, close what is open and only then leave."""

import pytest
from playwright.sync_api import expect


@pytest.fixture(params=["Back", "Esc"])
def go_back(request, ann):
    ann.play("Ann knocks with 6", 23)
    ann.open(f"{ann.home}games").follow("Continue")
    ann.sees_rounds(1)
    return (
        ann.page.go_back if request.param == "Back" else lambda: ann.page.keyboard.press("Escape")
    )


def test_each_open_part_is_closed_in_turn(ann, go_back):
    ann.tap("Bob knocks with 2", "1", "Menu")
    go_back()
    expect(ann.page.locator(".menu")).to_have_count(0)
    ann.tap("Count cards")
    go_back()
    ann.sees("1", "output")
    go_back()
    ann.spot("Bob knocks with 2")

    ann.click("Edit round 1")
    ann.tap("Bob had 23")
    go_back()
    ann.spot("Swap players")
    go_back()
    ann.spot("Bob knocks with 2")
    ann.sees_totals(17, 0)

    ann.from_menu("Settings")
    go_back()
    ann.spot("Bob knocks with 2")


@pytest.mark.parametrize("go_back", ["Back"], indirect=True)
def test_with_nothing_open_one_press_leaves_however_much_was_closed_by_taps(ann, go_back):
    for count in (5, 6):
        ann.play("Bob goes gin", count)
    ann.change_house_rules(gin_bonus=20)
    go_back()
    ann.page.wait_for_url("**/games")


@pytest.mark.parametrize("go_back", ["Back"], indirect=True)
def test_forward_after_back_stays_in_the_game(ann, go_back):
    ann.tap("Menu")
    go_back()
    ann.page.go_forward()
    ann.waits_for_polls()
    ann.spot("Bob knocks with 2")
