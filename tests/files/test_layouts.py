import json

import pytest

from scorekeeper.cli import main
from tests.files.sheets import SAMPLES, dates, read, refusal, remarks, results, totals


def games(*pairs):
    return [{"Ann": ann, "Bob": bob} for ann, bob in pairs]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "points-per-round",
            [("2026-03-14", [100, 37], 5, "Ann"), ("2026-03-21", [12, 41], 2, None)],
        ),
        ("running-totals", [(None, [112, 49], 6, "Zoë")]),
        (
            "winner-and-points",
            [("2026-03-14", [105, 17], 3, "Ann"), ("2026-03-15", [0, 102], 2, "Bob")],
        ),
        (
            "one-row-per-game",
            [("2026-03-14", [108, 31], 1, "Ann"), ("2026-03-21", [77, 103], 1, "Bob")],
        ),
    ],
)
def test_each_sample_scores_as_its_readme_says_with_no_bonus_invented(name, expected, capsys):
    assert main(["score", str(SAMPLES / f"{name}.csv"), "--json"]) == 0
    sheets = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    found = [(s["date"], s["columns"][0]["totals"], len(s["rounds"]), s["winner"]) for s in sheets]
    assert found == expected
    assert all(s["columns"][0]["final"] in (None, s["columns"][0]["totals"]) for s in sheets)


@pytest.mark.parametrize(
    "sheet",
    [
        "Ann,Bob / 30,0 / 0,37 / 9,0",
        "Ann,Bob / 30,0 / 30,37 / 39,37",
        "Ann points,Bob's points / 30, / ,37 / 9,",
        "Ann total,Bob total / 30, / ,37 / 39,",
        "Ann,Total,Bob,Total / 9,9,,0 / ,9,37,37 / 30,39,,37",
        ",Ann,,Bob, / Round,Points,Total,Points,Total / 1,9,9,,0 / 2,,9,37,37 / 3,30,39,,37",
        "Winner,Points / Ann,9 / Bob,37 / ann,30",
        "Winner,Loser,Points / Ann,Bob,9 / Bob,Ann,37 / Ann,Bob,30",
        "Game,Player 1,Player 2,Score 1,Score 2 / 1,Ann,Bob,30,0 / 1,Bob,Ann,37,0 / 1,Ann,Bob,9,0",
        "Went out,Ann deadwood,Bob deadwood / Ann,6,15 / Bob,12,0 / Ann,0,5",
        "Who went out,Ann,Bob / Ann,6,15 / Bob,12,gin / Ann,0,5",
        "Knocker,Knocker deadwood,Opponent deadwood / Ann,6,15 / Bob,0,12 / Ann,0,5",
        "Out,Ann,Bob,Ann total,Bob total / Ann,6,15,9,0 / Bob,12,0,9,37 / Ann,0,5,39,37",
        "Outcome,By,Ann,Bob / knock,Ann,6,15 / gin,Bob,12, / gin,Ann,,5",
    ],
)
def test_every_layout_gives_the_same_game(sheet):
    reading = read(sheet)
    assert totals(reading) == games((39, 37))
    assert len(reading.records[0].game.rounds) == 3


@pytest.mark.parametrize(
    "sheet",
    [
        "Ann,Bob / 108,31 / 77,103",
        "Winner,Loser,Winner score,Loser score / Ann,Bob,108,31 / Bob,Ann,103,77",
        "Player,Score,Player,Score / Ann,108,Bob,31 / Bob,103,Ann,77",
    ],
)
def test_a_row_of_final_scores_is_a_game(sheet):
    assert totals(read(sheet)) == games((108, 31), (77, 103))


def test_in_a_club_sheet_each_game_has_the_players_who_have_a_score():
    reading = read("Ann,Bob,Cy,Dee,Ed / 104,20,,, / ,,100,3, / 3,,,,120")
    assert totals(reading) == [
        {"Ann": 104, "Bob": 20},
        {"Cy": 100, "Dee": 3},
        {"Ann": 3, "Ed": 120},
    ]


