"""A game with no end: its days, its lead, and thousands of rounds."""

import json

from tests.support.outages import download, stored_games

ROUNDS = [{"outcome": "gin", "by": "Ann", "deadwood": {"Bob": n % 2}} for n in range(1000)]
TALLY = {"players": ["Ann", "Bob"], "rules": {"target": None}}


def test_it_shows_its_days_tonights_subtotal_the_lead_and_the_debt(new_player):
    ann = new_player()
    ann.context.clock.set_fixed_time("2026-03-14T20:00")
    rules = {"target": None, "stake": "0.01"}
    ann.open_game(TALLY | {"rules": rules, "opening": {"Ann": 412_350, "Bob": 412_000}})
    ann.play("Ann goes gin", 5)
    ann.context.clock.set_fixed_time("2026-03-15T23:00")
    ann.play("Bob goes gin", 50)
    ann.context.clock.set_fixed_time("2026-03-16T00:30")
    ann.play("Ann knocks with 1", 3)
    ann.sees_totals("412,382", "412,075")
    ann.sees("Ann leads by 307. Playing for 0.01 a point. Worth 0.43 to Bob.", "#board")
    assert ann.page.locator(".day").all_inner_texts() == ["14 Mar 2026", "15 Mar 2026"]
    ann.sees("Tonight: Ann +2, Bob +75")


def test_a_tie_at_the_end_is_explained(new_player):
    ann = new_player().open_game(TALLY | {"rules": {}, "opening": {"Ann": 80, "Bob": 105}})
    ann.play("Ann goes gin", 0)
    ann.sees("Tied at 105, so play goes on.")


def test_a_long_one_is_corrected_far_back_and_downloaded_whole_with_no_server(
    own_server, new_player
):
    ann = new_player().open_game(TALLY | {"rounds": ROUNDS})
    bob = new_player().open(ann.page.url)
    for player in (ann, bob):
        player.page.wait_for_function(
            "() => Object.keys(localStorage).some((n) => n.startsWith('earlier:'))"
        )
    ann.play("Bob goes gin", 11)
    bob.sees_totals("25,500", 36)
    own_server.kill()
    ann.enter("Bob goes gin", 2)
    bob.enter("Bob goes gin", 2)
    bob.enter("Bob goes gin", 3)
    for _ in range(2):
        ann.click("Earlier rounds")
    ann.click("Edit round 851")
    ann.tap("Swap players", "Save…")
    ann.sees_totals("25,475", 88)
    assert len(json.loads(download(bob).read_text())["games"][0]["rounds"]) == 1003

    own_server.start()
    for player in (ann, bob):
        player.sees_all_saved()
        player.sees_totals("25,475", 116)
    assert len(stored_games(own_server, ann)[0]["rounds"]) == 1003
