"""A reading accounts for every cell of its sheet, and what is left over is a question."""

import json
import re
import shlex
from random import Random

import pytest

from scorekeeper.cli import main
from scorekeeper.files.findings import AmbiguousFileError, FileError
from scorekeeper.gin.sheet import score_game
from tests.files.sheets import dates, question, read, refusal, remarks, saved, totals, workbook
from tests.files.test_random_histories import history
from tests.games import CASES

UNACCOUNTED = CASES / "unaccounted-sheets"
EXPECTED = json.loads((UNACCOUNTED / "expected.json").read_text("utf-8"))
# What a sheet that stops says, and the flags with which it is then read.
STOPS = {
    "bare-bonus-row.csv": ("What are rows 8, 9?", "--leave-out 8-9"),
    "both-sides.csv": ("What does each row hold?", "--numbers finals"),
    "error-cell.ods": ("“#REF!” is not a number", None),
    "low-wins.csv": ("What does each row hold?", None),
    "namesakes.csv": ("What is column D?", "--use D"),
    "note-blocks.txt": ("No scores were found", None),
    "rounds-then-running.tsv": (
        "What does each row hold?",
        "--leave-out F,G,H,I --numbers points --target none",
    ),
    "rounds-then-total.tsv": ("What does each row hold?", "--numbers points --target none"),
    "score-in-parts.csv": ("What is column C?", None),
    "slipped-year.csv": ("The year 2203 looks like a slip", None),
    "zeros-for-absent.csv": ("Did a player with 0 play", "--leave-out zeros"),
}
SEEDS = 150


def by_command(capsys, name, flags=()):
    """The games, or else what the command said as it stopped."""
    status = main(["score", str(UNACCOUNTED / name), "--json", *flags])
    out, err = capsys.readouterr()
    if status:
        return err
    return [
        [s["date"], dict(zip(s["sides"], s["columns"][0]["totals"], strict=True))]
        for s in map(json.loads, out.splitlines())
    ]


def in_order(games, case):
    """The games in the order that the case cares about."""
    if case.get("in_order"):
        return sorted(games, key=lambda game: game[0])
    return sorted(games, key=lambda game: (game[0] or "", sorted(game[1].items())))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_case_is_read_rightly_or_stops_and_names_the_cause(name, capsys):
    case, found = EXPECTED[name], by_command(capsys, name)
    if name in STOPS:
        said, flags = STOPS[name]
        assert (case.get("may_stop") or case["must_stop"]) and said in found
        if not flags:
            assert isinstance(by_command(capsys, name, case.get("answers", ())), str)
            return
        found = by_command(capsys, name, flags.split())
    assert in_order(found, case) == in_order(case["games"], case), found


def test_an_answer_settles_only_what_was_asked(capsys):
    assert "What is column D?" in by_command(capsys, "namesakes.csv", ["--numbers", "finals"])


def test_each_reply_shows_its_result():
    results = question((UNACCOUNTED / "bare-bonus-row.csv").read_bytes())[1]
    assert results == {
        "leave_out 8-9": "1 game: Ines 106, Tom 41.",
        "use 8-9": "2 games. The first: Ines 106, Tom 41.",
    }


def test_the_flag_that_a_question_names_holds_for_its_own_tab(tmp_path, capsys):
    rounds = [["Ann", "Bob"], [30], [None, 12], [9], [5]]
    book = workbook(One=[*rounds, [None, 3]], **{"Last year": [*rounds, [175, 50]]})
    (file := tmp_path / "scores.xlsx").write_bytes(saved(book))
    assert main(["score", str(file)]) == 1
    flag = shlex.split(re.search(r"Add (.*?) \(", capsys.readouterr().err)[1])
    assert flag == ["--leave-out", "Last year!6"]
    assert main(["score", str(file), "--json", *flag]) == 0
    sheets = map(json.loads, capsys.readouterr().out.splitlines())
    assert [sheet["columns"][0]["totals"] for sheet in sheets] == [[44, 15], [44, 12]]


def test_a_turned_sheet_is_asked_about_by_its_own_columns():
    sheet = "Ann,30,0,9,5,175 / Bob,0,37,0,0,50"
    assert question(sheet)[0] == "What is column F?"
    assert totals(read(sheet, leave_out=frozenset("F"))) == [{"Ann": 44, "Bob": 37}]


def test_a_written_zero_is_a_shutout_and_an_empty_cell_is_unknown():
    records = read("Ann,Bob / 119,0 / 104, / 31,108").records
    assert [score_game(record.game).unknown_sides for record in records] == [[], [1], []]


def test_lifetime_totals_are_a_running_tally_with_each_row_on_its_evening():
    sheet = "Date,Ann,Bob / 2025-03-01,145,115 / 2025-03-08,260,270 / 2025-03-15,395,410"
    [record] = read(sheet, numbers="totals", target=0).records
    assert record.game.rules.is_running_tally
    assert score_game(record.game).standing.winner is None
    assert [round_.entered.day for round_ in record.game.rounds] == [1, 8, 15]
    assert question(sheet, numbers="totals")[1].keys() == {"target 300", "target none"}
    later = read(sheet + " / 2025-03-22,450,480", numbers="totals")
    assert [record.game.rules.is_running_tally for record in later.records] == [True]


