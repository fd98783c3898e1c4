"""A workbook that cannot be opened is refused for its real cause."""

from pathlib import Path

import pytest

from scorekeeper.files.limits import UPLOAD_LIMITS
from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.grids import workbook_process
from scorekeeper.files.spreadsheets.plan import Options
from tests.files.sheets import ods, refusal, saved, totals, unzipped, workbook, zipped

ROWS = [["Ann", "Bob"], ["104", "61"]]


def locked_ods():
    entry = "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>"
    manifest = f"<manifest:manifest>{entry}</manifest:manifest>"
    return zipped(unzipped(ods(ROWS)) | {"META-INF/manifest.xml": manifest})


@pytest.mark.parametrize("make", [Path(__file__).with_name("locked.xlsx").read_bytes, locked_ods])
def test_a_password_is_named(make):
    assert refusal(make()) == "The workbook has a password. Save a copy without one."


def test_a_stray_space_in_the_last_row_is_nothing():
    book = workbook(Scores=ROWS)
    book["Scores"]["Z1048576"] = " "
    assert totals(read_file(saved(book), Options(), UPLOAD_LIMITS)) == [{"Ann": 104, "Bob": 61}]


def test_a_reader_that_cannot_start_does_not_blame_the_file(monkeypatch):
    monkeypatch.setattr(workbook_process, "__file__", "missing.py")
    assert "opens workbooks failed, with status 2" in refusal(saved(workbook(Scores=ROWS)))
