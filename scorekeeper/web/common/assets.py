"""Serving scripts and styles, each joined with all that it imports."""

import hashlib
import json
import re
from functools import cache
from pathlib import Path

from flask import Blueprint, Flask, Response, abort, url_for
from rcssmin import cssmin
from rjsmin import jsmin

from scorekeeper.wording.rule_choices import declarations_for_script

from .catalogues import catalogue_files

blueprint = Blueprint("assets", __name__)

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}

_IMPORT = re.compile(r'^(?:import \{[^}]*\} from|@import) "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_DECLARATIONS = '"the declarations go here"'


def init_app(app: Flask) -> None:
    app.jinja_env.globals.update(asset=asset_url, release=release())
    app.register_blueprint(blueprint)


def folder(name: str) -> Path:
    """Inside the package once installed, and at the top level of a checkout."""
    package = Path(__file__).parents[2]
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


def joined(root: Path) -> str:
    """Return a file with all that it imports, each once, in the place of its first import."""
    seen = set()

    def with_imports(path: Path) -> str:
        if path in seen:
            return ""
        seen.add(path)
        source = path.read_text("utf-8")
        return _IMPORT.sub(lambda found: with_imports((path.parent / found[1]).resolve()), source)

    return with_declarations(_EXPORT.sub("", with_imports(root.resolve())))


def with_declarations(source: str) -> str:
    """Puts the settings and presets that Python declares into static/play/gin/settings.js."""
    return source.replace(_DECLARATIONS, json.dumps(declarations_for_script(), ensure_ascii=False))
