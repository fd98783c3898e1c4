"""Release 1's script posted each result, upcard, seating and Undo as an entry of its own.

Such entries may still wait on phones, so their shape is a stored format.
"""

from dataclasses import replace

from flask import Blueprint, Flask
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from scorekeeper.codec.entry_json import Entry, read_entry
from scorekeeper.codec.round_json import read_upcard, write_upcard
from scorekeeper.codec.shapes import Json, as_flag, as_object
from scorekeeper.i18n import Message
from scorekeeper.services.games.changing import locked_game, make_change, take_back
from scorekeeper.services.games.deciding import Edit, Outcome
from scorekeeper.services.games.entering import KEEP, REPLACE, Choice, ConflictError, place_of
from scorekeeper.store.failures import StoreError
from scorekeeper.store.games.change_log import Kind, change_by_key, write_receipt
from scorekeeper.store.games.stored_game import StoredGame
from scorekeeper.web.common.access import GAME, address_of, remember_game
from scorekeeper.web.common.forms import json_in
from scorekeeper.web.play.game_routes import ask, back_to_game, save_entry, with_place
from scorekeeper.wording.round_words import describe_upcard

blueprint = Blueprint("release_1", __name__, url_prefix=GAME)


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)


@blueprint.post("/entries")
def add_entry(uid: str) -> ResponseReturnValue:
    data = as_object(json_in("entry"), Message("An entry"))
    replaces = data.get("replaces")
    if isinstance(replaces, dict) and replaces.get("spade") is False:
        data["replaces"] = {name: value for name, value in replaces.items() if name != "spade"}
    if not (as_flag(data, "withdrawn") or "upcard" in data or "seating" in data):
        return save_entry(uid, data)
    data = with_place(data)
    try:
        with locked_game(address_of(uid)) as (connection, stored):
            _take(connection, stored, data)
    except ConflictError as conflict:
        return ask(uid, data, conflict)
    remember_game(uid)
    return back_to_game(uid, None)


def _take(connection: Connection, stored: StoredGame, data: Json) -> None:
    entry, is_withdrawn = read_entry(data, stored.sheet_end.seating), as_flag(data, "withdrawn")
    if earlier := change_by_key(connection, stored, entry.key):
        if is_withdrawn and earlier.kind != Kind.RECEIPT and not earlier.taken_back:
            take_back(connection, stored, earlier)
        return
    position = place_of(connection, stored, entry)
    count = stored.rounds.count
    if is_withdrawn:
        # The request that carried this entry may still arrive, and later entries may refer to it.
        write_receipt(connection, stored, entry.key, stored.rounds.key_at(min(position, count)))
    elif position <= count:
        # The round that this entry was for has been played, so there is nothing left to change.
        write_receipt(connection, stored, entry.key)
    elif "upcard" in data:
        _turn_upcard(connection, stored, entry, as_object(data["upcard"], Message("An upcard")))
    else:
        _reseat(connection, stored, entry, as_object(data["seating"], Message("The seating")))


def _turn_upcard(connection: Connection, stored: StoredGame, entry: Entry, data: Json) -> None:
    deal, upcard = stored.setup.deal, read_upcard(data)
    new = stored.codec.write_deal(replace(deal, upcards={**deal.upcards, entry.table: upcard}))
    seen = {f"deal.upcards.{entry.table}": entry.replaces} if entry.table in deal.upcards else {}
    answer = make_change(connection, stored, Edit(entry.key, {"deal": new}, seen))
    if answer.outcome is Outcome.CONFLICT:
        saved = deal.upcards[entry.table]
        message = Message(
            "The upcard was entered as %(saved)s. Yours is %(mine)s.",
            saved=describe_upcard(saved),
            mine=describe_upcard(upcard),
        )
        raise ConflictError(message, KEEP, Choice(REPLACE, {"replaces": write_upcard(saved)}))


def _reseat(connection: Connection, stored: StoredGame, entry: Entry, data: Json) -> None:
    codec, present = stored.codec, stored.sheet_end.seating
    seating = codec.read_seating(codec.write_seating(present) | data)
    new = codec.write_deal(replace(stored.setup.deal, seating=seating))
    seen = {} if seating == present else {"deal.finished": None}
    answer = make_change(connection, stored, Edit(entry.key, {"deal": new}, seen))
    if answer.outcome is Outcome.CONFLICT:
        message = Message("One table has finished, so the players cannot change places now.")
        raise StoreError(message)
