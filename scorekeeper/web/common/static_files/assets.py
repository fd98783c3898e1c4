"""Static files, under an address that changes with each release, so that phones can keep them."""

import hashlib
from functools import cache
from pathlib import Path

from flask import Blueprint, Flask, Response, abort, url_for
from rcssmin import cssmin
from rjsmin import jsmin

from scorekeeper.wording.rule_choices import declarations_for_script

from .catalogues import catalogue_files
from .joining import joined

blueprint = Blueprint("assets", __name__)

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


def init_app(app: Flask) -> None:
    app.jinja_env.globals.update(asset=asset_url, release=release())
    app.register_blueprint(blueprint)


def folder(name: str) -> Path:
    """Inside the package once installed, and at the top level of a checkout."""
    package = Path(__file__).parents[3]
    return package / name if (package / name).is_dir() else package.parent / name


@cache
def release() -> str:
    """A hash of all that a browser runs. Open pages reload when it changes."""
    digest = hashlib.sha256(str(declarations_for_script()).encode())
    templates = folder("templates").rglob("*.html")
    for path in sorted([*_files().values(), *templates, *catalogue_files().values()]):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def asset_url(name: str) -> str:
    return url_for("assets.static", version=release(), name=name)


@cache
def contents(name: str) -> bytes:
    path = _files()[name]
    if path.suffix == ".js":
        return str(jsmin(joined(path))).encode()
    if path.suffix == ".css":
        return str(cssmin(joined(path))).encode()
    return path.read_bytes()


@blueprint.get("/static/<version>/<path:name>")
def static(version: str, name: str) -> Response:
    if name not in _files():
        abort(404)
    return cached_for_release(Response(contents(name), mimetype=_TYPES[Path(name).suffix]), version)


def cached_for_release(response: Response, version: str) -> Response:
    current = version == release()
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if current else "no-store"
    return response


@cache
def _files() -> dict[str, Path]:
    root = folder("static")
    return {p.relative_to(root).as_posix(): p for p in root.rglob("*") if p.suffix in _TYPES}
