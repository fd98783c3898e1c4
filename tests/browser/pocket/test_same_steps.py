"""The same steps start, re-rule, correct, count and end a game in every edition."""

import json

import pytest

from tests.support.outages import stored_games

KNOCKER = "7♥ 8♥ 9♥ 2♠ 2♦ 2♣ K♠ K♥ K♦ 4♣"
OPPONENT = "10♥ J♥ 3♠ 4♠ 5♠ K♣ A♦ 6♦ 9♣ Q♠"


def play_from_new_game(player):
    player.follow("Gin, to 100 …")
    player.choose_way("oklahoma")
    player.fill_rules(stake="$0.25")
    player.name_players("Margaret", "Jonathan")
    player.tap("Upcard 7")
    player.enter("Jonathan goes gin", 10)
    player.change_house_rules(gin_bonus=20)
    player.sees_totals(0, 30)

    player.click("Edit round 1")
    player.tap("Margaret had 10", "1", "2", "Save…")
    player.tap("Upcard 5", "Count cards", "Margaret went out", *f"{KNOCKER} {OPPONENT}".split())
    player.tap("Use in the round", "Save: Margaret +22…")
    player.sees_totals(22, 32)

    player.from_menu("Game details")
    player.follow("End the game now")
    player.sees("Final tally 47 157")
    player.sees("Worth $27.50 to Jonathan.")
    player.click("Count it as it stands")
    player.tap("Rematch")
    player.sees("Round 1 · to 150")


@pytest.mark.parametrize("edition", ["server", "server stopped", "pocket"])
def test_a_game_from_start_to_end(own_server, new_player, new_pocket, edition):
    if edition == "pocket":
        play_from_new_game(player := new_pocket())
        games = json.loads(player.save_copy())["games"]
    else:
        player = new_player().start()
        if edition == "server stopped":
            own_server.kill()
        player.from_menu("New game")
        play_from_new_game(player)
        if edition == "server stopped":
            own_server.start()
        player.sees_all_saved()
        games = stored_games(own_server, player)
    (game,) = (game for game in games if game["rounds"])
    wanted = {"oklahoma": True, "gin_bonus": 20, "round_limit": 2, "stake": "0.25"}
    assert game["rules"].items() >= wanted.items()
    assert [round_["deadwood"]["Margaret"] for round_ in game["rounds"]] == [12, 4]
    assert list(game["rounds"][1]["cards"]["hands"]) == ["Margaret", "Jonathan"]
