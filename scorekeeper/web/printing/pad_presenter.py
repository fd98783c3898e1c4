"""A game as a score pad: a row for each round, and a group of columns for each side."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.gin.evenings import evening_of_round
from scorekeeper.gin.rounds import GoOut, Result, Round, at_tables, counts_of
from scorekeeper.gin.rules import SETTINGS
from scorekeeper.gin.sheet import Line, Sheet
from scorekeeper.gin.ways import Way
from scorekeeper.i18n import Message, _
from scorekeeper.wording.figures import UNKNOWN, describe_day, figure, signed
from scorekeeper.wording.line_words import line_headline, line_sum, who_did_what
from scorekeeper.wording.result_words import TallyLine, tally_lines
from scorekeeper.wording.round_words import describe_upcard

from .type_fitting import width_in_ems

ROWS_ON_A_PAGE = 25
_ROWS_TO_GO_ON = 10
_COUNT_TITLES = {"deadwood": Message("Deadwood"), "runs": Message("Runs"), "sets": Message("Sets")}
# These are in ems, and must match pad.css.
_CELL_PADDING, _HEADING_SIZE = 0.75, 0.85


class Heading(NamedTuple):
    title: str
    kind: str
    """Its class, by which a phone leaves out the counts."""
    span: int = 1


class SideCells(NamedTuple):
    figures: list[str]
    """The counts, and then the points."""
    totals: list[str]
    sums: Sequence[str] = ()
    """Below each total, as “4 × 25” is below 100."""


class Row(NamedTuple):
    number: str
    words: str
    extras: list[str]
    sides: list[SideCells]
    sum: str = ""


class Pad(NamedTuple):
    names: list[list[str]]
    """The names by side. Each is printed on a line of its own."""
    extra_titles: list[str]
    headings: list[Heading]
    """The headings of one side's columns."""
    rows: list[Row]
    tally: list[Row]

    @property
    def side_span(self) -> int:
        return sum(heading.span for heading in self.headings)

    @property
    def width_in_ems(self) -> float:
        rows = self.rows + self.tally
        width = _widest([row.number for row in rows]) + _widest(
            [f"{row.words} {row.sum}" for row in rows]
        )
        for index, title in enumerate(self.extra_titles):
            cells = _widest([row.extras[index] for row in rows])
            width += max(cells, _widest(title.split(), _HEADING_SIZE))
        return width + sum(self._side_width(side, rows) for side in range(len(self.names)))

    def _side_width(self, side: int, rows: list[Row]) -> float:
        cells = [row.sides[side].figures + row.sides[side].totals for row in rows]
        columns = iter([_widest(column, bold=True) for column in zip(*cells, strict=True)])
        width = 0.0
        for title, _kind, span in self.headings:
            below = sum(next(columns) for _column in range(span))
            width += max(below, _widest(title.split(), _HEADING_SIZE))
        return max(width, _widest(self.names[side], bold=True))


def empty_rows(sheet: Sheet) -> int:
    """Return the rows to leave for a pencil: to the foot of page one, or a few in a long game."""
    if sheet.standing.winner is not None:
        return 0
    played = len(sheet.lines)
    return ROWS_ON_A_PAGE - played if played <= ROWS_ON_A_PAGE else _ROWS_TO_GO_ON


def present_pad(sheet: Sheet, way: Way, *, to_fill_in: bool) -> Pad:
    """`way` is the game's own, with the names that the rows are to use."""
    writer = _RowWriter(sheet, way)
    rows = [writer.opening()] if sheet.game.opening else []
    rows += writer.all_played()
    # A partnership's table that waits for the other one has its counts written in.
    waiting = list(sheet.game.deal.finished.values())
    empty = max(empty_rows(sheet) if to_fill_in else 0, len(waiting))
    numbers = range(len(sheet.lines) + 1, len(sheet.lines) + 1 + empty)
    rows += [writer.unplayed(number, play) for number, play in zip_longest(numbers, waiting)]
    tally = []
    if (any(sheet.tallies) and not sheet.unknown_sides) or (
        to_fill_in and not way.rules.is_running_tally
    ):
        tally = [writer.tally(line) for line in tally_lines(sheet, to_fill_in=to_fill_in)]
    names = [[way.players[seat] for seat in side] for side in way.sides]
    return Pad(names, writer.extra_titles(), writer.headings(), rows or [writer.unplayed(1)], tally)