def test_four_players_each_keep_a_total_of_their_own():
    reading = read("Ann,Bob,Cy,Dee / 9,,, / ,37,, / ,,5, / ,,,100")
    assert totals(reading) == [{"Ann": 9, "Bob": 37, "Cy": 5, "Dee": 100}]


def test_a_player_who_never_scored_still_plays():
    assert totals(read("Ann,Bob / 60, / 45,")) == games((105, 0))
    assert totals(read("Ann,Bob,Cy / 7,0,0 / 32,0,0 / 5,0,0")) == [{"Ann": 44, "Bob": 0, "Cy": 0}]


@pytest.mark.parametrize(
    "sheet",
    [
        "Game,Ann,Bob / 1,30, / ,9, / 2,,4",
        "Game,Ann,Bob / ,30, / 1,9, / 2,,4",
        "Game,Ann,Bob / #1,30, / 1.0,9, / 02,,4",
        "Game,Ann,Bob / \uff11,30, / 1,9, / 2,,4",
        "Game,Ann,Bob / Lake,30, / lake,9, / Train,,4",
        "Round,Ann,Bob / 1,30, / 2,9, / 1,,4",
        "Ann,Bob / Game 1 / 30, / 9, / Game 2 / ,4",
        "Date,Game,Ann,Bob / 2026-03-14,1,30, / ,1,9, / 2026-03-15,1,,4 / ,2,, / 2026-03-16,1,,",
    ],
)
def test_a_sheet_may_mark_where_its_games_start(sheet):
    assert totals(read(sheet)) == games((39, 0), (0, 4))


def test_without_marks_a_game_ends_at_100():
    assert totals(read("Ann,Bob / 60, / 50, / ,4 / 5,")) == games((110, 0), (5, 4))
    assert totals(read("Ann,Bob / 10,0 / 10,12 / 104,12 / 0,20 / 15,20")) == games(
        (104, 12), (15, 20)
    )


def test_a_marked_game_that_runs_past_100_gets_the_target_that_fits():
    reading = read("Game,Ann,Bob / 1,90, / 1,20, / 1,,7 / 1,45,")
    assert reading.records[0].game.rules.target == 150
    assert remarks(reading)[-1].startswith("So that every row counts, games got another target")


def test_a_draw_is_a_row_of_zeros_or_the_word():
    assert results(read("Ann,Bob / 9,0 / 0,0 / draw, / 3,0")) == [
        ["points", "draw", "draw", "points"]
    ]


def test_deadwood_gives_each_round_its_result():
    reading = read(
        "Went out,Result,Ann deadwood,Bob deadwood / Ann,,6,15 / Ann,,8,5 / ,draw,, / "
        "Bob,big gin,2, / Ann,,0,5"
    )
    assert results(reading) == [["knock", "undercut", "draw", "big_gin", "gin"]]
    assert totals(reading) == games((39, 61))


def test_where_a_sheet_gives_deadwood_and_points_its_points_hold():
    header = "Went out,Ann deadwood,Bob deadwood,Ann points,Bob points"
    agreeing = read(f"{header} / Ann,6,15,9,0 / Bob,12,0,0,37")
    assert results(agreeing) == [["knock", "gin"]]
    house_rules = read(f"{header} / Ann,6,15,9,0 / Bob,12,0,0,32")
    assert totals(house_rules) == games((9, 32))
    assert "the rules give others" in remarks(house_rules)[-1]


