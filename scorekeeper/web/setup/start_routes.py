"""Arriving, and starting a game. The first game makes a group."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from flask import Blueprint, abort, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.codec.batch_json import UID_PATTERN
from scorekeeper.codec.records import SavedRules
from scorekeeper.gin.game import Game
from scorekeeper.gin.names import fold
from scorekeeper.gin.rules import Rules
from scorekeeper.gin.stakes import has_stake
from scorekeeper.i18n import _
from scorekeeper.services.games.starting import (
    AlreadyPlayingError,
    GameRequest,
    GroupRequest,
    TooManyGroupsError,
    start_game,
    start_group,
)
from scorekeeper.services.money import adopt_currency
from scorekeeper.store import groups
from scorekeeper.store.groups import has_any_group
from scorekeeper.store.money import group_currency, who_played_for
from scorekeeper.store.players import list_players
from scorekeeper.web.common.access import (
    GROUP,
    database,
    read_game,
    remember_game,
    remembered_game,
    remembered_group,
    settings,
    signature,
)
from scorekeeper.web.common.forms import form_key, tonight
from scorekeeper.web.money.amounts import currency_of_this_group
from scorekeeper.web.play.screen_routes import redirect_to_screen
from scorekeeper.wording.money_words import describe_stakes
from scorekeeper.wording.rule_words import rules_in_brief, way_title

from .choosing import apply_choice
from .draft import holds_draft
from .form_trips import redirect_to_same_page, requested_draft, sent_fields
from .setup_form import SetupForm
from .setup_presenter import SetupPage, saved_offers

blueprint = Blueprint("start", __name__)

_PLAIN_GIN = SavedRules("", 2, Rules())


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
    return _set_up(
        "setup/start.html",
        _PLAIN_GIN,
        saved={},
        server_has_group=server_has_group,
        browser_has_group=remembered_group() is not None,
    )


@blueprint.post("/new/import")
def group_for_import() -> ResponseReturnValue:
    return _to_new_group("transfer.choose_file")


@blueprint.post("/new/night")
def group_for_night() -> ResponseReturnValue:
    return _to_new_group("nights.index")


def _to_new_group(endpoint: str) -> ResponseReturnValue:
    if not settings().new_groups_per_hour:
        abort(403, _("This host is closed to new groups."))
    g.group = start_group(database(), _group_request())
    return redirect(url_for(endpoint), 303)


@blueprint.route(GROUP + "/new", methods=["GET", "POST"])
def new_game() -> ResponseReturnValue:
    if request.method == "GET" and (twin := _uid_in("playing")):
        return _ask_about_twin(twin)
    with database().reading() as connection:
        last = groups.last_choice(connection, g.group.id) or _PLAIN_GIN
        rules_by_id = groups.saved_rules(connection, g.group.id)
        players = [p for p in list_players(connection, g.group.id) if not p.hidden]
        words = describe_stakes(last.rules, group_currency(connection, g.group.id))
        stakes = LastStakes(last.rules, words, who_played_for(connection, g.group.id, last.rules))
    saved = {f"saved_{id_}": rules for id_, rules in rules_by_id.items()}
    unstaked = SavedRules(last.name, last.players, last.rules.without_stakes())
    couple = [player.name for player in sorted(players)] if len(players) == 2 else []
    known = [player.name for player in players]
    return _set_up("setup/new.html", unstaked, saved, couple, known=known, last_stakes=stakes)


def _set_up(
    template: str,
    last: SavedRules,
    saved: dict[str, SavedRules],
    names: Sequence[str] = (),
    **context: Any,
) -> ResponseReturnValue:
    draft = requested_draft(Game(("",) * last.players, last.rules), under_way=False)
    if request.method == "GET" and not holds_draft(request.args):
        draft = draft.changed({f"player_{seat}": name for seat, name in enumerate(names)})
    chosen = apply_choice(draft, saved)
    form, status = SetupForm(chosen.draft), 200
    is_submitted = chosen.name is None and (request.method == "POST" or "refused" in request.args)
    game = form.game(context.get("known", ())) if is_submitted else None
    if game and request.method == "POST":
        if last_stakes := context.get("last_stakes"):
            game = last_stakes.given_to(game)
        try:
            return redirect(url_for("game.show", uid=_start(game, form)), 303)
        except AlreadyPlayingError as error:
            return _redirect_to_form(playing=error.twin.uid) or _ask_about_twin(error.twin.uid)
        except TooManyGroupsError as error:
            form.form_errors, status = [str(error)], 429
    elif is_submitted and not game:
        if same_page := _redirect_to_form(refused="1"):
            return same_page
        status = 422
    elif same_page := _redirect_to_form():
        return same_page
    page = SetupPage(form, chosen)
    offers = saved_offers(saved)
    return render_template(template, page=page, action=_action(), saved=offers, **context), status


def _action() -> str:
    """Return the address to which the form is sent.

    It keeps only `after` from the page's address.
    """
    return url_for(request.endpoint or "", after=_uid_in("after") or None)


def _redirect_to_form(**more: str) -> ResponseReturnValue | None:
    if after := _uid_in("after"):
        more["after"] = after
    return redirect_to_same_page(url_for(".new_game" if "group" in g else ".first_game"), more)


def _ask_about_twin(uid: str) -> ResponseReturnValue:
    twin = read_game(uid)
    sides, columns = twin.setup.way.side_names, twin.sheet_end.standing.columns
    fields = {name: text for name, text in sent_fields().items() if name != "playing"}
    page = render_template(
        "setup/already_playing.html",
        uid=uid,
        way_title=way_title(twin.setup),
        brief=rules_in_brief(twin.setup, currency_of_this_group()),
        rounds=twin.rounds.count,
        sides=[(name, [c.totals[side] for c in columns]) for side, name in enumerate(sides)],
        action=_action(),
        fields=fields | {"besides": uid, "now": ""},
    )
    return page, 409


def _start(game: Game, form: SetupForm) -> str:
    follows = _uid_in("after")
    known = frozenset({remembered_game(), follows, _uid_in("besides")})
    asked = GameRequest(
        game,
        tonight(),
        _form_token() + form_key(),
        form.rules_name,
        follows,
        known_games=known,
    )
    g.group, uid = start_game(database(), g.get("group") or _group_request(), asked)
    adopt_currency(database(), g.group.id, form.currency)
    remember_game(uid)
    return uid


def _uid_in(name: str) -> str:
    uid = request.values.get(name, "")
    return uid if re.fullmatch(UID_PATTERN, uid) else ""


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


class LastStakes(NamedTuple):
    rules: Rules
    words: str
    players: list[str]

    @property
    def is_ticked(self) -> bool:
        return "same_stakes" in request.values or "player_0" not in request.values

    def given_to(self, game: Game) -> Game:
        """Give the game these stakes, unless stakes were typed or chosen for it."""
        is_theirs = {*map(fold, game.players)} <= {*map(fold, self.players)}
        if not (is_theirs and "same_stakes" in request.values) or has_stake(game.rules):
            return game
        rules = replace(game.rules, stake=self.rules.stake, game_stake=self.rules.game_stake)
        return replace(game, rules=rules)
