"""The rules in words: in general, and as they are in force in a game."""

from flask import Blueprint, render_template, request

from scorekeeper.gin.game import Game
from scorekeeper.web.common.access import GAME, read_game
from scorekeeper.web.money.amounts import currency_of_this_group
from scorekeeper.wording.rule_choices import WAY_CHOICES
from scorekeeper.wording.rule_words import rules_in_brief, way_title

from .rules_presenter import rule_sections

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def general() -> str:
    choice = WAY_CHOICES.get(request.args.get("way", ""), WAY_CHOICES["classic"])
    sections = rule_sections(Game(("",) * choice.players, choice.rules))
    others = {name: other for name, other in WAY_CHOICES.items() if other is not choice}
    return render_template("setup/general_rules.html", sections=sections, others=others)


@blueprint.get(GAME + "/rules")
def in_force(uid: str) -> str:
    game, currency = read_game(uid).game, currency_of_this_group()
    return render_template(
        "setup/rules_in_force.html",
        uid=uid,
        way_title=way_title(game),
        brief=rules_in_brief(game, currency),
        sections=rule_sections(game, currency),
    )
