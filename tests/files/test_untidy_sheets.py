"""Sheets in the shapes that people really keep."""

import json

import pytest

from scorekeeper.cli import main
from scorekeeper.files.findings import AmbiguousFileError
from scorekeeper.files.spreadsheets.plan import Assignment, Options, Role
from tests.files.sheets import dates, option_asked, read, refusal, totals
from tests.games import CASES

UNTIDY = CASES / "untidy-sheets"
EXPECTED = json.loads((UNTIDY / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_case_is_read_rightly_or_asked_about_and_then_read_rightly(name, capsys):
    case = EXPECTED[name]
    for answers in ([], case.get("answers", [])):
        status = main(["score", str(UNTIDY / name), "--json", *answers])
        out, err = capsys.readouterr()
        if status and not answers and "answers" in case:
            assert (out, "Add --" in err) == ("", True), err
            continue
        sheets = map(json.loads, out.splitlines())
        found = [
            [s["date"], dict(zip(s["sides"], s["columns"][0]["totals"], strict=True))]
            for s in sheets
        ]
        assert found == case["games"], err


def games(*pairs):
    return [{"Ann": ann, "Bob": bob} for ann, bob in pairs]


@pytest.mark.parametrize(
    "sheet",
    [
        "Ann,Bob,Winner / 102,45,A / 77,110,B.",
        "Date,Ann-Bob / 2026-03-14,102-45 / 2026-03-21,77-110",
        "Ann v Bob,Place / 102 – 45,Lake / 77:110,Home",
        "Winner,Score / Ann,102-45 / Bob,110-77",
        "Winner,Score / Ann,102-45 / Bob,77-110",
        "Winner,Loser,Result / Ann,Bob,102-45 / Bob,Ann,110-77",
        "Player 1,Player 2,Score / Ann,Bob,102-45 / Bob,Ann,110-77",
        "Player,Score,Opponent,Opponent score / Ann,102,Bob,45 / Ann,77,Bob,110",
        "Game,Player,Score / 1,Ann,102 / 1,Bob,45 / 2,Bob,110 / 2,Ann,77",
        "Date,Name,Points,Won / 2026-03-14,Ann,102,yes / ,Bob,45,no / "
        "2026-03-21,Ann,77,no / ,Bob,110,yes",
        "Player,Game 1,Game 2,Total / Ann,102,77,179 / Bob,45,110,155",
        ",2026-03-14,2026-03-21 / Ann,102,77 / Bob,45,110",
        "Ann,102,Bob,45 / Ann,77,Bob,110",
        "Ann,Bob,,Wins,Count / 102,45,,Ann,1 / 77,110,,Bob,1",
        "Date,Ann,Bob / 2026-03-14,102,45 / 2026-03-21,77,110 / Best,102,110 / Games won,1,1",
        'Place,Ann,Bob,Notes / Lake,102,45,wet / ",77,110,"',
        'Ann\tBob\tNotes / 102\t45\t"never closed / 77\t110\t"',
        "Ann,Bob / 102*,45 / 77,gin 110",
        "Ann,Bob / 77+25,45 (knock 3) / 77,110",
        ",,Date,Ann,Bob / Wins,,2026-03-14,102,45 / Total,,2026-03-21,77,110",
        "Opponent,Ann score,Their score / Bob,102,45 / Bob,77,110",
        "Ann,Bob / -,- / 102,45 / ---,--- / 77,110 / 0,0 / 0,0",
        "Player,Opponent,Score / Ann,Bob,102 / Bob,Ann,45 / Bob,Ann,110 / Ann,Bob,77",
        "Player,Opponent,Score,Opponent score / Ann,Bob,102,45 / Bob,Ann,45,102 / "
        "Ann,Bob,77,110 / Bob,Ann,110,77",
        "Date,Ann,Bob / 2026-03-14,102,45 / 2026-03-21,77,110 / March,179,155",
        "Ann,Bob,Date / 102,45,2026-03-14 / 77,110,2026-03-21 / 179,155,Total",
    ],
)
def test_final_scores_in_other_shapes_need_no_question(sheet):
    assert totals(read(sheet)) == games((102, 45), (77, 110))


@pytest.mark.parametrize(
    "sheet",
    [
        "Round,1,2,3 / Ann,30,0,9 / Bob,0,37,0",
        "Ann,30,0,9 / Bob,0,37,0",
        "Round,Player,Points / 1,Ann,30 / 1,Bob,0 / 2,Ann,0 / 2,Bob,37 / 3,Ann,9 / 3,Bob,0",
        "Player,Points / Ann,30 / Ann,9 / Bob,37",
        "Player,Opponent,Points / Ann,Bob,30 / Bob,Ann,37 / Ann,Bob,9",
        "Ann,Bob / 30 (gin),0 / 0,37u / 9 pts,0",
        ",Ann,Bob / ,30,0 / ,0,37 / Subtotal,30,37 / ,9,0 / Subtotal,39,37",
        "Fecha,Mano,Puntos de Ann,Puntos de Bob,Lugar / 14 marzo 2026,1,30,0,3 / "
        ",2,0,37,3 / ,3,9,0,3 / Suma,,39,37,",
        "Année,Date,Manche,Ann,Bob / 2026,sam. 14 mars,1,30,0 / "
        ",,2,0,37 / ,,3,9,0 / Totaux,,,39,37",
        "Datum;Spiel Nr.;Sieger;Punkte / Sa, 14.03.2026;1;Ann;30 / ;;Bob;37 / ;;Ann;9",
        "Jahr,Monat,Tag,Ann,Bob / 2026,3,14,30,0 / ,,,0,37 / ,,,9,0 / Gesamt,,,39,37",
    ],
)
def test_rounds_in_other_shapes_and_languages_need_no_question(sheet):
    reading = read(sheet)
    assert (totals(reading), len(reading.records[0].game.rounds)) == (games((39, 37)), 3)
    assert dates(reading) == ["2026-03-14" if "2026" in sheet else None]


@pytest.mark.parametrize(
    "sheet",
    [
        "Ann,Bob / W,L / L,W",
        "Ann,Bob / x, / ,x",
        "Ann,Bob / 1.0,0.0 / 0.0,1.0",
        "Date,Winner / 2026-03-14,Ann / 2026-03-15,Bob",
    ],
)
def test_a_win_counts_one(sheet):
    assert totals(read(sheet)) == games((1, 0), (0, 1))


@pytest.mark.parametrize(
    ("sheet", "option"),
    [
        ("Ann,Bob / 40, / ,12 / , / ,30 / 28,", "ends"),
        ("Date,Ann,Bob / 2026-03-14,60,0 / ,0,12 / 2026-03-15,45,0", "ends"),
        ("Round,Ann,Bob / 1,60,0 / 2,45,0 / 3,0,20 / 4,30,0", "target"),
        ("Ann,Bob,Drinks / 108,31,2 / 77,103,3 / 110,60,5", "leave_out"),
        ("Ann,Bob,Cabin / 108,31,101 / 77,103,114", "leave_out"),
        ("Ann,Bob,Ann top,Bob top / 102,45,60,30 / 77,110,41,52", "leave_out"),
        ("Date,Ann,Bob / ,179,155 / 2026-03-14,102,45 / 2026-03-21,77,110", "leave_out"),
        ("Ann,Bob / 102,45 / 77,110 / 179,155", "numbers"),
        ("Ann,Bob / 120,110 / 230,180 / 300,310", "numbers"),
    ],
)
def test_a_reading_that_the_sheet_contradicts_is_never_silent(sheet, option):
    with pytest.raises(AmbiguousFileError) as raised:
        read(sheet)
    assert option_asked(raised.value) == option


@pytest.mark.parametrize(
    "sheet",
    [
        "Table,Player,Score / 1,Ann,102 / 1,Bob,45 / 2,Cy,77 / 2,Dee,110",
        "Player,Opponent,Score / Ann,Bob,102 / Bob,Ann,45 / Cy,Dee,77 / Dee,Cy,110",
    ],
)
def test_players_rows_from_two_tables_are_two_games(sheet):
    assert totals(read(sheet)) == [{"Ann": 102, "Bob": 45}, {"Cy": 77, "Dee": 110}]


@pytest.mark.parametrize(
    "sheet",
    [
        "Game,Player,Score / 1,Ann,102 / 2,Ann,77 / 1,Bob,45 / 2,Bob,110",
        "Date,Player,Score / 2026-03-14,Ann,102 / 2026-03-21,Ann,77 / "
        "2026-03-14,Bob,45 / 2026-03-21,Bob,110",
    ],
)
def test_rows_that_are_sorted_by_player_are_never_taken_for_shutouts(sheet):
    assert refusal(sheet).startswith("The rows are sorted by player.")


def test_every_bad_cell_is_named_at_once():
    assert refusal("Date,Ann,Bob / soon,9,0 / ,0,x7 / ,1.5,0 / 2026-03-14,4,0").splitlines() == [
        "Row 2, column A (“Date”): “soon” is not a date. Give a day, a month and a year.",
        "Row 3, column C (“Bob”): “x7” is not a number.",
        "Row 4, column B (“Ann”): “1.5” is not a whole number.",
    ]


def test_a_person_can_change_each_part_of_a_plan():
    sheet = "Our games,2026 / Us,Them,Cy / 60,0,1 / oops,0,1 / 45,0,9 / 0,20,4"
    columns = {0: Assignment(Role.POINTS, "Ann"), 1: Assignment(Role.POINTS, "Bob")}
    chosen = Options(
        heading_row=2,
        columns=columns | {2: Assignment(Role.NOTE)},
        leave_out=frozenset({"4"}),
        numbers="points",
        ends=frozenset(),
    )
    reading = read(sheet, tabs={0: chosen}, stake="0.05")
    assert totals(reading) == games((105, 20))
    assert reading.records[0].game.rules.stake == "0.05"
