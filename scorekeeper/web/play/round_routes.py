"""Entering, editing, inserting and deleting a round with a plain form."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.gin.hands.counted_table import count_round
from scorekeeper.gin.rounds import at_tables
from scorekeeper.i18n import Message, _
from scorekeeper.services.games import corrections
from scorekeeper.services.games.changing import StaleError
from scorekeeper.store.failures import NotFoundError
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.web.common.access import GAME, address_of, read_game
from scorekeeper.web.common.forms import number_in, submission
from scorekeeper.wording.round_words import describe_round

from .game_routes import answer_question, back_to_game, save_entry, with_place
from .round_form import RoundForm

blueprint = Blueprint("rounds", __name__, url_prefix=GAME + "/rounds")

_NO_SUCH_ROUND = Message("That round is not in this game. It may have been removed.")


@blueprint.route("/new", methods=["GET", "POST"])
def new(uid: str) -> ResponseReturnValue:
    """Enter the round in play."""
    if "entry" in request.form:
        return answer_question(uid)
    saved = read_game(uid)
    table = min(number_in("table"), len(saved.sheet_end.seating.tables) - 1)
    if request.method == "POST":
        form = RoundForm(saved, table, request.form)
        with form.catching_refusals():
            return save_entry(uid, with_place({"round": form.round_data()}))
    else:
        form = RoundForm.for_round_in_play(saved, table, request.args)
    place: dict[str, Any] = {
        "after": request.values.get("after", saved.rounds.last_key),
        "position": number_in("position", saved.rounds.count + 1),
        "table": table,
    }
    title = _("Round %(number)d", number=place["position"])
    return _page(saved, form, title, place, cards=url_for("cards.in_game", uid=uid, **place))


@blueprint.route("/<key:key>", methods=["GET", "POST"])
def edit(uid: str, key: str) -> ResponseReturnValue:
    position = max(number_in("position"), 1)
    form = RoundForm(read_game(uid), None, request.form)
    if request.method == "POST":
        with form.catching_refusals():
            data = form.round_data()
            return back_to_game(
                uid, corrections.edit_round(address_of(uid), key, data, position, submission())
            )
    saved = read_game(uid)
    found = saved.rounds.position_of(key)
    if found is None:
        if request.method != "POST":
            raise NotFoundError(_NO_SUCH_ROUND)
        hidden = {"seen": corrections.REMOVED, "position": position}
        return _page(saved, form, _("Removed round"), hidden)
    data, round_ = saved.rounds.at(found).data, saved.round_at(found)
    if request.method != "POST":
        form = RoundForm.for_saved_round(saved, data, request.args)
    return _page(
        saved,
        form,
        _("Edit round %(number)d", number=found),
        {"seen": corrections.round_version(saved, key), "position": found},
        key=key,
        described=describe_round(round_, saved.players),
        counted=[
            table for play in at_tables(round_) if (table := count_round(saved.setup.way, play))
        ],
    )


@blueprint.route("/<key:key>/insert", methods=["GET", "POST"])
def insert(uid: str, key: str) -> ResponseReturnValue:
    """Enter a round that was missed, before the one with this key."""
    form, position = RoundForm(read_game(uid), None, request.form), number_in("position")
    if request.method == "POST":
        position = max(position, 1)
        with form.catching_refusals():
            data = form.round_data()
            return back_to_game(
                uid, corrections.insert_round(address_of(uid), key, data, position, submission())
            )
    saved = read_game(uid)
    position = corrections.place_before(saved, key, position)
    if not position:
        raise NotFoundError(_NO_SUCH_ROUND)
    hidden = {"position": position, "seen": saved.rounds.key_at(position - 1)}
    return _page(saved, form, _("Insert before round %(number)d", number=position), hidden)


@blueprint.post("/<key:key>/delete")
def delete(uid: str, key: str) -> ResponseReturnValue:
    try:
        return back_to_game(uid, corrections.delete_round(address_of(uid), key, submission()))
    except StaleError as error:
        flash(str(error))
        return redirect(url_for(".edit", uid=uid, key=key), 303)


def _page(
    saved: SavedGame, form: RoundForm, title: str, hidden: object, **extras: object
) -> ResponseReturnValue:
    """Show the form. After a post, it shows why that was refused."""
    shown = {"cards": None, "key": None, "described": "", "counted": []} | extras
    page = render_template(
        "play/round_form.html", saved=saved, form=form, title=title, hidden=hidden, **shown
    )
    return page, 422 if request.method == "POST" else 200
