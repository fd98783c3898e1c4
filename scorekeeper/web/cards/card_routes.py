"""Counting deadwood from the cards, in a game or outside one."""

import re
from typing import NamedTuple

from flask import Blueprint, g, render_template

from scorekeeper.codec.entry_json import KEY_PATTERN
from scorekeeper.codec.shapes import as_object
from scorekeeper.gin.game import Game
from scorekeeper.gin.presets import PRESETS
from scorekeeper.i18n import Message
from scorekeeper.store.failures import NotFoundError
from scorekeeper.store.games.game_rows import load_game
from scorekeeper.web.common.access import GAME, database
from scorekeeper.web.common.forms import json_in, number_in

from .card_faces import deck_by_suit
from .count_form import CountForm
from .count_presenter import CountPage, present_count
from .entered_round import EnteredRound
from .round_in_game import RoundInGame

blueprint = Blueprint("cards", __name__)


class _Kind(NamedTuple):
    """A kind of hand to count outside a game."""

    title: Message
    preset: str
    players: tuple[Message, ...]


_KNOCKER, _OPPONENT = Message("Knocker"), Message("Opponent")
_PLAYER = Message("Player %(number)d")
_KINDS = {
    "ten": _Kind(Message("Ten cards"), "standard", (_KNOCKER, _OPPONENT)),
    # Seven cards are dealt to three players or more. Two of their hands are counted.
    "seven": _Kind(Message("Seven cards"), "penalty", (_KNOCKER, _OPPONENT, _OPPONENT)),
    "melds": _Kind(
        Message("Meld scoring"),
        "melds",
        (_PLAYER.with_values(number=1), _PLAYER.with_values(number=2)),
    ),
}


@blueprint.get("/cards")
def alone() -> str:
    form = CountForm()
    chosen = form.kind.data if form.kind.data in _KINDS else "ten"
    way = Game(tuple(map(str, _KINDS[chosen].players)), PRESETS[_KINDS[chosen].preset]).way
    knocker = 1 if form.by.data == 1 else 0
    page = present_count(way, (0, 1), EnteredRound(by=knocker), form)
    return _render(page, form, kinds=_KINDS, chosen_kind=chosen, use=None, back=None, place={})


@blueprint.get(GAME + "/cards")
def in_game(uid: str) -> str:
    form = CountForm()
    round_ = _round_in_game(uid, form)
    form.start_from(round_.entered)
    page = present_count(round_.saved.setup.way, round_.seats, round_.entered, form)
    use = round_.link_with(page.merged) if page.merged else None
    return _render(page, form, kinds={}, use=use, back=round_.back, place=round_.place)


def _round_in_game(uid: str, form: CountForm) -> RoundInGame:
    key = form.key.data if re.fullmatch(KEY_PATTERN, form.key.data or "") else None
    data = json_in("round")
    with database().reading() as connection:
        saved = load_game(connection, g.group.id, uid)
        position = number_in("position", saved.rounds.count + 1)
        if key and data is None:
            found = saved.rounds.position_of(key)
            if found is None:
                message = Message("That round is not in this game. It may have been removed.")
                raise NotFoundError(message)
            data, position = saved.rounds.at(found).data, found
    return RoundInGame(
        saved,
        as_object({} if data is None else data, Message("A round")),
        table=min(number_in("table"), len(saved.sheet_end.seating.tables) - 1),
        position=position,
        after=form.given().get("after", saved.rounds.last_key),
        key=key,
        given_seats=form.given_seats(),
    )


def _render(page: CountPage, form: CountForm, **values: object) -> str:
    template = "cards/live.html" if form.is_live else "cards/page.html"
    return render_template(template, page=page, form=form, deck=deck_by_suit(), **values)
