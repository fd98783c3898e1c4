"""A game's whole sheet, restoring a game, and deleting one that the screen cannot open."""

from typing import NamedTuple

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.i18n import _, ngettext
from scorekeeper.services.games import changing
from scorekeeper.store.database.connection import BIN_DAYS
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.web.common import sheet_presenter
from scorekeeper.web.common.access import GAME, address_of, read_game
from scorekeeper.web.common.charts import race_charts
from scorekeeper.web.common.forms import (
    Page,
    page_number,
)
from scorekeeper.web.common.language import long_date
from scorekeeper.web.common.sheet_presenter import Board, RoundRow, RowTotal, TallyTable
from scorekeeper.web.common.templating import on_screen
from scorekeeper.web.money.amounts import currency_of_this_group
from scorekeeper.wording.rule_words import rules_in_brief, way_title

ROUNDS_ON_A_PAGE = 100

blueprint = Blueprint("sheet", __name__, url_prefix=GAME)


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


def present_past_game(saved: SavedGame, page_number: int) -> PastGame:
    sheet, abandoned = saved.sheet, saved.facts["abandoned"]
    in_bin = saved.deleted_at is not None
    start = (page_number - 1) * ROUNDS_ON_A_PAGE
    end = start + ROUNDS_ON_A_PAGE
    rows = sheet_presenter.present_rounds(sheet, sheet.lines[start:end])
    return PastGame(
        date=long_date(saved.facts["date"]) or _("No date"),
        note=saved.facts["note"],
        board=sheet_presenter.present_board(sheet, abandoned=abandoned),
        side_names=list(saved.setup.way.side_names),
        opening=sheet_presenter.present_opening(sheet) if page_number == 1 else [],
        rounds=Page(page_number, rows, has_more=len(sheet.lines) > end),
        has_course=bool(rows) and not sheet.is_final_score_only,
        round_links={} if in_bin else _edit_links(saved, rows),
        tallies=sheet_presenter.present_tallies(sheet),
        way=way_title(saved.setup),
        rules=rules_in_brief(saved.setup, currency_of_this_group()),
        in_bin=in_bin,
    )


def _edit_links(saved: SavedGame, rows: list[RoundRow]) -> dict[int, str]:
    return {
        row.number: on_screen(saved.uid, f"round/{saved.rounds.key_at(row.number)}") for row in rows
    }


@blueprint.get("/sheet")
def show(uid: str) -> str:
    saved = read_game(uid)
    return render_template(
        "history/sheet.html",
        uid=uid,
        game=present_past_game(saved, page_number()),
        charts=race_charts(saved.sheet),
        way=saved.setup.way,
    )


@blueprint.post("/delete")
def delete(uid: str) -> ResponseReturnValue:
    changing.delete_game(address_of(uid))
    flash(
        ngettext(
            "The game is in the bin, where it stays for %(num)s day.",
            "The game is in the bin, where it stays for %(num)s days.",
            BIN_DAYS,
        )
    )
    return redirect(url_for("games.binned"), 303)


@blueprint.post("/restore")
def restore(uid: str) -> ResponseReturnValue:
    changing.restore_game(address_of(uid))
    flash(_("The game is restored."))
    return redirect(url_for("game.show", uid=uid), 303)
