"""A program that reads a workbook from standard input, and writes its tabs and rows as JSON lines.

Its argument is the memory that it may take. It imports nothing of the app, so it starts quickly.
"""

import datetime
import io
import json
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

DAMAGED, LOCKED, TOO_LARGE = 3, 4, 5
# The cells' text may take the memory limit divided by this.
TEXT_SHARE = 6
_BYTES_A_SECOND = 10**7
_UNCALCULATED = re.compile(
    rb'<c\b((?: (?!t=)[\w:]+="[^"<]*")*)(?: t="n")?><f\b[^<>]*>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>'
)
_SHARED_TEXT = re.compile(rb"<si\b(?:[^<>]*/>|[^<>]*>(.*?)</si>)", re.DOTALL)
_TAG = re.compile(rb"<[^<>]*>")
_SHARED_CELL = re.compile(rb'<c\b[^<>]* t="s"[^<>]*><v>(\d+)</v></c>')
_INLINE_SPACES = re.compile(rb"<c\b[^<>]*><is><t\b[^<>]*>\s*</t></is></c>")
_ODS_SPACES = re.compile(
    rb'(<table:table-cell\b[^<>]*?) office:value-type="string"[^<>]*>'
    rb"<text:p>(?:\s|<text:s\b[^<>]*/>)*</text:p>"
)


def main(memory: int) -> int:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    _set_limits(memory)
    data = sys.stdin.buffer.read()
    try:
        workbook = CalamineWorkbook.from_filelike(_tidied(data))
        for tab in workbook.sheets_metadata:
            if tab.typ != SheetTypeEnum.WorkSheet:
                continue
            print(json.dumps({"name": tab.name, "hidden": tab.visible != SheetVisibleEnum.Visible}))
            sheet = workbook.get_sheet_by_name(tab.name)
            if sheet.start is None:
                continue
            margin = [""] * sheet.start[1]
            rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
            for number, values in enumerate(rows, 1):
                texts = [_text(value) for value in values]
                while texts and not texts[-1]:
                    texts.pop()
                if texts:
                    print(json.dumps([number, margin + texts], separators=(",", ":")))
    except MemoryError:
        return TOO_LARGE
    except BaseException:
        # A panic in calamine does not derive from Exception.
        return LOCKED if _has_password(data) else DAMAGED
    return 0


def _has_password(data: bytes) -> bool:
    """calamine reports a password only for a file on disk whose name shows the format."""
    from python_calamine import CalamineWorkbook, PasswordError

    with suppress(OSError), TemporaryDirectory() as folder:
        for name in ("book.xlsx", "book.xls", "book.ods"):
            (path := Path(folder, name)).write_bytes(data)
            try:
                CalamineWorkbook.from_path(path).close()
            except BaseException as error:
                if isinstance(error, PasswordError):
                    return True
    return False


def _set_limits(memory: int) -> None:
    """Windows has no such limits. There, running out still stops only this process."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (memory // _BYTES_A_SECOND,) * 2)
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def _tidied(data: bytes) -> io.BytesIO:
    if not data.startswith(b"PK"):
        return io.BytesIO(data)
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as old, ZipFile(copy, "w", ZIP_DEFLATED, compresslevel=1) as new:
        shared = b"".join(old.read(n) for n in old.namelist() if n == "xl/sharedStrings.xml")
        texts = enumerate(_SHARED_TEXT.findall(shared))
        spaces = {number for number, text in texts if not _TAG.sub(b"", text).strip()}
        for name in old.namelist():
            new.writestr(name, _without_spaces(_with_gaps_shown(old.read(name)), spaces))
    copy.seek(0)
    return copy


def _with_gaps_shown(part: bytes) -> bytes:
    """Turn into text what calamine gives as an empty cell: a formula without a value, and an
    error that LibreOffice has saved with the value ""."""
    part = part.replace(b' office:string-value=""', b"")
    if b"</f>" in part:
        return _UNCALCULATED.sub(rb'<c\1 t="str"><v>=\2</v></c>', part)
    return part


def _without_spaces(part: bytes, shared_spaces: set[int]) -> bytes:
    """Empty the cells that hold only spaces. calamine makes room for every cell up to the last."""
    if shared_spaces:
        part = _SHARED_CELL.sub(
            lambda cell: b"" if int(cell[1]) in shared_spaces else cell[0], part
        )
    return _ODS_SPACES.sub(rb"\1>", _INLINE_SPACES.sub(b"", part))


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds")
    # An error cell has its text, such as #REF!, as `value`.
    return str(getattr(value, "value", value)).strip()


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
