"""A night's two links. Any route with a `night_token` part has its link checked here.

Both are derived from the group's secret, so replacing that ends them too. Neither sets `g.group`,
without which no page can name the group's link.
"""

import hmac
import re
from typing import Any

from flask import Flask, current_app, g, request, url_for

from scorekeeper.i18n import Message
from scorekeeper.services.nights.running import NightAddress
from scorekeeper.store.club.night_reading import NightKey, night_key
from scorekeeper.store.club.saved_night import SavedNight
from scorekeeper.store.failures import NotFoundError
from scorekeeper.web.common.access import GROUP, MAX_ID, database, signature
from scorekeeper.web.common.forms import whole_number

NIGHT = GROUP + "/nights/<id:night_id>"
GUEST = "/n/<secret:night_token>/<id:night_id>"
BOARD = "/tv/<secret:board_token>/<id:night_id>"
PLAYER_COOKIE = "scorekeeper_night_player"
_READ_ONLY = ("night_guest.home", "night_guest.standings", "night_guest.choose_name")
_TV_DIGITS = 10
_NO_SUCH_LINK = Message("This link opens no club night. Ask the organiser for the QR code.")


class NightClosedError(NotFoundError):
    pass


def init_app(app: Flask) -> None:
    app.url_value_preprocessor(_check_guest_link)
    app.before_request(_refuse_if_closed)
    app.url_defaults(_add_guest_link)


def night_address(night_id: int) -> NightAddress:
    return NightAddress(database(), g.group.id, night_id)


def guest_path(group_secret: str, night: SavedNight) -> str:
    token = _token(group_secret, "night", night)
    return url_for("night_guest.home", night_token=token, night_id=night.id)


def board_path(group_secret: str, night: SavedNight | NightKey) -> str:
    token = _token(group_secret, "board", night)
    return url_for("night_board.show", board_token=token, night_id=night.id)


def tv_code(group_secret: str, night: SavedNight | NightKey) -> str:
    """The code has only digits, for a TV's remote control. It ends in the night's id."""
    signed = int.from_bytes(_token(group_secret, "tv", night).encode(), "big")
    return f"{signed % 10**_TV_DIGITS:0{_TV_DIGITS}}{night.id}"


def key_for_tv_code(typed: str) -> NightKey | None:
    """The code is far shorter than a link, so it works only while its night is open."""
    code = re.sub("[^0-9]", "", typed)
    night_id = whole_number(code[_TV_DIGITS:]) or 0
    with database().connect() as connection:
        key = night_key(connection, night_id) if night_id <= MAX_ID else None
    if key is None or key.closed_at is not None:
        return None
    return key if hmac.compare_digest(code, tv_code(key.group_secret, key)) else None


def checked_key(token: str, purpose: str, night_id: int) -> NightKey:
    with database().connect() as connection:
        key = night_key(connection, night_id)
    if key is None or not hmac.compare_digest(token, _token(key.group_secret, purpose, key)):
        raise NotFoundError(_NO_SUCH_LINK)
    return key


def tapped_player() -> int:
    """The player whose name was tapped on this phone, or 0. Anyone can tap any name."""
    typed = request.cookies.get(PLAYER_COOKIE, "")
    player_id = whole_number(typed) or 0
    return player_id if 0 < player_id <= MAX_ID else 0


def _token(group_secret: str, purpose: str, night: SavedNight | NightKey) -> str:
    # The id alone could name another night after a restore from a backup.
    return signature(group_secret, purpose, night.id, night.file_id)


def _check_guest_link(endpoint: str | None, values: dict[str, Any] | None) -> None:
    if values and "night_token" in values:
        g.night = checked_key(values.pop("night_token"), "night", values.pop("night_id"))


def _refuse_if_closed() -> None:
    if "night" in g and g.night.closed_at is not None and request.endpoint not in _READ_ONLY:
        raise NightClosedError(Message("This night is closed, so it takes no more scores."))


def _add_guest_link(endpoint: str, values: dict[str, Any]) -> None:
    if "night" in g and current_app.url_map.is_endpoint_expecting(endpoint, "night_token"):
        values.setdefault("night_token", _token(g.night.group_secret, "night", g.night))
        values.setdefault("night_id", g.night.id)