def test_a_date_above_the_headings_is_the_first_games():
    reading = read("14 March 2026 / Ann,Bob / 104,61 / 21 March 2026 / 48,113")
    assert dates(reading) == ["2026-03-14", "2026-03-21"]


def test_wins_that_only_grow_may_be_each_evenings_or_a_running_count():
    sheet = "Date,Ann wins,Bob wins / 2026-03-01,1,0 / 2026-03-08,2,2 / 2026-03-15,4,3"
    assert question(sheet)[1].keys() == {"numbers wins", "numbers win-count"}
    assert [len(read(sheet, numbers=kind).records) for kind in ("wins", "win-count")] == [12, 7]


def test_a_count_of_wins_says_that_its_start_is_left_out():
    reading = read("Ann,Bob / 40,38 / 41,38 / 41,39 / 41,40")
    assert "The games that row 2 counts are not listed, so they are left out." in remarks(reading)


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Winner,Points / Ann,9 / Bob,4 / Ann,7 / 20,4", "“20” is a number, where a name should"),
        ("Ann,Bob,Result / 104,61,Win / 113,48,Lose", "The winner is given as Bob"),
        (
            "Player,Opponent,Score / Ann,Bob,102 / Cy,Dee,77 / Bob,Ann,45 / Dee,Cy,110",
            "Row 3 has one player's score alone.",
        ),
    ],
)
def test_a_cell_that_contradicts_the_reading_is_named(sheet, message):
    assert message in refusal(sheet, numbers="finals")


def clean_sheet(random, layout):
    games = history(random, 100, may_break_off=False) + history(random, 100, may_break_off=False)
    rows = [["Ann", "Bob"]]
    for game in games:
        so_far = [game._replace(rounds=game.rounds[:n]) for n in range(1, len(game.rounds) + 1)]
        rows += {
            "points": game.rounds,
            "totals": [part.totals for part in so_far],
            "finals": [game.totals],
            "winners": [("Ann", a) if a else ("Bob", b) for a, b in game.rounds],
        }[layout]
    rows[0] = ["Winner", "Points"] if layout == "winners" else rows[0]
    return [list(row) for row in rows]


def with_stray_column(random, rows):
    place, highest = random.randint(0, 2), random.choice((9, 60, 400))
    cells = [random.choice(("Wine", "Km", "")), *(random.randint(2, highest) for _ in rows[1:])]
    return [[*row[:place], cell, *row[place:]] for row, cell in zip(rows, cells, strict=True)]


def with_stray_row(random, rows):
    """One number past 100 beside a smaller one would be a final score like any other."""
    low, high = random.choice(((2, 99), (130, 900)))
    place = random.randint(0, len(rows))
    return [*rows[:place], [random.randint(low, high) for _ in range(2)], *rows[place:]]


def as_text(rows):
    return " / ".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize("spoil", [with_stray_column, with_stray_row])
@pytest.mark.parametrize("layout", ["points", "totals", "finals", "winners"])
def test_a_stray_column_or_row_of_numbers_is_never_silently_scored_or_dropped(layout, spoil):
    questions = 0
    for seed in range(SEEDS):
        random = Random(f"{layout} {seed}")
        rows = clean_sheet(random, layout)
        sheet = as_text(spoil(random, rows))
        assert read(as_text(rows), numbers="points" if layout == "winners" else layout).records
        with pytest.raises(FileError) as stopped:
            print(sheet, totals(read(sheet)))
        questions += isinstance(stopped.value, AmbiguousFileError)
    assert questions


@pytest.mark.parametrize("layout", ["points", "totals", "finals", "winners"])
def test_a_clean_sheet_is_asked_nothing(layout):
    for seed in range(SEEDS):
        sheet = as_text(clean_sheet(Random(seed), layout))
        told = read(sheet, numbers="points" if layout == "winners" else layout)
        assert totals(read(sheet)) == totals(told), sheet


def test_a_third_players_wins_are_no_counter_and_no_margin():
    for wins in (
        "1,3,0 / 2026-03-02,2,2,0 / 2026-03-03,1,1,2",
        "2,1,1 / 2026-03-02,0,3,3 / 2026-03-03,1,1,0",
    ):
        reading = read(f"Date,Ann,Bob,Cy / 2026-03-01,{wins}")
        assert {record.game.players for record in reading.records} == {("Ann", "Bob", "Cy")}


@pytest.mark.parametrize("rows", ["1,0 / 2026-03-02,1,2", "2,0 / 2026-03-08,0,3"])
def test_two_evenings_of_wins_are_not_taken_for_rounds(rows):
    assert "numbers wins" in question(f"Date,Ann,Bob / 2026-03-01,{rows}")[1]


def test_a_sheet_may_be_one_column_of_both_scores():
    assert totals(read("Ann-Bob / 102-45")) == [{"Ann": 102, "Bob": 45}]


def test_shouted_headings_give_the_same_names():
    (record,) = read("MY SCORE,TOM'S SCORE\n108,52\n").records
    assert record.game.players == ("Me", "Tom")


def test_a_lone_word_in_a_column_of_scores_is_no_title():
    assert "“n/a” is not a number" in refusal("Ann,Bob\n31,\n,n/a\n,22\n48,\n,9\n27,\n")
