"""A short run through what differs most between browsers."""

import json

from tests.other_browsers.browsers import HEIGHT, WIDTH
from tests.support.client import Client


def saved_games(server, player):
    """For each round of each game, who went out and the deadwood."""
    games = json.loads(Client(server.port).request(f"{player.home}export.json").text)["games"]
    return [[(round_["by"], round_["deadwood"]) for round_ in game["rounds"]] for game in games]


def test_a_game_is_played_to_its_end_corrected_and_printed(player, server):
    player.start("Margaret", "Jonathan")
    assert player.evaluate("[innerWidth, innerHeight, isSecureContext]") == [WIDTH, HEIGHT, False]
    player.enter("Margaret knocks with 6", 23)
    player.enter("Jonathan knocks with 3", 9)
    player.sees_totals(17, 6)

    player.tap("Edit round 2", "Swap players")
    player.sees("Was Jonathan +6. The totals become 23 and 0.")
    player.tap("Save: Margaret +6")
    player.enter("Jonathan goes gin", 12)
    player.enter("Margaret goes gin", 60)
    player.sees("Margaret won, 108 to 37.")
    player.sees("Final tally 283 62")
    player.sees_all_saved()
    assert saved_games(server, player) == [
        [
            ("Margaret", {"Margaret": 6, "Jonathan": 23}),
            ("Margaret", {"Margaret": 3, "Jonathan": 9}),
            ("Jonathan", {"Margaret": 12}),
            ("Margaret", {"Jonathan": 60}),
        ]
    ]

    link = player.home
    player.follow("Print")
    player.control("Print this page")
    player.sees("Final tally 283 62")
    # Browsers print the address in the footer.
    assert link not in player.driver.current_url


def test_a_game_and_its_rematch_with_the_server_stopped_arrive_once(player, server):
    player.start("Margaret", "Jonathan")
    player.enter("Margaret knocks with 6", 23)
    player.sees_all_saved()

    server.kill()
    player.enter("Margaret goes gin", 60)
    player.sees("Margaret won, 102 to 0.")
    player.tap("Rematch")
    player.enter("Jonathan knocks with 2", 9)
    player.sees("Kept on this phone: 1 new game, 2 rounds.")

    server.start()
    player.sees_all_saved()
    assert saved_games(server, player) == [
        [
            ("Margaret", {"Margaret": 6, "Jonathan": 23}),
            ("Margaret", {"Jonathan": 60}),
        ],
        [("Jonathan", {"Margaret": 9, "Jonathan": 2})],
    ]
    player.reload()
    player.sees_totals(0, 7)
