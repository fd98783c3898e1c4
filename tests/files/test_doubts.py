"""A reading that does not account for its sheet is asked about, and ordinary sheets are not."""

import json

import pytest

from scorekeeper.cli import main
from scorekeeper.files.spreadsheets.plan import End, Options
from tests.files.sheets import dates, question, read, refusal, remarks, saved, totals, workbook
from tests.games import CASES

DOUBTFUL = CASES / "doubtful-sheets"
EXPECTED = json.loads((DOUBTFUL / "expected.json").read_text("utf-8"))
STOPS = {"high-rounds.tsv": "What does each row hold?", "unheaded-pairs.csv": "What is column"}
TWO_GAMES = [{"Ann": 104, "Bob": 61}, {"Cy": 48, "Ann": 113}]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_case_is_read_rightly_or_stops_with_one_line_that_names_the_doubt(name, capsys):
    status = main(["score", str(DOUBTFUL / name), "--json"])
    out, err = capsys.readouterr()
    if name in STOPS:
        assert EXPECTED[name]["may_stop"]
        assert (status, out, len(err.splitlines())) == (1, "", 1)
        assert STOPS[name] in err
    else:
        found = [
            [s["date"], dict(zip(s["sides"], s["columns"][0]["totals"], strict=True))]
            for s in map(json.loads, out.splitlines())
        ]
        assert found == EXPECTED[name]["games"], err


def test_the_answers_about_a_tie_read_the_sheet_either_way():
    sheet = (DOUBTFUL / "high-rounds.tsv").read_bytes()
    # expected.json gives Raj 520, but the sheet's column adds up to 515.
    assert totals(read(sheet, numbers="points", target=0)) == [
        {"Ines": 680, "Tom": 715, "Raj": 515}
    ]
    assert question(sheet, numbers="finals")[0] == "What are rows 4, 7?"


@pytest.mark.parametrize(
    "sheet",
    [
        "Home,Away,Home score,Away score / Ann,Bob,104,61 / Cy,Ann,48,113",
        "Home team,Home points,Away points,Away team / Ann,104,61,Bob / Cy,48,113,Ann",
        "Team 1,Team 2,Score 1,Score 2 / Ann,Bob,104,61 / Cy,Ann,48,113",
        "playerA,playerB,scoreA,scoreB / Ann,Bob,104,61 / Cy,Ann,48,113",
        "name_a,score_a,name_b,score_b / Ann,104,Bob,61 / Cy,48,Ann,113",
        "Player A,Player A score,Player B,Player B score / Ann,104,Bob,61 / Cy,48,Ann,113",
        "Player A,Player B,Score A,Score B,Winner / Ann,Bob,104,61,Ann / Cy,Ann,48,113,Ann",
        "Player A,Player B,Score A,Score B,Winner / Ann,Bob,104,61,A / Cy,Ann,48,113,B",
        "Spieler A;Spieler B;Punkte A;Punkte B / Ann;Bob;104;61 / Cy;Ann;48;113",
    ],
)
def test_names_beside_labelled_scores_need_no_question(sheet):
    assert totals(read(sheet)) == TWO_GAMES


def test_names_that_would_be_left_out_are_asked_about():
    sheet = "Challenger,Holder,A,B / Ann,Bob,104,61 / Cy,Ann,48,113"
    assert question(sheet) == (
        "What are columns A, B?",
        {
            "leave_out A,B": "2 games. The first: A 104, B 61.",
            "use A,B": "2 games. The first: Ann 104, Bob 61.",
        },
    )
    assert totals(read(sheet, doubtful="use")) == TWO_GAMES
    assert totals(read(sheet, doubtful="leave-out"))[0] == {"A": 104, "B": 61}
    assert totals(read(sheet, players=("Dee", "Eve")))[0] == {"Dee": 104, "Eve": 61}


@pytest.mark.parametrize(
    "sheet",
    [
        "Where,A,B / Lake,104,61 / Lake,48,113",
        "From,To,Ann,Bob / Miami,Nassau,104,61 / Nassau,Cozumel,48,113",
        "Date,Ann,Bob / 2026-03-14,104,61 / 2026-03-15,48,113 / Ann's personal best,104,61",
        "Where,Ann,Bob / Home,104,61 / Best Western,121,0",
    ],
)
def test_other_words_beside_the_scores_need_no_question(sheet):
    assert len(read(sheet).records) == 2


