"""Short ways to write a sheet, and to say what was read from it."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from scorekeeper.codec.game_json import write_record
from scorekeeper.files.findings import AmbiguousFileError, FileError
from scorekeeper.files.game_file import write_game_file
from scorekeeper.files.reading import read_file
from scorekeeper.files.spreadsheets.export.export_writing import write_csv, write_xlsx
from scorekeeper.files.spreadsheets.plan import Options
from scorekeeper.gin.sheet import score_game
from tests.games import CASES

SAMPLES = CASES / "spreadsheets"
WRITERS = {
    "json": lambda records: "".join(write_game_file(records)).encode(),
    "csv": lambda records: "".join(write_csv(records)).encode(),
    "xlsx": write_xlsx,
}


def read(sheet, **options):
    """In text, ` / ` stands for a line end."""
    data = sheet.replace(" / ", "\n").encode() if isinstance(sheet, str) else sheet
    return read_file(data, Options(**options))


def answering(sheet, **known):
    """Read a sheet, giving only those of the known options that are asked for."""
    given = {}
    while True:
        try:
            return read(sheet, **given)
        except AmbiguousFileError as question:
            option = option_asked(question)
            assert option not in given and option in known, (question, sheet)
            given[option] = known[option]


def option_asked(question):
    return question.replies[0].option if question.replies else "players"


def question(sheet, **options):
    """Its words, and the result of each reply by the flag that gives it."""
    with pytest.raises(AmbiguousFileError) as raised:
        read(sheet, **options)
    replies = raised.value.replies
    return str(raised.value), {f"{r.option} {r.value}": str(r.result) for r in replies}


def refusal(sheet, **options):
    with pytest.raises(FileError) as raised:
        read(sheet, **options)
    return str(raised.value)


def remarks(reading):
    return [str(remark) for remark in (*reading.routine, *reading.remarks)]


def totals(reading):
    """For each game, each side's points."""
    sheets = (score_game(record.game) for record in reading.records)
    return [
        dict(zip(sheet.game.way.side_names, sheet.standing.columns[0].totals, strict=True))
        for sheet in sheets
    ]


def dates(reading):
    return [record.date and record.date.isoformat() for record in reading.records]


def results(reading):
    return [[line.score.result for line in score_game(r.game).lines] for r in reading.records]


def in_full(records):
    """Rounds compare equal without their cards and seating, but their JSON does not."""
    return [(record, write_record(record)) for record in records]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def unzipped(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def ods(rows, repeated=1):
    """Each row stands `repeated` times."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    row = f'<table:table-row table:number-rows-repeated="{repeated}">{{}}</table:table-row>'
    table = "".join(row.format("".join(map(cell.format, cells))) for cells in rows)
    content = (
        "<office:document-content><office:body><office:spreadsheet>"
        f'<table:table table:name="Scores">{table}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": content,
        }
    )
