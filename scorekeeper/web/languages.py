"""The language switch, and the part of a catalogue that scripts fetch."""

import re
from functools import cache

from flask import Blueprint, Flask, Response, abort, g, jsonify, redirect, request, url_for
from flask.typing import ResponseReturnValue

from .common.access import GROUP, set_lasting_cookie
from .common.assets import cached_for_release, folder, release, with_declarations
from .common.catalogues import (
    ENGLISH,
    catalogue_files,
    catalogue_for_script,
    language_codes,
    language_names,
)
from .common.language import LANGUAGE_COOKIE, browsers_language, chosen_language
from .common.responses import from_script

blueprint = Blueprint("languages", __name__)


def init_app(app: Flask) -> None:
    app.jinja_env.globals.update(
        catalogue_address=catalogue_address,
        chosen_language=chosen_language,
        language_names=language_names(),
    )
    app.register_blueprint(blueprint)


@blueprint.post("/language")
@blueprint.post(GROUP + "/language")
def choose() -> ResponseReturnValue:
    """Choosing the browser's own language goes back to following the browser."""
    back = request.form.get("back", "")
    if not re.fullmatch(r"(/[\w-]+)+/?", back, re.ASCII):
        back = url_for("group.show" if "group" in g else "start.first_game")
    response = jsonify({}) if from_script() else redirect(back, 303)
    code = request.form.get("language", "")
    if code == browsers_language():
        response.delete_cookie(LANGUAGE_COOKIE)
    elif code in language_codes():
        set_lasting_cookie(response, LANGUAGE_COOKIE, code)
    return response


def catalogue_address() -> str | None:
    """English needs no catalogue, since its words are in the script."""
    code = chosen_language()
    if code == ENGLISH:
        return None
    return url_for("languages.show_catalogue", version=release(), code=code)


@blueprint.get("/static/<version>/words/<code>.json")
def show_catalogue(version: str, code: str) -> Response:
    if code not in catalogue_files():
        abort(404)
    return cached_for_release(Response(_as_json(code), mimetype="application/json"), version)


@cache
def _as_json(code: str) -> bytes:
    paths = set(folder("static").rglob("*.js")) - set(folder("static").glob("pocket/**/*.js"))
    scripts = "".join(path.read_text("utf-8") for path in paths)
    return catalogue_for_script(code, with_declarations(scripts))