def test_opponents_beside_me_and_them_are_asked_about():
    sheet = "Vs,Me,Them / Bob,104,55 / Cy,48,113"
    assert question(sheet)[0] == "What is column A?"
    assert totals(read(sheet, doubtful="use")) == [{"Me": 104, "Bob": 55}, {"Me": 48, "Cy": 113}]


def test_an_unfinished_game_over_many_dates_is_asked_about():
    sheet = "Date,Ann,Bob / 2026-03-14,9,0 / ,0,4 / 2026-03-15,0,7 / 2026-03-16,5,0"
    assert question(sheet)[0] == "Does a new game start in row 4?"
    assert len(read(sheet, ends=frozenset({End.DATE})).records) == 3


@pytest.mark.parametrize(
    ("counts", "anns_wins"),
    [
        ("40,38 / 41,38 / 41,39 / 41,40 / 42,40", [1, 0, 0, 1]),
        ("1,0 / 1,1 / 2,1 /  / 1,0 / 2,0", [1, 0, 1, 1, 1]),
        ("1,0 / 2,0 / 2,2 / 3,2 / 3,3", [1, 1, 0, 0, 1, 0]),
        ("3,1 / 2,1 / 2,0 / 1,0", [1, 1, 0, 1]),
    ],
    ids=["from earlier games", "starting again", "two at once", "newest first"],
)
def test_a_running_count_of_wins(counts, anns_wins):
    assert [game["Ann"] for game in totals(read(f"Ann,Bob / {counts}"))] == anns_wins


def test_a_slip_in_a_count_of_wins_is_named():
    sheet = "Ann,Bob / 1,0 / 2,0 / 2,1 / 3,1 / 33,1"
    assert refusal(sheet) == "Row 6 does not carry on the count of wins."


def test_dates_that_run_past_their_year_are_named():
    sheet = "Date,Ann,Bob / 2024 / Dec 28,104,55 / Dec 30,48,113 / Jan 2,101,7 / Jan 5,3,100"
    assert refusal(sheet).startswith("Row 5, column A (“Date”): The dates seem to cross New Year")


def test_a_forms_timestamp_gives_way_to_the_date_played():
    sheet = "Timestamp,Date played,Ann,Bob / 2025-02-01 10:00,2025-01-03,104,55"
    assert dates(read(sheet)) == ["2025-01-03"]


@pytest.mark.parametrize("place", ["Best Western", "Running Y Ranch", "High Street", "Dim Sum bar"])
def test_a_place_is_no_label_of_a_total(place):
    sheet = f"Where,Ann,Bob / Home,104,61 / {place},48,113 / Lake,101,7 / Average this May,104,60"
    assert [game["Ann"] for game in totals(read(sheet))] == [104, 48, 101]


def test_a_player_called_best_is_no_statistic():
    sheet = "Player 1,Player 2,Score 1,Score 2 / Ann,Bob,104,61 / Best,Ann,48,113"
    assert totals(read(sheet))[1] == {"Best": 48, "Ann": 113}


def test_a_row_like_the_others_with_a_rare_label_is_asked_about():
    sheet = "Away at,Ann,Bob / ,104,61 / Best Western,48,113 / ,101,7"
    assert question(sheet)[0] == "What is row 3?"
    assert len(read(sheet, doubtful="use").records) == 3
    assert len(read(sheet, doubtful="leave-out").records) == 2


def test_dates_that_would_go_unused_are_asked_about():
    sheet = "Ann,Bob,Notes / 104,61,2026-03-14 / 48,113,2026-03-21"
    assert question(sheet)[0] == "What is column C?"
    assert dates(read(sheet, doubtful="use")) == ["2026-03-14", "2026-03-21"]


def test_a_year_holds_from_a_title_or_a_tabs_name():
    rows = [["Date", "Ann", "Bob"], ["Jan 15", 104, 61]]
    book = workbook(**{"2021": rows, "Gin 2022": rows, "Older": [[2019], *rows]})
    assert dates(read(saved(book))) == ["2021-01-15", "2022-01-15", "2019-01-15"]


