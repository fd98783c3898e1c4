"""What a sheet can leave open: the order of day and month, and points or running totals."""

from random import Random

import pytest

from scorekeeper.cli import main
from scorekeeper.files.spreadsheets.plan import End
from scorekeeper.gin.game import Game
from scorekeeper.gin.sheet import score_game
from scorekeeper.gin.simulate import play_game
from tests.files.sheets import answering, dates, question, read, refusal, remarks, totals

SEEDS = 100
RISING = "Ann,Bob / 10, / ,7 / 25,"


def asked_by_command(sheet, folder, capsys):
    (file := folder / "scores.csv").write_text(sheet.replace(" / ", "\n"))
    assert main(["score", str(file)]) == 1
    return capsys.readouterr().err


def dated(*texts):
    return "Date;Ann;Bob / " + " / ".join(f"{text};108;31" for text in texts)


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-14", "2026/3/14", "20260314", "2026-03-14T20:15:00Z", "2026年3月14日"),
        *("14/03/2026", "3/14/26", "14.3.2026", "3/14/2026 8:15 PM", "46095", "14-Mar-26"),
        *("Saturday, March 14th, 2026", "14 MARCH 2026", "14. März 2026", "14 de marzo de 2026"),
    ],
)
def test_a_date_is_read_in_any_usual_spelling(text):
    assert dates(read(dated(text))) == ["2026-03-14"]


def test_a_year_of_two_digits_is_never_far_in_the_future():
    assert dates(read(dated("14/3/65", "14/3/26"))) == ["1965-03-14", "2026-03-14"]


def test_one_telling_date_settles_the_whole_column():
    assert dates(read(dated("1/2/2026", "13/2/2026"))) == ["2026-02-01", "2026-02-13"]
    assert dates(read(dated("1/2/2026", "2/13/2026"))) == ["2026-01-02", "2026-02-13"]


def test_dates_that_read_both_ways_are_asked_about(tmp_path, capsys):
    sheet = dated("3/3/2026", "1/2/2026")
    assert "--dates day-first (1/2/2026 is 1 February 2026." in asked_by_command(
        sheet, tmp_path, capsys
    )
    assert dates(read(sheet, dates="day-first")) == ["2026-03-03", "2026-02-01"]
    assert dates(read(sheet, dates="month-first")) == ["2026-03-03", "2026-01-02"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2/13/2026", "cannot be read day-first, as the column is."),
        ("30/2/2026", "is not a date. Give a day, a month and a year."),
        ("14 Mar", "is not a date. Give a day, a month and a year."),
    ],
)
def test_a_date_that_cannot_be_is_refused(text, cause):
    assert refusal(dated("13/2/2026", text)) == f"Row 3, column A (“Date”): “{text}” {cause}"


def test_numbers_that_read_both_ways_are_asked_about():
    assert question(RISING) == (
        "What does each row hold?",
        {
            "numbers points": "1 game: Ann 35, Bob 7.",
            "numbers totals": "1 game: Ann 25, Bob 7.",
            "numbers finals": "3 games. The first: Ann 10, Bob 0.",
        },
    )
    assert totals(read(RISING, numbers="points")) == [{"Ann": 35, "Bob": 7}]
    assert totals(read(RISING, numbers="totals")) == [{"Ann": 25, "Bob": 7}]


@pytest.mark.parametrize("total", [35, 25])
def test_a_total_row_settles_the_numbers(total):
    reading = read(f"Round,Ann,Bob / 1,10, / 2,,7 / 3,25, / Total,{total},7")
    assert totals(reading) == [{"Ann": total, "Bob": 7}]


def test_an_unlabelled_total_does_not_make_points_look_like_running_totals():
    assert question(f"{RISING} / 35,7")[0] == "What does each row hold?"


def test_the_command_names_the_option_that_settles_a_question(tmp_path, capsys):
    asked = asked_by_command(RISING, tmp_path, capsys)
    assert "Add --numbers points (A round's points. 1 game: Ann 35, Bob 7.) or" in asked
    assert main(["score", str(tmp_path / "scores.csv"), "--json", "--numbers", "totals"]) == 0
    assert '"totals": [25, 7]' in capsys.readouterr().out


# How each style writes a player's cell, from the round's points and the total after it.
STYLES = {
    "points with zeros": ("points", lambda points, total: points),
    "points with blanks": ("points", lambda points, total: points or ""),
    "totals carried down": ("totals", lambda points, total: total),
    "totals when they change": ("totals", lambda points, total: total if points else ""),
}


@pytest.mark.parametrize("numbered", [True, False])
@pytest.mark.parametrize("style", STYLES)
def test_a_played_sheet_is_read_rightly_or_asked_about_but_never_misread(style, numbered):
    answer, write = STYLES[style]
    for seed in range(SEEDS):
        random = Random(seed)
        count = random.randint(1, 4)
        lengths = [100] * (count - 1) + [random.choice((3, 100))]
        sheets = [score_game(play_game(Game(("Ann", "Bob")), random, n)) for n in lengths]
        rows = [
            [number, *map(write, line.score.points, line.after.columns[0].totals)]
            for number, sheet in enumerate(sheets, 1)
            for line in sheet.lines
        ]
        rows.insert(0, ["Game", "Ann", "Bob"])
        text = " / ".join(",".join(map(str, row if numbered else row[1:])) for row in rows)
        reading = answering(text, numbers=answer, ends=frozenset({End.TARGET}))
        found = [tuple(game.values()) for game in totals(reading)]
        assert found == [sheet.standing.columns[0].totals for sheet in sheets], text


def test_dates_without_a_year_are_kept_as_notes():
    reading = read("Date,Ann,Bob / 14-Mar,60, / ,,30 / ,45, / Sat 21 Mar,,12")
    assert "The dates have no year, so they went into the notes." in remarks(reading)
    assert [(r.date, r.note) for r in reading.records] == [
        (None, "Round 1: 14-Mar"),
        (None, "Sat 21 Mar"),
    ]


def test_a_cut_at_the_target_is_told():
    told = remarks(read("Ann,Bob / 40, / ,30 / 65, / ,28 / 50, / ,3"))
    assert "Nothing marks the games, so one ends at 100. Rows that start one: 2, 5." in told
