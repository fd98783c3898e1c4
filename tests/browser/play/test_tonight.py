"""Tonight is by the phone's clock, and its money stays in sight from game to game."""

import datetime

from playwright.sync_api import expect


def test_tonights_money_stays_after_a_rematch_with_no_server(own_server, new_player):
    ann = new_player().start(stake="0.10")
    own_server.kill()
    ann.enter("Ann goes gin", 80)
    ann.sees("Worth 33.50 to Ann.")
    ann.tap("Rematch")
    ann.sees("Tonight so far: Ann +33.50, Bob −33.50.")
    own_server.start()
    ann.sees_all_saved()
    bob = new_player().open(ann.page.url)
    bob.sees("Tonight so far: Ann +33.50, Bob −33.50.")
    bob.play("Bob goes gin", 90)
    ann.sees("Worth 35.50 to Bob. Tonight so far: Ann −2.00, Bob +2.00.")


def test_tonights_money_has_tonights_part_of_a_running_tally(new_player):
    ann = new_player()
    ann.context.clock.set_fixed_time("2026-03-14T20:00")
    ann.start(stake="0.10", target=None)
    ann.play("Ann goes gin", 60)
    ann.context.clock.set_fixed_time("2026-03-15T20:00")
    ann.play("Bob goes gin", 20)
    ann.start(stake="0.10", target=100)
    ann.sees("Tonight so far: Ann −4.50, Bob +4.50.")
    ann.sees_all_saved()
    # Bob's phone has never held the tally, so it has the server's figure.
    bob = new_player()
    bob.context.clock.set_fixed_time("2026-03-15T20:00")
    bob.open(ann.page.url).sees("Tonight so far: Ann −4.50, Bob +4.50.")


def test_games_names_tonight_by_the_phones_clock(new_player):
    player = new_player(timezone_id="America/Los_Angeles")
    player.context.clock.set_fixed_time(datetime.datetime(2026, 3, 15, 6, tzinfo=datetime.UTC))
    player.start().play("Ann goes gin", 80)
    expect(player.open(f"{player.home}games").page.locator("[data-evening]")).to_have_text(
        "Tonight"
    )
    player.context.clock.set_fixed_time(datetime.datetime(2026, 3, 16, 6, tzinfo=datetime.UTC))
    player.open(f"{player.home}games").sees("Saturday 14 March 2026")