def test_notes_and_dates_stay_with_their_game():
    reading = read((SAMPLES / "winner-and-points.csv").read_bytes())
    assert [r.note for r in reading.records] == ["Round 1: gin\nRound 3: dealt gin, nearly", ""]
    assert dates(reading) == ["2026-03-14", "2026-03-15"]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Place", ("Lake", "Lake", "Home")),
        ("Who dealt", ("Ann", "Bob", "Ann")),
        ("Table", (4, 4, 7)),
        ("Hands played", (7, 0, 9)),
        ("Ann wins", (1, 0, 1)),
        ("Lfd", (1, 2, 3)),
        ("Mood", ("good", "", "bad")),
    ],
)
def test_a_column_that_is_no_player_is_left_out_and_listed(heading, cells):
    reading = read("Ann,Bob,{} / 30,0,{} / 0,37,{} / 9,0,{}".format(heading, *cells))
    assert (totals(reading), reading.left_out) == (games((39, 37)), [heading])


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Ann,Bob / 9,0 / 0,x7 / 3,0", "Row 3, column B (“Bob”): “x7” is not a number."),
        ("Ann;Bob / 9,5;0", "Row 2, column A (“Ann”): “9,5” is not a whole number."),
        ("Ann,Bob / 1.000,0", "Row 2, column A (“Ann”): “1.000” can be 1 or 1000. Write it so."),
        ("Ann,Bob / 1e9,0", "Row 2, column A (“Ann”): “1e9” does not lie within ±1,000,000."),
        ("Ann,ann / 9,0", "Two columns are headed “ann”. Rename or remove one."),
        ("Winner,Points / Ann,9 / Bob,", "Row 3, column B (“Points”): The winner's points are"),
        ("Winner,Points / Ann,9 / ,4", "Row 3, column A (“Winner”): Say who scored the 4 points."),
        ("Winner,Points / Ann,9", "The game that starts in row 2 cannot be read. It names fewer"),
        ("Ann,Bob,Winner / 108,31,Bob", "Row 2, column C (“Winner”): The winner is given as Bob,"),
        ("Game,Ann,Bob / n/a,9, / 1,,4 / 2,3,", "Row 2, column A (“Game”): “n/a” is not a number,"),
        ("Round,Ann,Bob / 3,9, / 2,,4", "Row 3, column A (“Round”): Round 2 follows round 3."),
        ("Ann,Bob / 9,0 / 1,2,3", "Row 3 has more cells than the headings in row 1."),
        ('Ann,Bob / 9,0 / "1,2 / 3,4', "Row 3 opens a quotation mark that is never closed."),
        (
            "Went out,Ann deadwood,Bob deadwood / Ann,16,15",
            "Row 2, column B (“Ann deadwood”): Ann cannot knock with 16: the limit is 10.",
        ),
        (
            "Went out,Result,Ann deadwood,Bob deadwood / Ann,gin,6,15",
            "Row 2, column B (“Result”): Deadwood of 6 against 15 is no gin.",
        ),
        (
            "Went out,Ann deadwood,Bob deadwood / Cy,6,15",
            "Row 2, column A (“Went out”): “Cy” has no column of deadwood.",
        ),
        (
            "Winner,Points / Ann,9 / Bob,9 / Cy,9 / Dee,9 / Ed,9",
            "The game that starts in row 2 cannot be read. It has 5 players.",
        ),
        ("9,0 / 0,37", "Who are the players?"),
        ("Ann,Bob", "No scores were found."),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(sheet, message):
    assert refusal(sheet).startswith(message)


@pytest.mark.parametrize(
    "sheet",
    [
        "Winner,Points / O'Neil,20 / Bob,30 / O\u2019Neil,90",
        "Winner,Loser,Points / O'Neil,Bob,20 / Bob,O\u2019Neil,30 / O\u2019Neil,Bob,90",
        "O'Neil,Bob,Winner / 110,30,O\u2019Neil",
    ],
)
def test_a_name_with_two_shapes_of_apostrophe_is_one_player(sheet):
    assert totals(read(sheet)) == [{"O'Neil": 110, "Bob": 30}]


@pytest.mark.parametrize(
    "sheet",
    ["O'Neil,O\u2019Neil / 110,30", "Winner,Loser,Score / O'Neil,O\u2019Neil,110-30"],
)
def test_names_that_differ_only_in_an_apostrophe_are_two_players_if_they_meet(sheet):
    assert totals(read(sheet)) == [{"O'Neil": 110, "O\u2019Neil": 30}]
