"""The rules page, and correcting a game's house rules."""

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.gin.game import Game
from scorekeeper.gin.refusals import GinError, RoundError
from scorekeeper.i18n import _
from scorekeeper.services.games.changing import StaleError
from scorekeeper.services.games.game_details import change_rules, rules_version
from scorekeeper.services.money import adopt_currency
from scorekeeper.store.money import group_currency
from scorekeeper.web.common.access import GAME, address_of, database, read_game
from scorekeeper.web.common.forms import submission
from scorekeeper.web.money.amounts import currency_of_this_group
from scorekeeper.wording.rule_choices import WAY_CHOICES
from scorekeeper.wording.rule_words import rules_in_brief, way_title

from .choosing import apply_choice
from .form_trips import redirect_to_same_page, requested_draft
from .rules_presenter import rule_sections
from .setup_form import SetupForm
from .setup_presenter import SetupPage

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def general() -> str:
    choice = WAY_CHOICES.get(request.args.get("way", ""), WAY_CHOICES["classic"])
    sections = rule_sections(Game(("",) * choice.players, choice.rules))
    others = {name: other for name, other in WAY_CHOICES.items() if other is not choice}
    return render_template("setup/general_rules.html", sections=sections, others=others)


@blueprint.get(GAME + "/rules")
def in_force(uid: str) -> str:
    game = read_game(uid).game
    with database().reading() as connection:
        currency = group_currency(connection, g.group.id)
    return render_template(
        "setup/rules_in_force.html",
        uid=uid,
        way_title=way_title(game),
        brief=rules_in_brief(game, currency_of_this_group()),
        sections=rule_sections(game, currency),
    )


@blueprint.route(GAME + "/house-rules", methods=["GET", "POST"])
def correct(uid: str) -> ResponseReturnValue:
    saved = read_game(uid)
    chosen = apply_choice(requested_draft(saved.setup, under_way=True), saved={})
    form = SetupForm(chosen.draft)
    seen, status = chosen.draft.texts.get("seen", rules_version(saved)), 200
    if chosen.name is not None and (same_page := redirect_to_same_page(request.path)):
        return same_page
    if request.method == "POST" and chosen.name is None:
        status = 422
        try:
            if _save(uid, form):
                flash(_("The house rules are saved, and every round is rescored."))
                return redirect(url_for("game.show", uid=uid), 303)
        except StaleError as error:
            form.form_errors, seen = [str(error)], rules_version(saved)
    page = SetupPage(form, chosen)
    return render_template("setup/house_rules.html", page=page, uid=uid, seen=seen), status


def _save(uid: str, form: SetupForm) -> bool:
    """Return False, after setting the errors on the form, if the rules are refused."""
    game = form.game()
    if game is None:
        return False
    try:
        change_rules(address_of(uid), game, form.rules_name, submission())
    except RoundError as error:
        form.form_errors = [
            _("These rules make an entered round impossible. %(cause)s", cause=error.message)
        ]
        return False
    except GinError as error:
        form.refuse(error)
        return False
    adopt_currency(database(), g.group.id, form.currency)
    return True
