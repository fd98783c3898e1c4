"""Access by link. Any route with a `secret` part has its group loaded and checked here."""

import base64
import hashlib
import hmac
import re
from typing import Any

from flask import Flask, Response, current_app, g, request
from flask.sessions import SecureCookieSessionInterface
from werkzeug import Response as AnyResponse
from werkzeug.routing import BaseConverter, IntegerConverter, Map

from scorekeeper.codec.batch_json import UID_PATTERN
from scorekeeper.services.games.changing import GameAddress
from scorekeeper.settings import Settings
from scorekeeper.store.database.connection import DAY, Database
from scorekeeper.store.failures import NotFoundError
from scorekeeper.store.games.game_rows import load_game
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.store.groups import NO_SUCH_LINK, SECRET_PATTERN, Group, find_group, secret_in

GROUP = "/g/<secret:secret>"
GAME = GROUP + "/games/<uid:uid>"
MAX_ID = 2**31 - 1
_COOKIE = "scorekeeper_group"
_GAME_COOKIE = "scorekeeper_game"


def database() -> Database:
    found: Database = current_app.extensions["database"]
    return found


def settings() -> Settings:
    found: Settings = current_app.extensions["settings"]
    return found


def read_game(uid: str) -> SavedGame:
    with database().reading() as connection:
        return load_game(connection, g.group.id, uid)


def address_of(uid: str) -> GameAddress:
    return GameAddress(database(), g.group.id, uid)


def remember_game(uid: str) -> None:
    """Set the cookie by which the group's link leads this browser back to the game."""
    g.own_game = uid


def remembered_game() -> str:
    uid = request.cookies.get(_GAME_COOKIE, "")
    return uid if re.fullmatch(UID_PATTERN, uid) else ""


def remembered_group(cookie: str = _COOKIE) -> Group | None:
    """The group that this browser was in last, or that another cookie holds, if its link works."""
    try:
        secret = secret_in(request.cookies.get(cookie, ""))
        with database().connect() as connection:
            return find_group(connection, secret)
    except NotFoundError:
        return None


def signature(key: str, *parts: object) -> str:
    """22 URL-safe characters that only a holder of `key` can work out. The first is a letter."""
    digest = hmac.digest(key.encode(), repr(parts).encode(), hashlib.sha256)
    return "g" + base64.urlsafe_b64encode(digest).decode()[:21]


def watch_token(secret: str, uid: str) -> str:
    """Derived from the group's secret, so replacing that ends every watch link too."""
    return signature(secret, "watch", uid)


def require_token(given: str, right: str) -> None:
    if not hmac.compare_digest(given, right):
        raise NotFoundError(NO_SUCH_LINK)


def init_app(app: Flask) -> None:
    for name, pattern in (("secret", SECRET_PATTERN), ("uid", UID_PATTERN)):
        app.url_map.converters[name] = type(name, (BaseConverter,), {"regex": pattern})
    app.url_map.converters["id"] = _IdConverter
    app.session_interface = _Sessions()
    app.url_value_preprocessor(_load_group)
    app.url_defaults(_add_secret)
    app.after_request(_set_cookies)


class _IdConverter(IntegerConverter):
    regex = "[0-9]{1,10}"

    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map, max=MAX_ID)


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def _load_group(endpoint: str | None, values: dict[str, Any] | None) -> None:
    if values and "secret" in values:
        with database().connect() as connection:
            g.group = find_group(connection, values.pop("secret"))


def _add_secret(endpoint: str, values: dict[str, Any]) -> None:
    if "group" in g and current_app.url_map.is_endpoint_expecting(endpoint, "secret"):
        values.setdefault("secret", g.group.secret)


def _set_cookies(response: Response) -> Response:
    if "group" in g and (
        request.cookies.get(_COOKIE) != g.group.secret or request.endpoint == "screen.land"
    ):
        set_lasting_cookie(response, _COOKIE, g.group.secret)
    if "own_game" in g and g.own_game != remembered_game():
        set_lasting_cookie(response, _GAME_COOKIE, g.own_game)
    return response


def set_lasting_cookie(
    response: AnyResponse, name: str, value: str, seconds: int = 400 * DAY, path: str = "/"
) -> None:
    response.set_cookie(
        name, value, seconds, path=path, httponly=True, samesite="Lax", secure=request.is_secure
    )
