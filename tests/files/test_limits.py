import json

import pytest

from scorekeeper.codec.records import Record
from scorekeeper.files.findings import FileError
from scorekeeper.files.limits import UPLOAD_LIMITS
from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.plan import Options
from scorekeeper.gin.game import Game
from scorekeeper.gin.rounds import Draw
from tests.files.sheets import WRITERS, ods, read, refusal, saved, unzipped, workbook, zipped

SHEET = "xl/worksheets/sheet1.xml"
TOO_LONG = "The game that starts in row 2 has more than 20,000 rounds, which is the limit."


def draws(count):
    return json.dumps({"players": ["Ann", "Bob"], "rounds": [{"outcome": "draw"}] * count})


def with_sheet(xml):
    return zipped(unzipped(saved(workbook(Scores=[]))) | {SHEET: xml})


def test_a_game_file_holds_up_to_20000_rounds_a_game():
    assert len(read(draws(20_000)).records[0].game.rounds) == 20_000
    assert refusal(draws(20_001)) == "A game holds up to 20,000 rounds, and this has 20,001."


def test_a_sheet_holds_up_to_20000_rounds_a_game():
    assert len(read("Ann,Bob\n" + "0,0\n" * 20_000).records[0].game.rounds) == 20_000
    assert refusal("Ann,Bob\n" + "0,0\n" * 20_001) == TOO_LONG


def test_a_game_that_is_too_long_is_refused_before_any_question_about_it():
    assert refusal("Game,Ann,Bob\n" + "1,1,0\n" * 20_010) == TOO_LONG


def test_an_export_that_was_made_too_long_is_refused():
    header, first = WRITERS["csv"]([Record(Game(("Ann", "Bob"), rounds=(Draw(),)))]).splitlines()
    more = (b",1,%d,draw,,Ann,,,,Bob" % number for number in range(2, 40_002))
    assert refusal(b"\n".join([header, first, *more])) == TOO_LONG


@pytest.mark.parametrize(
    "text",
    ["[" * 100_000, '{"players":  ' * 100_000, "[" + "[]," * 100_000 + "[]]"],
    ids=["lists", "objects", "dense"],
)
def test_deep_or_dense_nesting_is_refused(text):
    assert refusal(text).startswith("The file is nested too deeply")


def test_too_many_rows_or_columns_are_refused():
    assert refusal("Ann,Bob\n" + "1,0\n" * 2**20).startswith(
        "The file has more than 1,048,576 rows"
    )
    assert refusal("Ann,Bob / 1,0 / " + "1," * 300) == "Row 3 has more than 256 columns."
    assert refusal("Ann,Bob / 1,0 / " + "1" * 2_000_000).startswith("Row 3 is too long")


def upload_refusal(data):
    with pytest.raises(FileError) as raised:
        read_file(data.encode() if isinstance(data, str) else data, Options(), UPLOAD_LIMITS)
    return str(raised.value)


def cells(*places):
    row = '<row r="{1}"><c r="{0}{1}"><v>1</v></c></row>'
    rows = "".join(row.format(*place) for place in places)
    return with_sheet(f"<worksheet><sheetData>{rows}</sheetData></worksheet>")


@pytest.mark.parametrize(
    "make",
    [
        lambda: with_sheet(" " * 120_000_000),
        lambda: cells(("A", 1), ("CA", 1_000_000)),
        lambda: ods([["1"] * 90], repeated=1_000_000),
        lambda: "\n".join(f"a{n},b{n},c{n}" for n in range(90_000)),
        lambda: json.dumps({f"key{n}": 0 for n in range(260_000)}),
    ],
    ids=["unpacks large", "far corners", "repeated rows", "different cells", "different keys"],
)
def test_an_upload_that_asks_for_much_memory_is_refused(make):
    assert upload_refusal(make()).startswith("The file needs too much memory to open.")


def test_entities_in_a_workbook_are_not_expanded():
    xml = '<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><worksheet>&c;</worksheet>'
    assert refusal(with_sheet(xml)).startswith("No scores were found.")


def test_a_cell_far_to_the_right_in_a_workbook_is_refused():
    assert refusal(cells(("XFD", 7))) == "Row 7 has more than 256 columns."


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: "Ann,Bob\n" + "100,7\n" * 20_001, "20,000 games"),
        (lambda: "Ann,Bob\n" + "100,7\n" * 100_000, "20,000 games"),
        (lambda: "Ann,Bob\n" + "100,7\n" * 1_000_000, "150,000 rows or rounds"),
        (
            lambda: "Winner,Points\n" + "".join(f"Guest{n},100\n" for n in range(1001)),
            "1,000 players",
        ),
        (lambda: json.dumps({"games": [{"players": ["A", "B"]}] * 20_001}), "20,000 games"),
        (lambda: json.dumps({"games": [], "saved_rules": [{}] * 201}), "200 saved rules"),
        (
            lambda: json.dumps({"games": [], "earlier_records": [{"A": 1, "B": 2}] * 501}),
            "500 earlier records",
        ),
    ],
    ids=["games", "far more games", "rows", "players", "games in JSON", "saved rules", "records"],
)
def test_an_upload_past_a_limit_is_refused_with_that_limit(make, limit):
    assert upload_refusal(make()) == f"The file has more than {limit}. Split it into smaller files."
