"""Which way up a sheet is, and where its headings are."""

from collections.abc import Sequence

from scorekeeper.files.spreadsheets.grids.cells import MAX_COLUMNS, PAIR, Row, is_blank, is_number
from scorekeeper.files.spreadsheets.grids.date_cells import is_date
from scorekeeper.files.spreadsheets.plan import Options, Plan
from scorekeeper.files.spreadsheets.table import turn
from scorekeeper.files.spreadsheets.vocabulary import (
    GAME_LABEL,
    ROUND_LABEL,
    TOTALS,
    WIN_MARKS,
    plain_words,
)

from .headings import meaning_of

_SEARCHED_ROWS = 30


def propose_layout(rows: list[Row], options: Options) -> Plan:
    turned = _players_run_down(rows) if options.turned is None else options.turned
    if options.heading_row is not None:
        return Plan(turned, options.heading_row)
    rows = turn(rows) if turned else rows
    index = find_header(rows)
    return Plan(turned, 0 if index is None else rows[index].number)


def find_header(rows: Sequence[Row]) -> int | None:
    """The index of the row most like a header, among those above the first scores."""
    best, best_rank = None, 0
    for index, row in enumerate(rows[:_SEARCHED_ROWS]):
        figures = sum(map(_is_figure, row.cells))
        if best is not None and figures >= 2:
            break
        is_over_pairs = len(row.cells) == 1 and any(
            PAIR.fullmatch(r.cells[0]) for r in rows[index + 1 : index + 2]
        )
        # A sheet of one column, such as 102-45, has a heading such as Ann-Bob.
        rank = header_rank(row) or int(is_over_pairs and not figures)
        # Between two adjacent rows of words, prefer the lower one, which is nearer to the scores.
        if rank > best_rank or (rank == best_rank and best == index - 1 and not figures):
            best, best_rank = index, rank
    return best


def header_rank(row: Row) -> int:
    """Words count for a row as a header, known headings double, and figures against it."""
    words = [cell for cell in row.cells if not is_blank(cell) and not _is_figure(cell)]
    known = sum(meaning_of(word).role is not None for word in words)
    figures = sum(map(_is_figure, row.cells))
    only_marks = all(word.lower() in WIN_MARKS for word in words)
    if len(words) < 2 or only_marks or (figures and not known):
        return 0
    return max(len(words) + known - figures, 0)


def _players_run_down(rows: list[Row]) -> bool:
    """Whether each row is a name and its numbers, under at most a row that counts them."""
    if not rows or rows[-1].number > MAX_COLUMNS:
        return False
    margin = min(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
    wide = [row.cells[margin:] for row in rows if sum(map(bool, row.cells)) > 1]
    names = [cells[0] for cells in wide if _is_a_players_row(cells)]
    above = wide[: next((i for i, cells in enumerate(wide) if _is_a_players_row(cells)), 0)]
    if len(names) < 2 or len(set(names)) < len(names):
        return False
    if not above:
        return len(names) == len(wide) and len(wide[0]) > 3
    corner, *counted = above[-1]
    return not _is_figure(corner) and all(_counts_along(cell) for cell in counted if cell)


def _is_a_players_row(cells: tuple[str, ...]) -> bool:
    name, *others = cells
    is_name = name[:1].isalpha() and meaning_of(name).role is None and not _is_figure(name)
    return is_name and all(is_blank(cell) or is_number(cell) for cell in others)


def _counts_along(text: str) -> bool:
    labelled = GAME_LABEL.fullmatch(text) or ROUND_LABEL.fullmatch(text)
    return bool(labelled) or _is_figure(text) or plain_words(text) in TOTALS


def _is_figure(text: str) -> bool:
    return bool(text) and (is_number(text) or is_date(text) or bool(PAIR.fullmatch(text)))
