import pytest
from playwright.sync_api import expect

from tests.support.outages import HIDE, hide


def test_a_second_phone_joins_by_the_shared_link(new_player, ann):
    game = ann.page.url
    ann.from_menu("Add a phone")
    joined = new_player().open(ann.page.locator("#join").inner_text())
    expect(joined.page).to_have_url(game)


def test_a_round_an_edit_and_an_undo_reach_the_other_phone(ann, bob):
    ann.play("Ann knocks with 6", 23)
    bob.sees_totals(17, 0)
    bob.tap("Bob goes gin", "1")
    ann.click("Edit round 1")
    ann.tap("Bob had 23", "1", "3", "Save…")
    bob.sees_totals(7, 0)
    bob.tap("2", "Save: Bob +37 gin")
    ann.sees_totals(7, 37)
    ann.tap("Undo")
    bob.sees_totals(7, 0)


def test_the_same_round_from_both_phones_counts_once(ann, bob):
    bob.tap("Ann knocks with 6", "2")
    ann.play("Ann knocks with 6", 23)
    bob.sees_rounds(1)
    bob.tap("3", "Save…")
    bob.tap("Count it once")
    for player in (ann, bob):
        player.sees_rounds(1)
        player.sees_totals(17, 0)


@pytest.mark.parametrize(
    ("choice", "rounds", "total"),
    [
        ("Keep the saved one", 1, 17),
        ("Replace it with mine", 1, 18),
        ("Add mine as round 2", 2, 35),
    ],
)
def test_of_two_different_rounds_the_second_player_chooses(ann, bob, choice, rounds, total):
    bob.tap("Ann knocks with 6", "2", "4")
    ann.play("Ann knocks with 6", 23)
    bob.sees_rounds(1)
    bob.tap("Save…")
    bob.sees("Saved: Ann knocks with 6, Bob has 23.\nYours: Ann knocks with 6, Bob has 24.")
    bob.tap(choice)
    for player in (bob, ann):
        player.sees_rounds(rounds)
        player.sees_totals(total, 0)


def test_undo_on_a_stale_page_takes_back_only_what_it_showed(ann, bob):
    ann.play("Ann knocks with 6", 23)
    bob.sees_rounds(1)
    hide(bob)
    ann.play("Bob goes gin", 5)
    bob.tap("Undo")
    ann.sees("Round 1 was removed on another phone: Ann knocks with 6, Bob has 23.")
    for player in (ann, bob):
        player.sees_totals(0, 30)


@pytest.mark.parametrize(("choice", "total"), [("Count it once", 30), ("Add mine as round 2", 60)])
def test_a_round_that_another_phone_saved_moments_ago_gets_a_question(ann, bob, choice, total):
    ann.play("Ann goes gin", 5)
    bob.sees("Round 1 was entered on another phone: Ann goes gin, Bob has 5.")
    bob.enter("Ann goes gin", 5)
    bob.tap(choice)
    bob.sees_all_saved()
    ann.sees_totals(total, 0)


def test_a_draw_that_two_partners_report_lands_on_one_table(new_player):
    ann = new_player().start("Ann", "Bob", "Cy", "Dee", way="partnership")
    cy = new_player().open(ann.page.url)
    cy.tap("Ann v Cy")
    ann.tap("Ann v Cy", "No winner")
    cy.sees("Waiting for the other table")
    cy.tap("No winner", "Count it once")
    cy.sees_rounds(0)


def test_a_change_of_rules_is_announced(ann, bob):
    ann.play("Ann goes gin", 5)
    ann.change_house_rules(gin_bonus=20)
    bob.sees("The house rules have changed: gin 20.")
    bob.sees_totals(25, 0)
    bob.tap("Undo")
    ann.sees("The house rules have changed: gin 25.")


def test_two_tabs_of_one_phone_share_what_waits(ann):
    first, screen = ann.page, ann.page.url
    ann.open_tab()
    ann.open(screen).sees_totals(0, 0)
    ann.context.set_offline(True)
    ann.enter("Ann goes gin", 5)
    ann.page = first
    ann.enter("Bob goes gin", 6)
    ann.context.set_offline(False)
    ann.sees_rounds(2)
    ann.sees_totals(30, 31)


def test_a_hidden_page_stops_asking_and_catches_up_when_it_wakes(ann, bob):
    bob.context.clock.install()
    bob.page.reload()
    hide(bob)
    asked = []
    bob.page.on("request", lambda request: asked.append(request.url))
    ann.play("Ann goes gin", 5)
    bob.context.clock.run_for(60_000)
    assert asked == []
    bob.page.evaluate(HIDE, False)
    bob.sees_totals(30, 0)


def test_a_watch_link_follows_the_game_until_the_link_is_replaced(new_player, ann, bob):
    secret = ann.home.split("/")[2]
    ann.from_menu("Add a phone")
    tv = new_player().open(ann.page.locator("#watch").inner_text())
    bob.play("Bob goes gin", 5)
    tv.sees_totals(0, 30)
    assert secret not in tv.page.content() + str(tv.context.cookies())
    assert tv.page.locator("a, button:visible, form").count() == 0

    ann.follow("Replace the link")
    ann.click("Replace…")
    tv.sees("This watch link no longer works.")
    expect(tv.page.locator("#board")).to_be_hidden()
    bob.sees("This link opens no group.")
    expect(bob.page.locator("#panel")).to_be_hidden()


def test_a_conflict_and_its_choices_are_in_full_view_above_a_tall_panel(new_player):
    ann = new_player().start(way="hollywood")
    bob = new_player().open(ann.page.url)
    bob.tap("Ann knocks with 6", "2", "4")
    ann.play("Ann knocks with 6", 23)
    bob.sees_rounds(1)
    bob.tap("Save…")
    bob.sees("Yours:", "#panel")
    expect(bob.page.locator("#panel")).to_be_in_viewport(ratio=0.99)
    bob.tap("Replace it with mine")
    ann.sees_totals(18, 0, 0, 0, 0, 0)
