"""The part of a catalogue that scripts use. static/shared/catalogue.js keeps it."""

from functools import cache

from flask import Blueprint, Response, abort, url_for

from scorekeeper.web.common.language import chosen_language
from scorekeeper.web.common.static_files.assets import cached_for_release, folder, release
from scorekeeper.web.common.static_files.catalogues import (
    ENGLISH,
    catalogue_files,
    catalogue_for_script,
)
from scorekeeper.web.common.static_files.joining import with_declarations

blueprint = Blueprint("catalogues", __name__)


def catalogue_address() -> str | None:
    """English needs none, since it is in the script."""
    code = chosen_language()
    return None if code == ENGLISH else url_for("catalogues.show", version=release(), code=code)


@blueprint.get("/static/<version>/words/<code>.json")
def show(version: str, code: str) -> Response:
    if code not in catalogue_files():
        abort(404)
    return cached_for_release(Response(_as_json(code), mimetype="application/json"), version)


@cache
def _as_json(code: str) -> bytes:
    paths = (path for path in folder("static").rglob("*.js") if path.parent.name != "pocket")
    scripts = "".join(path.read_text("utf-8") for path in paths)
    return catalogue_for_script(code, with_declarations(scripts))
