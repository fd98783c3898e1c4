"""An evening for money, from the first deal to the last payment."""

import datetime

from playwright.sync_api import expect

from scorekeeper.codec.records import Record
from scorekeeper.gin.game import Game
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.rounds import Points
from tests.support.clipping import clipped, set_text_size


def test_captains_is_played_to_its_end_and_the_evening_is_settled(new_player):
    player = new_player().start_by_form(
        "Margaret",
        "Jonathan",
        "Christine",
        way="captains",
        stake="$0.05",
        game_stake="1",
        gin_boxes=2,
    )

    player.play("Margaret goes gin", 30)
    # Jonathan lost, so Christine comes in, and stays because she wins.
    player.play("Christine knocks with 4", 14)
    player.play("Margaret knocks with 2", 52)
    # Margaret has 105 points, 4 boxes and the game: 305. The others have 10 and a box: 35.
    player.sees("Worth: Margaret +$29.00, Jonathan −$14.50, Ch")

    player.follow("Settle up")
    player.click("Tonight")
    player.sees("+$29.00")
    player.sees("Jonathan pays Margaret $14.50")
    for size in (200, 100):
        set_text_size(player.page, size)
        assert clipped(player.page) == []
    player.click("Paid")
    player.sees("Jonathan paid Margaret $14.50")
    player.click("Paid")
    player.sees("All square")
    player.click("All unpaid")
    player.sees("All square")
    player.click("Take back")
    player.sees("Christine pays Margaret $14.50")
    expect(player.control("Paid")).to_have_count(1)


def test_tonight_and_a_payments_date_go_by_the_phones_clock(new_player):
    rules = make_rules({"target": None, "stake": "1"})
    player = new_player()
    player.import_games(
        Record(Game(("Ann", "Bob"), rules, (Points({0: day}),)), date=datetime.date(2024, 3, day))
        for day in (13, 14)
    )
    player.page.clock.set_fixed_time("2024-03-15T00:40:00")
    player.open(f"{player.home}settle-up").click("Tonight")
    player.sees("Bob pays Ann 14.00")
    player.click("Paid")
    player.sees("Bob paid Ann 14.00 14 Mar 2024")
