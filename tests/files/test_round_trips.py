import csv
import datetime
import io
import subprocess
import sys
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from scorekeeper.codec.records import Record
from scorekeeper.files.spreadsheets.export import export_writing as export
from scorekeeper.gin.game import Game
from scorekeeper.gin.rounds import Draw, GoOut
from tests.files.records import AWKWARD_NAMES, NOTES, generated_record
from tests.files.sheets import WRITERS, in_full, read, remarks, saved
from tests.games import WAYS

GAME = Game(("=1+1", "Zoë"), rounds=(GoOut(0, {0: 6, 1: 15}), Draw(), GoOut(0, {0: 8, 1: 5})))
RECORD = Record(GAME, date=datetime.date(2026, 3, 4), note="At the lake")


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_play_comes_back_as_it_was_exported(way, kind):
    records = [generated_record(way, seed) for seed in range(14)]
    reading = read(WRITERS[kind](records))
    assert in_full(reading.records) == in_full(records)
    assert (remarks(reading), reading.left_out) == ([], [])


@pytest.mark.parametrize("kind", WRITERS)
def test_awkward_names_and_notes_come_back_unchanged(kind):
    records = [replace(RECORD, game=replace(GAME, players=(n, "Bob"))) for n in AWKWARD_NAMES]
    records += [replace(RECORD, note=note) for note in NOTES]
    assert read(WRITERS[kind](records)).records == records
    for record in records[-len(NOTES) :]:
        assert read(WRITERS[kind]([record])).records == [record]


@pytest.mark.parametrize("kind", WRITERS)
def test_two_equal_games_both_come_back(kind):
    assert read(WRITERS[kind]([RECORD, RECORD])).records == [RECORD, RECORD]


def test_the_csv_tells_excel_that_it_is_utf_8_and_holds_no_formula():
    data = WRITERS["csv"]([RECORD])
    assert data.startswith(b"\xef\xbb\xbfDate,Game,Round,Outcome,Who,Player 1,Deadwood 1,")
    assert [row[:13] for row in csv.reader(io.StringIO(data.decode()))][1:] == [
        line.split(",")
        for line in (
            "2026-03-04,1,1,knock,'=1+1,'=1+1,6,9,9,Zoë,15,0,0",
            "2026-03-04,1,2,draw,,'=1+1,,0,9,Zoë,,0,0",
            "2026-03-04,1,3,undercut,'=1+1,'=1+1,8,0,9,Zoë,5,28,28",
        )
    ]


def test_the_workbook_holds_dates_as_dates_numbers_as_numbers_and_names_as_text():
    row = load_workbook(io.BytesIO(WRITERS["xlsx"]([RECORD])))["Rounds"][2]
    assert row[0].value.date() == datetime.date(2026, 3, 4)
    assert [(cell.value, cell.data_type) for cell in row[5:10]] == [
        *(("=1+1", "s"), (6, "n"), (9, "n"), (9, "n"), ("Zoë", "s"))
    ]


def test_a_workbook_that_another_program_saved_again_comes_back():
    records = [generated_record(way, 1) for way in WAYS]
    records = [record for record in records if "_x" not in repr(record)]
    again = saved(load_workbook(io.BytesIO(WRITERS["xlsx"](records))))
    assert in_full(read(again).records) == in_full(records)


def test_games_that_overflow_a_sheet_go_on_in_the_next(monkeypatch):
    monkeypatch.setattr(export, "MAX_ROWS", 8)
    data = WRITERS["xlsx"]([RECORD] * 3)
    assert load_workbook(io.BytesIO(data)).sheetnames == ["Rounds", "Rounds 2"]
    assert read(data).records == [RECORD] * 3


def test_openpyxl_is_not_loaded_until_a_workbook_is_written():
    modules = "sys, scorekeeper.files.reading, scorekeeper.files.spreadsheets.export.export_writing"
    command = [sys.executable, "-c", f"import {modules}; print('openpyxl' in sys.modules)"]
    assert subprocess.check_output(command, text=True).strip() == "False"
