"""Arriving, and starting plain gin with two names. Any other game is started on the screen."""

import secrets
from collections.abc import Sequence

from flask import (
    Blueprint,
    abort,
    current_app,
    flash,
    g,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from wtforms import StringField

from scorekeeper.gin.game import Game
from scorekeeper.gin.names import clean_new_players
from scorekeeper.gin.refusals import GinError
from scorekeeper.i18n import Message, _
from scorekeeper.services.games.starting import (
    GameRequest,
    GroupRequest,
    TooManyGroupsError,
    start_game,
    start_group,
)
from scorekeeper.store.groups import has_any_group
from scorekeeper.store.players import first_couple, list_players, share_a_group
from scorekeeper.web.common.access import (
    GROUP,
    database,
    remember_game,
    remembered_game,
    remembered_group,
    settings,
    signature,
)
from scorekeeper.web.common.forms import Form, form_key, tonight
from scorekeeper.web.play.group_facts import group_facts
from scorekeeper.web.play.screen_routes import redirect_to_screen, runs_the_screen

blueprint = Blueprint("start", __name__)

_PLAYER = Message("Player %(number)d")


class StartForm(Form):
    player_0 = StringField(_PLAYER.with_values(number=1))
    player_1 = StringField(_PLAYER.with_values(number=2))

    def players(self, known: list[str]) -> tuple[str, ...] | None:
        """The names, or None with the error set on its field."""
        try:
            return clean_new_players([field.data or "" for field in self], known)
        except GinError as error:
            self[error.field.replace("players.", "player_")].errors = [str(error)]
            return None


@blueprint.route("/", methods=["GET", "POST"])
def home() -> ResponseReturnValue:
    if request.method == "GET" and (group := remembered_group()):
        return redirect_to_screen(url_for("screen.land", secret=group.secret))
    return first_game()


@blueprint.route("/new", methods=["GET", "POST"])
def first_game() -> ResponseReturnValue:
    if not settings().new_groups_per_hour:
        return render_template("setup/closed.html"), 403 if request.method == "POST" else 200
    with database().reading() as connection:
        server_has_group = has_any_group(connection)
    return _offer_plain_gin(
        "setup/start.html",
        known=[],
        screen=url_for(".screen"),
        server_has_group=server_has_group,
        browser_has_group=remembered_group() is not None,
    )


@blueprint.route(GROUP + "/new", methods=["GET", "POST"])
def new_game() -> ResponseReturnValue:
    if request.method == "GET" and runs_the_screen() and "plain" not in request.args:
        return redirect(url_for("screen.show", _anchor="new"))
    with database().reading() as connection:
        players = [one for one in list_players(connection, g.group.id) if not one.hidden]
    known = first_couple(players) if len(players) == 2 else [player.name for player in players]
    return _offer_plain_gin("setup/new.html", known, screen=url_for("screen.show"))


@blueprint.get("/play")
def screen() -> str:
    """The screen for someone who is in no group yet."""
    return render_template("play/screen.html", home="/")


@blueprint.post("/new/group")
def group_for_screen() -> ResponseReturnValue:
    if _have_played_here(request.form.get("names", "").splitlines()):
        return {"have_played_here": True}
    _make_group()
    with database().reading() as connection:
        return {"home": url_for("screen.land"), "group": group_facts(connection)}


@blueprint.post("/new/empty")
def empty_group() -> ResponseReturnValue:
    """Make a group for someone who begins with a club night or an import, and not with a game."""
    _make_group()
    return redirect(
        url_for("nights.index" if "night" in request.form else "transfer.choose_file"), 303
    )


def _make_group() -> None:
    if not settings().new_groups_per_hour:
        abort(403, _("This host is closed to new groups."))
    g.group = start_group(database(), _group_request())


def _offer_plain_gin(template: str, known: list[str], **context: object) -> ResponseReturnValue:
    form = StartForm(player_0=known[0], player_1=known[1]) if len(known) == 2 else StartForm()
    status = 422 if form.is_submitted() else 200
    if form.is_submitted() and (players := form.players(known)):
        if "group" not in g and _have_played_here(players):
            return render_template("setup/played_here.html", form=form, **context)
        try:
            seats = tuple(known) if list(players[::-1]) == known else players
            game = Game(seats, first_dealer=seats.index(players[0]))
            return redirect(url_for("game.show", uid=_start(game)), 303)
        except TooManyGroupsError as error:
            form.form_errors, status = [str(error)], 429
    return render_template(template, form=form, known=known, **context), status


def _have_played_here(names: Sequence[str]) -> bool:
    """At home, two names that share a group are the same people. A public host has many Anns."""
    if settings().public_url or "apart" in request.form or len(names) < 2:
        return False
    with database().reading() as connection:
        return share_a_group(connection, names, _group_request().form)


def _start(game: Game) -> str:
    asked = GameRequest(game, tonight(), _form_token() + form_key(), remembered_game())
    g.group, uid, is_joined = start_game(database(), g.get("group") or _group_request(), asked)
    if is_joined:
        flash(_("Another phone started this game too. You are both in it."))
    remember_game(uid)
    return uid


def _form_token() -> str:
    """Return the token of this showing of the form. A client that sends none gets a new one."""
    key = request.form.get("key", "")
    return key if len(key) >= 24 else secrets.token_hex(12)


def _group_request() -> GroupRequest:
    signing_key = str(current_app.secret_key)
    return GroupRequest(
        signature(signing_key, "maker", request.remote_addr),
        signature(signing_key, "form", _form_token()),
        settings().new_groups_per_hour,
    )