class _RowWriter:
    def __init__(self, sheet: Sheet, way: Way) -> None:
        self.sheet, self.way = sheet, way
        self.tables = len(sheet.seating.tables)
        self.count_names = () if sheet.is_final_score_only else way.count_names
        self.has_extra_boxes = any(
            getattr(way.rules, name) and SETTINGS[name].applies(way)
            for name in ("gin_boxes", "undercut_boxes")
        )

    def extra_titles(self) -> list[str]:
        titles = [_("Upcard")] if self.way.uses_upcard else []
        if self.has_extra_boxes:
            titles.append(_("Extra boxes"))
        return titles

    def headings(self) -> list[Heading]:
        counts = [
            Heading(str(_COUNT_TITLES[name]), "count", self.tables) for name in self.count_names
        ]
        totals = [_("Total")]
        if self.way.layout.columns > 1:
            totals = [_("Game %(number)d", number=n + 1) for n in range(self.way.layout.columns)]
        return [*counts, Heading(_("Points"), "gained"), *(Heading(t, "running") for t in totals)]

    def opening(self) -> Row:
        return self.tally(TallyLine(_("Opening totals"), [self.sheet.game.opening_totals]))

    def all_played(self) -> Iterator[Row]:
        """A running tally that has gone on for several evenings has a heading for each."""
        evenings = [evening_of_round(line.round) for line in self.sheet.lines]
        is_dated = self.way.rules.is_running_tally and len(set(evenings)) > 1
        previous = ""
        for evening, line in zip(evenings, self.sheet.lines, strict=True):
            if is_dated and evening not in ("", previous):
                previous = evening
                yield self.unplayed(0)._replace(number="", words=describe_day(evening))
            yield self.played(line)

    def played(self, line: Line) -> Row:
        score, sides = line.score, []
        for side, points in enumerate(score.points):
            gained = signed(points) if points or side in score.winners else ""
            totals = [
                figure(column.totals[side]) if index in line.written else ""
                for index, column in enumerate(line.after.columns)
            ]
            if side in self.sheet.unknown_sides:
                gained, totals = "", [UNKNOWN]
            sides.append(SideCells([*self._counts(line.round, side), gained], totals))
        extras = self._extras(line.round, score.extra_boxes)
        return Row(str(line.number), self._words(line), extras, sides, line_sum(line, self.way))

    def unplayed(self, number: int, waiting: Round | None = None) -> Row:
        play = waiting or Round()
        sides = [
            SideCells([*self._counts(play, side), ""], [""] * self.way.layout.columns)
            for side in range(len(self.way.sides))
        ]
        words = ""
        if isinstance(waiting, GoOut):
            words = _("%(name)s went out", name=self.way.players[waiting.by])
        elif waiting:
            words = _("No winner at one table")
        return Row(str(number), words, self._extras(play, 0), sides)

    def tally(self, line: TallyLine) -> Row:
        empty = self.unplayed(0)
        sides = [
            cells._replace(
                totals=[_amount(amounts, side) for amounts in line.amounts],
                sums=[sums[side] for sums in line.sums],
            )
            for side, cells in enumerate(empty.sides)
        ]
        return Row("", line.label, empty.extras, sides)

    def _words(self, line: Line) -> str:
        """Where a side's players share a column of counts, the words say who played."""
        if self.sheet.is_final_score_only:
            return _("Final score")
        headline = who_did_what(line, self.way) or line_headline(line, self.way)
        shares_column = max(map(len, self.way.sides)) > self.tables
        if not shares_column or line.score.result not in (Result.KNOCK, Result.GIN, Result.BIG_GIN):
            return headline
        (showdown,) = line.score.showdowns
        (loser,) = showdown.play.deadwood.keys() - set(showdown.winners)
        if len(self.way.sides[self.way.side_of[loser]]) == 1:
            return headline
        return _("%(outcome)s (v %(name)s)", outcome=headline, name=self.way.players[loser])

    def _counts(self, round_: Round, side: int) -> list[str]:
        by_seat = [counts_of(round_, seat) for seat in self.way.sides[side]]
        if len(by_seat) > self.tables:
            by_seat = [next(filter(None, by_seat), ())]
        return [
            str(counts[kind]) if counts else ""
            for kind in range(len(self.count_names))
            for counts in by_seat
        ]

    def _extras(self, round_: Round, extra_boxes: int) -> list[str]:
        extras = []
        if self.way.uses_upcard:
            upcards = [play.upcard for play in at_tables(round_) if isinstance(play, GoOut)]
            extras.append(", ".join(map(describe_upcard, filter(None, upcards))))
        if self.has_extra_boxes:
            extras.append(signed(extra_boxes) if extra_boxes else "")
        return extras


def _amount(amounts: tuple[int, ...] | None, side: int) -> str:
    return figure(amounts[side]) if amounts else ""


def _widest(texts: Sequence[str], size: float = 1, *, bold: bool = False) -> float:
    return _CELL_PADDING + size * max(width_in_ems(text, bold=bold) for text in set(texts))
