"""A phone returns to its own game, and follows only its own players."""

import time

from playwright.sync_api import expect

from tests.support.outages import HIDE, hide, stored_games


def test_it_returns_to_its_own_game_whatever_the_group_touched_last(new_player, ann):
    ann.play("Ann goes gin", 5)
    home, own = ann.home, ann.game
    cy = new_player().open(home).start("Cy", "Dee")
    cy.play("Cy goes gin", 9)
    ann.open(cy.game).sees_totals(34, 0)
    for address in (home, "/"):
        ann.open(address).sees_totals(30, 0)
        assert ann.game == own


def has_read_the_result(*players):
    """Until then, a phone would stay in any case."""
    for player in players:
        player.context.clock.set_system_time(time.time() + 10)
        player.waits_for_polls()


def test_a_rematch_takes_the_other_phone_along_but_back_stays_back(ann, bob):
    first = ann.page.url
    ann.play("Ann goes gin", 80)
    bob.sees("Ann wins")
    ann.tap("Rematch")
    bob.sees("Ann won, 105 to 0. The next game has begun.")
    assert bob.page.url == ann.page.url
    bob.page.go_back()
    ann.open(first)
    has_read_the_result(ann, bob)
    assert ann.page.url == bob.page.url == first


def test_two_taps_on_rematch_make_one_game(server, ann, bob):
    ann.play("Ann goes gin", 80)
    bob.sees("Ann wins")
    hide(bob)
    ann.tap("Rematch")
    ann.play("Bob goes gin", 5)
    bob.tap("Rematch")
    bob.sees_totals(0, 30)
    assert len(stored_games(server, ann)) == 2


def test_the_keys_are_the_joined_games_while_its_reply_is_slow(ann, bob):
    ann.play("Ann goes gin", 80)
    bob.sees("Ann wins")
    hide(bob)
    ann.tap("Rematch")
    ann.sees_all_saved()
    about_anns_game = f"**/play/games/{ann.game[-16:]}*"
    bob.page.route(about_anns_game, lambda route: None)
    with bob.page.expect_request(about_anns_game):
        bob.tap("Rematch")
    bob.tap("Bob goes gin")
    expect(bob.control("5")).to_be_visible()
    bob.page.unroute_all()
    bob.tap("5", "Save…")
    ann.sees_totals(0, 30)


def test_it_catches_up_over_several_rematches(ann, bob):
    hide(bob)
    for _ in range(3):
        ann.enter("Ann goes gin", 80)
        ann.tap("Rematch")
    ann.play("Bob goes gin", 5)
    bob.page.evaluate(HIDE, False)
    bob.sees_totals(0, 30)


def test_a_new_game_takes_it_along_only_with_all_its_players(ann, bob):
    first = bob.page.url
    ann.play("Ann goes gin", 80)
    ann.from_menu("New game")
    ann.name_players("Ann", "Cy")
    bob.sees("Ann wins")
    has_read_the_result(bob)
    assert bob.page.url == first

    ann.open(first).from_menu("New game")
    ann.name_players("Bob", "Ann")
    expect(bob.page).to_have_url(ann.page.url)


def test_a_correction_that_reopens_a_game_is_announced_on_phones_that_moved_on(ann, bob):
    first = ann.page.url
    ann.play("Ann goes gin", 80)
    ann.tap("Rematch")
    ann.play("Bob goes gin", 5)
    bob.sees_totals(0, 30)
    ann.open(first).click("Edit round 1")
    ann.tap("Bob had 80", "8", "Save…")
    ann.sees("The game is open again.")
    bob.sees("A correction has reopened an earlier game.")
    bob.tap("Open it")
    bob.sees_totals(33, 0)


def test_a_rematch_that_waits_takes_the_date_of_its_first_round(server, new_player):
    ann = new_player()
    ann.context.clock.set_fixed_time("2026-03-14T20:00")
    ann.start()
    ann.context.clock.set_fixed_time("2026-03-21T20:00")
    ann.play("Ann goes gin", 80)
    ann.context.clock.set_fixed_time("2026-03-22T01:00")
    # The fixed clock would make a tap here the second half of a double tap on Save.
    ann.control("Rematch").dispatch_event("click")
    ann.play("Ann goes gin", 80)
    assert [game["date"] for game in stored_games(server, ann)] == ["2026-03-21"] * 2
    ann.context.clock.set_fixed_time("2026-04-25T20:00")
    ann.page.reload()
    ann.sees("21 Mar 2026")
    ann.sees("That evening 2–0")


def test_a_look_at_another_tables_empty_game_changes_nothing(new_player, ann):
    ann.play("Ann goes gin", 5)
    cy = new_player().open(ann.home).start("Cy", "Dee")
    ann.open(cy.game).sees("Dee")
    ann.open(ann.home).sees_totals(30, 0)


def test_it_does_not_return_to_a_game_in_the_bin(new_player, ann):
    ann.play("Ann goes gin", 5)
    home, own = ann.home, ann.game
    new_player().open(home).start("Cy", "Dee").play("Cy goes gin", 9)
    ann.delete_game(own)
    ann.open(home).sees_totals(34, 0)


def test_the_phone_that_replaces_the_link_still_gets_in_from_the_root(ann):
    ann.play("Ann goes gin", 5)
    ann.waits_for_offline_copy()
    ann.open(f"{ann.home}replace-link")
    with ann.page.expect_request_finished(lambda request: request.url.endswith("/play")):
        ann.click("Replace…")
    ann.open("/").sees_totals(30, 0)


def test_the_root_stops_leading_to_a_link_that_was_replaced_elsewhere(ann, bob):
    bob.waits_for_offline_copy()
    with bob.page.expect_request_finished(lambda request: request.url == f"{bob.origin}/"):
        ann.open(f"{ann.home}replace-link").click("Replace…")
    bob.open_tab()
    bob.open("/").sees("Start game")
