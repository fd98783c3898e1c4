"""A whole game as its Sheet page shows it."""

from typing import NamedTuple

from flask import url_for

from scorekeeper.i18n import _
from scorekeeper.store.games.stored_game import StoredGame
from scorekeeper.web.common import sheet_presenter
from scorekeeper.web.common.inputs import Page
from scorekeeper.web.common.language import long_date
from scorekeeper.web.common.sheet_presenter import Board, RoundRow, RowTotal, TallyTable
from scorekeeper.web.money.amount_field import currency_of_this_group
from scorekeeper.wording.rule_words import rules_in_brief, way_title

ROUNDS_ON_A_PAGE = 100


class PastGame(NamedTuple):
    date: str
    note: str
    board: Board
    side_names: list[str]
    opening: list[RowTotal]
    rounds: Page[RoundRow]
    has_course: bool
    """Whether there are rounds to draw."""
    round_links: dict[int, str]
    tallies: list[TallyTable]
    way: str
    rules: list[str]
    in_bin: bool
    can_abandon: bool
    can_resume: bool


def present_past_game(stored: StoredGame, page_number: int) -> PastGame:
    """`stored` must be whole."""
    sheet, abandoned = stored.sheet, stored.facts["abandoned"]
    in_bin = stored.deleted_at is not None
    start = (page_number - 1) * ROUNDS_ON_A_PAGE
    end = start + ROUNDS_ON_A_PAGE
    rows = sheet_presenter.present_rounds(sheet, sheet.lines[start:end])
    return PastGame(
        date=long_date(stored.facts["date"]) or _("No date"),
        note=stored.facts["note"],
        board=sheet_presenter.present_board(sheet, abandoned=abandoned),
        side_names=list(stored.setup.way.side_names),
        opening=sheet_presenter.present_opening(sheet) if page_number == 1 else [],
        rounds=Page(page_number, rows, has_more=len(sheet.lines) > end),
        has_course=bool(rows) and not sheet.is_final_score_only,
        round_links={} if in_bin else _edit_links(stored, rows),
        tallies=sheet_presenter.present_tallies(sheet),
        way=way_title(stored.setup),
        rules=rules_in_brief(stored.setup, currency_of_this_group()),
        in_bin=in_bin,
        can_abandon=not stored.is_over,
        can_resume=abandoned,
    )


def _edit_links(stored: StoredGame, rows: list[RoundRow]) -> dict[int, str]:
    return {
        row.number: url_for("rounds.edit", uid=stored.uid, key=stored.rounds.key_at(row.number))
        for row in rows
    }
