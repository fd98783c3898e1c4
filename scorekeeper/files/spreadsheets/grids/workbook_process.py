"""A program that reads a workbook from standard input, and writes its tabs and rows as JSON lines.

Its argument is the memory that it may take. It imports nothing of the app, so it starts quickly.
"""

import datetime
import io
import json
import re
import sys
from contextlib import suppress
from zipfile import ZIP_DEFLATED, ZipFile

DAMAGED, LOCKED, TOO_LARGE = 3, 4, 5
# The text of the cells may take one part in so many of the memory.
TEXT_SHARE = 6
_BYTES_A_SECOND = 10**7
_UNCALCULATED = re.compile(
    rb'<c\b((?: (?!t=)[\w:]+="[^"<]*")*)(?: t="n")?><f\b[^<>]*>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>'
)


def main(memory: int) -> int:
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    _set_limits(memory)
    try:
        workbook = CalamineWorkbook.from_filelike(_with_gaps_shown(sys.stdin.buffer.read()))
        for tab in workbook.sheets_metadata:
            if tab.typ != SheetTypeEnum.WorkSheet:
                continue
            print(json.dumps({"name": tab.name, "hidden": tab.visible != SheetVisibleEnum.Visible}))
            sheet = workbook.get_sheet_by_name(tab.name)
            if sheet.start is None:
                continue
            margin = [""] * sheet.start[1]
            for number, values in enumerate(sheet.iter_rows(), 1):
                texts = [_text(value) for value in values]
                while texts and not texts[-1]:
                    texts.pop()
                if texts:
                    print(json.dumps([number, margin + texts], separators=(",", ":")))
    except PasswordError:
        return LOCKED
    except MemoryError:
        return TOO_LARGE
    except BaseException:
        # A panic in calamine is no Exception.
        return DAMAGED
    return 0


def _set_limits(memory: int) -> None:
    """Windows has no such limits. There, running out still stops only this process."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (memory // _BYTES_A_SECOND,) * 2)
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def _with_gaps_shown(data: bytes) -> io.BytesIO:
    """Turn errors and formulas without a value into text. calamine gives them as empty cells."""
    if not data.startswith(b"PK"):
        return io.BytesIO(data)
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as old, ZipFile(copy, "w", ZIP_DEFLATED, compresslevel=1) as new:
        for name in old.namelist():
            part = old.read(name).replace(b' t="e"', b' t="str"')
            if b"</f>" in part:
                part = _UNCALCULATED.sub(rb'<c\1 t="str"><v>=\2</v></c>', part)
            new.writestr(name, part)
    copy.seek(0)
    return copy


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return str(value).strip()


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