def test_a_years_row_may_have_a_remark():
    assert dates(read("Date,Ann,Bob,Notes / 2021,,,New deck / Jan 15,104,61,")) == ["2021-01-15"]


def test_one_column_of_names_beside_lettered_scores_is_asked_about():
    assert question("Player B,Score A,Score B / Bob,104,61 / Cy,48,113")[0] == "What is column A?"


def test_a_column_that_fails_in_most_rows_is_named_once():
    assert refusal("Date,Ann,Bob / soon,104,61 / then,48,113 / later,101,7") == (
        "Row 2, column A (“Date”): “soon” is not a date. Give a day, a month and a year. "
        "Most rows fail in that column, so check what it holds."
    )


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Stats", [["Year", "Ann", "Bob"], [2021, 12, 9], [2022, 7, 11]]),
        ("Rules", [["Rule", "Points"], ["Gin", 25], ["Undercut", 25], ["Game", 100]]),
        ("People", [["Name", "Phone"], ["Ann", 5550100123], ["Bob", 5550100124]]),
        ("People", [["Name", "Age", "Joined"], ["Ann", 71, 2019], ["Bob", 68, 2021]]),
        ("Prizes", [["Item", "Price", "Tax"], ["Cup", 9.5, 0.7], ["Cards", 3.2, 0.3]]),
        ("Snacks", [["Month", "Crisps", "Wine"], ["May", 12, 9], ["June", 7, 11]]),
        ("To do", [["Buy cards"], ["Call Bob", "on Friday"]]),
    ],
)
def test_a_tab_without_scores_stops_nothing(name, rows):
    scores = [["Ann", "Bob"], [104, 61], [48, 113]]
    reading = read(saved(workbook(Scores=scores, **{name: rows})))
    assert totals(reading) == [{"Ann": 104, "Bob": 61}, {"Ann": 48, "Bob": 113}]
    assert any(remark.startswith(f"Sheet “{name}”: Left out") for remark in remarks(reading))


def test_a_slip_on_a_second_tab_of_scores_still_stops_the_import():
    good, bad = [["Ann", "Bob"], [104, 61]], [["Cy", "Dee"], [104, 61], [48, 113], [101, "x7"]]
    assert "“x7” is not a number" in refusal(saved(workbook(One=good, Two=bad)))


def test_a_summary_can_be_put_back():
    scores = [["Ann", "Bob"], [104, 61]]
    book = saved(workbook(Scores=scores, Summary=scores))
    assert len(read(book, tabs={1: Options(included=True)}).records) == 2


@pytest.mark.parametrize(
    ("sheet", "order"),
    [
        ("Date,Ann,Bob / 2026-03-21,103,1 / 2026-03-21,102,1 / 2026-03-14,101,1", [102, 103, 101]),
        ("Date,Ann,Bob / 2026-03-21,102,1 / ,103,1 / 2026-03-14,101,1", [102, 103, 101]),
        ("Date,Ann,Bob / 2026-03-14,101,1 / 2026-03-14,102,1 / 2026-03-21,103,1", [101, 102, 103]),
        ("Date,Ann,Bob / 2026-03-21 21:00,102,1 / 2026-03-21 20:00,101,1", [101, 102]),
        ("Game,Ann,Bob / 3,103,1 / 2,102,1 / 1,101,1", [101, 102, 103]),
        (
            "Date,Time,Ann,Bob / 2026-03-21,11:40 am,102,1 / 2026-03-21,1:05 pm,103,1 / "
            "2026-03-14,8:00 pm,101,1",
            [102, 103, 101],
        ),
    ],
)
def test_each_evenings_games_come_in_the_order_of_play(sheet, order):
    assert [game["Ann"] for game in totals(read(sheet, numbers="finals"))] == order


def test_a_note_on_a_total_row_is_kept():
    reading = read("Round,Ann,Bob,Notes / 1,60,0, / 2,45,0,gin / Total,105,0,Her birthday")
    assert reading.records[0].note == "Round 2: gin\nHer birthday"
