"""A game's whole sheet, restoring a game, and deleting one that the screen cannot open."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.i18n import _, ngettext
from scorekeeper.services.games import changing
from scorekeeper.store.database.connection import BIN_DAYS
from scorekeeper.web.common.access import GAME, address_of, read_game
from scorekeeper.web.common.charts import race_charts
from scorekeeper.web.common.forms import page_number, page_of
from scorekeeper.web.common.sheet_presenter import present_sheet
from scorekeeper.web.common.templating import on_screen
from scorekeeper.web.money.amounts import currency_of_this_group
from scorekeeper.wording.rule_words import rules_in_brief, way_title

_ROUNDS_ON_A_PAGE = 100

blueprint = Blueprint("sheet", __name__, url_prefix=GAME)


@blueprint.get("/sheet")
def show(uid: str) -> str:
    saved, number = read_game(uid), page_number()
    sheet = saved.sheet
    page = page_of(sheet.lines[(number - 1) * _ROUNDS_ON_A_PAGE :], _ROUNDS_ON_A_PAGE)
    edit_links = {
        line.number: on_screen(uid, f"round/{saved.rounds.key_at(line.number)}")
        for line in page.items
    }
    return render_template(
        "history/sheet.html",
        saved=saved,
        page=page,
        shown=present_sheet(sheet, page.items, abandoned=saved.facts["abandoned"]),
        edit_links=edit_links,
        charts=race_charts(sheet) if page.items and not sheet.is_final_score_only else [],
        way=way_title(saved.setup),
        rules=rules_in_brief(saved.setup, currency_of_this_group()),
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
