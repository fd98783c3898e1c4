"""Telling the players' columns from other columns of numbers."""

from contextlib import suppress
from itertools import combinations

from scorekeeper.files.findings import AmbiguousFileError, FileError
from scorekeeper.files.spreadsheets.applying.games import USUAL_TARGET
from scorekeeper.files.spreadsheets.grids.cells import is_number, whole_number
from scorekeeper.files.spreadsheets.plan import Role, SheetColumn
from scorekeeper.files.spreadsheets.table import Table
from scorekeeper.files.spreadsheets.vocabulary import plain_words
from scorekeeper.gin.names import fold
from scorekeeper.i18n import Message

_MANY_GAMES = 8


def ask_about_players(table: Table, columns: list[SheetColumn]) -> None:
    """Ask if a column has no name, or figures that are unlike the others'."""
    own = [c for c in columns if c.role is Role.POINTS and c.named_in is None]
    question = Message("Who are the players?")
    if len(own) > 1 and not all(column.player for column in own):
        raise AmbiguousFileError(question, "players", {})
    scored = {column: [abs(n) for n in numbers_in(table, column) if n] for column in own}
    highest = sorted(max(numbers) for numbers in scored.values() if numbers)
    if len(highest) < 3:
        return
    likely = [
        column.player
        for column, numbers in scored.items()
        if len(numbers) < 2 or (5 * max(numbers) > highest[-2] and min(numbers) < 5 * highest[1])
    ]
    unlike = _unlike_final_scores(table, own)
    likely = [player for player in likely if player not in unlike]
    if 2 <= len(likely) < len(own):
        choices = (likely, [column.player for column in own])
        answers = {",".join(c): Message("Players: %(names)s", names=", ".join(c)) for c in choices}
        raise AmbiguousFileError(question, "players", answers)


def _unlike_final_scores(table: Table, columns: list[SheetColumn]) -> set[str]:
    """Return the columns that never win in many games, or pass the target whenever one does."""
    rows = zip(*(numbers_in(table, column) for column in columns), strict=True)
    full = [[n for n in row if n is not None] for row in rows if None not in row]
    won = [row for row in full if max(row) >= USUAL_TARGET]
    winners = {row.index(max(row)) for row in won}
    has_two_winners = len(full) > 1 and all(sorted(row)[-2] >= USUAL_TARGET for row in full)
    return {
        column.player
        for index, column in enumerate(columns)
        if (len(won) >= _MANY_GAMES and index not in winners)
        or (has_two_winners and all(row[index] >= USUAL_TARGET for row in full))
    }


def numbers_in(table: Table, column: SheetColumn) -> list[int | None]:
    """Return a sample of the column's numbers, from the first rows that have any."""
    rows = [row for row in table.first_rows() if any(map(is_number, row.cells))]
    return [number_or_none(column.text(row)) for row in rows]


def number_or_none(text: str) -> int | None:
    with suppress(FileError):
        return whole_number(text) if is_number(text) else None
    return None


def without_statistics(table: Table, columns: list[SheetColumn]) -> list[SheetColumn]:
    """Leave out the columns of numbers that do not behave as a player's."""
    labelled = [column for column in columns if fold(column.player) != fold(column.heading)]
    if len(labelled) > 1:
        columns = labelled
    words = {column: set(plain_words(column.player).split()) for column in columns}
    numbers = {column: numbers_in(table, column) for column in columns}
    about_a_player = {c for c in columns if any(set() < words[o] < words[c] for o in columns)}
    # “Ann B” beside “Ann” is a player. “Ann top” is not, if “Bob top” stands there too.
    tails = [plain_words(column.player).split()[-1] for column in about_a_player]
    odd = {c for c in about_a_player if tails.count(plain_words(c.player).split()[-1]) > 1}
    odd |= {column for column in columns if _is_side_table(table, column, columns)}
    if len(numbers[columns[0]]) >= 3:
        odd |= {c for c in columns if _is_counter_or_constant(numbers[c])}
        odd |= _steady_among_turns({c: numbers[c] for c in columns if c not in odd})
    for first, second, third in combinations(columns[:8], 3):
        if _is_derived(numbers[third], numbers[first], numbers[second]):
            odd.add(third)
    kept = [column for column in columns if column not in odd]
    return kept if len(kept) > 1 else columns


def _is_side_table(table: Table, column: SheetColumn, columns: list[SheetColumn]) -> bool:
    """Whether the column is short, and an empty column separates it from the players' columns."""
    gaps = (SheetColumn(place, "") for place in range(columns[1].place, column.place))
    apart = any(not gap.text(table.header) and not table.sample(gap) for gap in gaps)
    return apart and 2 * len(table.sample(column)) <= len(table.first_rows())


def _is_counter_or_constant(numbers: list[int | None]) -> bool:
    first = numbers[0]
    if not first:
        return False
    return numbers == list(range(first, first + len(numbers))) or (
        first > 1 and set(numbers) == {first}
    )


def _steady_among_turns(numbers: dict[SheetColumn, list[int | None]]) -> set[SheetColumn]:
    """If the other columns take turns to score, return those with a number in every round."""
    steady = {c for c, ns in numbers.items() if all(n and 0 < n < USUAL_TARGET for n in ns)}
    others = [ns for column, ns in numbers.items() if column not in steady]
    turns = [[n for n in row if n] for row in zip(*others, strict=True)]
    in_turn = all(len(turn) <= 1 and sum(turn) < USUAL_TARGET for turn in turns)
    return steady if in_turn and sum(map(any, others)) >= 2 else set()


def _is_derived(
    column: list[int | None], first: list[int | None], second: list[int | None]
) -> bool:
    """Whether the column is the sum of the two others, their difference, or the higher of them."""
    rows = [(abs(n or 0), a or 0, b or 0) for n, a, b in zip(column, first, second, strict=True)]
    if len(rows) < 2 or not (any(first) and any(second)) or max(n for n, _, _ in rows) <= 1:
        return False
    return (
        all(n == abs(a - b) for n, a, b in rows)
        or all(n == a + b for n, a, b in rows)
        or all(n == max(a, b) for n, a, b in rows)
    )
