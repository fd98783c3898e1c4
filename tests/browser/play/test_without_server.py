"""An evening on the phone alone, on plain HTTP."""

import datetime

from playwright.sync_api import expect

from tests.support.outages import reconnect_in_turn, stored_games
from tests.support.servers import wait_until

PRESS = """(names) => names.forEach((name) => [...document.querySelectorAll("#panel button")]
  .find((key) => (key.ariaLabel ?? key.textContent).startsWith(name)).click())"""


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
