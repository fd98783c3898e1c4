"""One sheet, as people and programs really save it."""

import datetime

import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from tests.files.sheets import (
    dates,
    ods,
    read,
    refusal,
    remarks,
    saved,
    totals,
    unzipped,
    workbook,
    zipped,
)

CLEAN = "Date,Zoë,Peña\n2026-03-14,30,0\n,0,37\n,9,0\n"
ROWS = [("Date", "Zoë", "Peña"), (datetime.date(2026, 3, 14), 30, 0), (None, 0, 37.0), (None, 9)]
SHEET = "xl/worksheets/sheet1.xml"
FORMS = {
    "semicolons": CLEAN.replace(",", ";"),
    "pasted cells": CLEAN.replace(",", "\t").replace("\n", "\r\n").rstrip(),
    "bars": CLEAN.replace(",", "|"),
    "a declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a title": "Gin, summer 2026\nKept by Zoë\n\n" + CLEAN,
    "empty rows and columns": "\n\n".join(f",{line},," for line in CLEAN.splitlines()),
    "a total row": CLEAN + "TOTAL:,39,37\n",
    "a total row without a label": CLEAN + ",39,37\n",
    "the header again": CLEAN.replace(",9,0", "Date,Zoë,Peña\n,9,0"),
    "capitals": CLEAN.upper(),
    "stray spaces": CLEAN.replace(",", " ,\u00a0 "),
    "decimal points": CLEAN.replace("30", "30.0").replace("37", "+37.00"),
    "decimal commas": CLEAN.replace(",", ";").replace("30", "30,0"),
    "dashes for nothing": CLEAN.replace(",0", ",–"),
    "decomposed accents": CLEAN.replace("ë", "e\u0308"),
    "a code fence": f"```csv\n{CLEAN}```\n",
}


def assert_is_the_game(reading):
    assert (totals(reading), dates(reading)) == ([{"Zoë": 39, "Peña": 37}], ["2026-03-14"])
    assert len(reading.records[0].game.rounds) == 3


@pytest.mark.parametrize("form", FORMS)
def test_a_sheet_gives_the_same_game_however_it_is_typed(form):
    assert_is_the_game(read(FORMS[form].encode()))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_is_read(encoding):
    assert_is_the_game(read(CLEAN.encode(encoding)))


def test_a_windows_file_is_read_with_a_word_about_its_accents():
    reading = read(CLEAN.encode("cp1252"))
    assert_is_the_game(reading)
    assert "read as Windows-1252" in remarks(reading)[-1]


@pytest.mark.parametrize("typed", ["-5", "−5", "(5)", "5-", "-5.0"])
def test_points_may_be_negative(typed):
    assert totals(read(f"Ann,Bob / 30,{typed} / 4,0")) == [{"Ann": 34, "Bob": -5}]


def test_a_total_row_that_is_wrong_gets_a_remark():
    reading = read(CLEAN + "Total,40,37\n")
    assert_is_the_game(reading)
    assert "A total disagrees with the rows above it, which were used. See rows: 5." in remarks(
        reading
    )


def test_a_workbook_is_read_like_its_csv():
    assert_is_the_game(read(saved(workbook(Scores=ROWS))))


def test_a_workbook_that_counts_days_from_1904_gives_the_same_dates():
    book = workbook(Scores=ROWS)
    book.epoch = CALENDAR_MAC_1904
    assert_is_the_game(read(saved(book)))


def test_every_visible_sheet_with_scores_is_read():
    book = workbook(Cover=[("Our games",)], March=ROWS, April=[row[1:] for row in ROWS], Old=ROWS)
    book["Old"].sheet_state = "hidden"
    reading = read(saved(book))
    assert totals(reading) == [{"Zoë": 39, "Peña": 37}] * 2
    assert "Sheet “Cover”: Left out, since no scores were found in it." in remarks(reading)
    assert "Sheet “Old”: Left out, since it is hidden." in remarks(reading)


def test_a_formula_gives_the_value_that_was_saved_with_it():
    parts = unzipped(saved(workbook(Scores=[*ROWS[:3], (None, "=4+5")])))
    parts[SHEET] = parts[SHEET].replace(b"<v />", b"<v>9</v>").replace(b"<v></v>", b"<v>9</v>")
    assert_is_the_game(read(zipped(parts)))


def test_a_formula_that_was_never_worked_out_is_refused_with_its_sheet_and_cell():
    message = refusal(saved(workbook(March=ROWS, April=[*ROWS, (None, "=4+5")])))
    assert message == "Sheet “April”: Row 5, column B (“Zoë”): “=4+5” is not a number."


def test_excels_shared_and_partly_bold_strings_are_read():
    parts = unzipped(saved(workbook(Scores=ROWS)))
    parts["xl/sharedStrings.xml"] = (
        "<sst><si><r><t>Zo</t></r><r><rPr><b/></rPr><t>ë</t></r><rPh><t>ゾエ</t></rPh></si>"
        "<si><t>Peña</t></si></sst>"
    )
    parts[SHEET] = (
        '<x:worksheet xmlns:x="x"><x:sheetData><x:row><x:c t="s"><x:v>0</x:v></x:c><x:c t="s">'
        "<x:v>1</x:v></x:c></x:row><x:row><x:c/><x:c><x:v>37.000000000000007</x:v></x:c></x:row>"
        "</x:sheetData></x:worksheet>"
    )
    assert totals(read(zipped(parts))) == [{"Zoë": 0, "Peña": 37}]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "The file is empty."),
        (b"%PDF-1.7", "The file is a PDF."),
        (b"\xd0\xcf\x11\xe0\xa1", "The workbook is damaged."),
        (b"SQLite format 3\0", "The file is a database, such as a backup."),
        (b"<!DOCTYPE html><table>", "The file is a web page or XML."),
        (bytes(range(128)), "The file is damaged, or not text"),
        (bytes(range(256)), "The file is damaged, or not text"),
        (b"PK\x03\x04 cut short", "The workbook is damaged."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_called_what_it_is(data, message):
    assert refusal(data).startswith(message)


def test_a_cell_that_shows_an_error_is_refused():
    message = refusal(saved(workbook(March=[*ROWS, (None, "#REF!", 0)])))
    assert message == "Row 5, column B (“Zoë”): “#REF!” is not a number."


def test_a_cell_with_both_a_value_and_inline_text_counts_once():
    parts = unzipped(saved(workbook(Scores=ROWS)))
    both = b'<c r="B2" t="inlineStr"><v>30</v><is><t>30</t></is></c>'
    assert b'<c r="B2" t="n"><v>30</v></c>' in parts[SHEET]
    parts[SHEET] = parts[SHEET].replace(b'<c r="B2" t="n"><v>30</v></c>', both)
    assert_is_the_game(read(zipped(parts)))


def test_a_workbook_part_may_have_another_name():
    parts = unzipped(saved(workbook(Scores=ROWS)))
    moved = {
        name.replace("workbook.xml", "book.xml"): data.replace(b"workbook.xml", b"book.xml")
        for name, data in parts.items()
    }
    assert_is_the_game(read(zipped(moved)))


def test_a_table_away_from_the_corner_keeps_its_rows_and_columns():
    rows = [(), (), *((None, None, *row) for row in [*ROWS, (None, "x7", 0)])]
    assert refusal(saved(workbook(Scores=rows))).startswith("Row 7, column D (“Zoë”)")


def test_an_ods_workbook_is_read():
    assert_is_the_game(read(ods(line.split(",") for line in CLEAN.splitlines())))
