import json

from scorekeeper.gin.sheet import score_game
from tests.files.sheets import read, refusal, remarks, totals

NAMES = ("Ann", "Bob", "Cy", "Dee", "Anonymous player")


def export(*plays, **kind):
    players = [{"id": number, "name": name} for number, name in enumerate(NAMES)]
    games = [{"id": 1, "name": "Gin Rummy", **kind}]
    return json.dumps({"players": players, "games": games, "plays": plays})


def play(*seats, time="2024-02-17 20:00:00", **more):
    return {"playDate": time, "gameRefId": 1, "playerScores": seats, **more}


def seat(player, score, **more):
    return {"playerRefId": player, "score": score, **more}


USUAL = play(seat(0, "108", winner=True), seat(1, "54"))


def test_the_lowest_score_wins_where_the_game_says_so():
    [record] = read(export(play(seat(0, "108"), seat(1, "54")), highestWins=False)).records
    assert (score_game(record.game).standing.winner, record.note) == (1, "108–54")


def test_a_named_winner_wins_whatever_the_scores():
    plays = [play(seat(0, score), seat(1, "104", winner=True)) for score in ("104", "130")]
    assert totals(read(export(*plays))) == [{"Ann": 0, "Bob": 1}] * 2


def test_teams_are_a_partnership():
    seats = [seat(n, score, team=str(n % 2)) for n, score in enumerate(["130", "77", "130", ""])]
    assert totals(read(export(play(*seats, usesTeams=True)))) == [
        {"Ann & Cy": 130, "Bob & Dee": 77}
    ]


def test_ignored_and_odd_plays_are_left_out_and_named():
    anonymous = play(seat(4, "101"), seat(4, "7"), time="2024-03-01 19:00:00")
    decimal = play(seat(0, "101.5"), seat(1, "7"), time="2024-03-02 19:00:00")
    reading = read(export(USUAL, USUAL | {"ignored": True}, anonymous, decimal))
    assert totals(reading) == [{"Ann": 108, "Bob": 54}]
    ignored, first, second = remarks(reading)
    assert first.startswith("The play of 2024-03-01 19:00 is left out.")
    assert second == "The play of 2024-03-02 19:00 is left out. “101.5” is not a whole number."
    assert ignored == "Plays marked as ignored, left out: 1."
    assert refusal(export(decimal)) == second


def test_a_days_plays_come_in_the_order_of_their_times():
    earlier = play(seat(0, "3"), seat(1, "101"), time="2024-02-17 19:00:00")
    assert [game["Ann"] for game in totals(read(export(USUAL, earlier)))] == [3, 108]


def test_partners_shares_are_added():
    seats = [seat(n, score, team=n // 2) for n, score in enumerate(["60", "60", "20", "70"])]
    assert totals(read(export(play(*seats, usesTeams=True)))) == [
        {"Ann & Bob": 120, "Cy & Dee": 90}
    ]
