"""The pocket edition: the play screen written out as plain files, for one phone and no server."""

import base64
import hashlib
import json
import re
from pathlib import Path

from flask import Flask

from scorekeeper.errors import ScorekeeperError
from scorekeeper.gin.game import Game
from scorekeeper.gin.sheet import score_game
from scorekeeper.i18n import using_language
from scorekeeper.wording.rule_choices import WAY_CHOICES

from .common import language, templating
from .common.assets import contents, folder
from .common.catalogues import catalogue_files, catalogue_for_script, language_codes, language_names
from .play.install_routes import app_manifest
from .printing.printout_presenter import present_blank
from .setup.rules_presenter import rule_sections

_ASSETS = (
    "frame.js",
    "pocket/pocket.js",
    "pocket/pocket.css",
    "sending/sending.js",
    "icons/cards.svg",
    "icons/icon.svg",
    "icons/192.png",
    "icons/512.png",
)
_BUILD_PREFIX = "build-"
_PAGE = "index.html"
_MARK_IN_PAGE = b"data-storage-by-path"
# Some hosts serve /gin/ as /gin too, where every relative address would miss. No file can be
# fetched before that is mended, and a redirect would loop on hosts that take the slash off.
_ADD_LAST_SLASH = (
    r"if (!/\/(index(\.html)?)?$/.test(location.pathname)) history.replaceState("
    'null, "", `${location.pathname}/${location.search}${location.hash}`);'
)


def write_pocket(target: Path) -> None:
    """Earlier builds in the folder stay, so that a phone which is still fetching one can finish."""
    page = target / _PAGE
    if page.exists() and _MARK_IN_PAGE not in page.read_bytes():
        raise ScorekeeperError(f"{page} belongs to something else. Choose another folder.")
    for name, content in _pocket_files().items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(content)


def _pocket_files() -> dict[str, bytes]:
    """The files by path. The worker comes last, since a new one makes phones fetch the rest."""
    assets = {name: contents(name) for name in _ASSETS}
    script = assets["pocket/pocket.js"].decode()
    for code in catalogue_files():
        assets[f"words/{code}.json"] = catalogue_for_script(code, script)
    # These are HTML, but named .txt: the worker takes an HTML reply for a host's “not found” page.
    assets |= {f"words/{code}.txt": _written_pages(code) for code in language_codes()}
    worker = contents("pocket/worker.js")
    sources = [*assets.values(), worker, _page("").encode()]
    build = _BUILD_PREFIX + hashlib.sha256(b"".join(sources)).hexdigest()[:10]
    files = {f"{build}/{name}": content for name, content in assets.items()}
    for code in language_codes():
        with using_language(language.language_for(code, code)):
            manifest = app_manifest(_PAGE, "./", lambda name: f"{build}/{name}")
        files["manifest.json" if code == "en" else f"manifest-{code}.json"] = manifest
    files[_PAGE] = _page(build).encode()
    listing = json.dumps({"name": build, "files": list(files)}).encode()
    return files | {"worker.js": worker.replace(b'"the build goes here"', listing)}


def _render(template: str, **values: object) -> str:
    app = Flask(__name__, static_folder=None, template_folder=folder("templates"))
    for part in (language, templating):
        part.init_app(app)
    return app.jinja_env.get_template(template).render(values)


def _written_pages(code: str) -> bytes:
    ways = {}
    with using_language(language.language_for(code, code)):
        for name, choice in WAY_CHOICES.items():
            game = Game(("",) * choice.players, choice.rules)
            most = Game(("",) * max(game.way.player_counts), choice.rules)
            ways[name] = rule_sections(game), present_blank(score_game(most))
        return re.sub(r"\s*\n\s*", " ", _render("play/pocket_words.html", ways=ways)).encode()


def _page(build: str) -> str:
    script_hash = base64.b64encode(hashlib.sha256(_ADD_LAST_SLASH.encode()).digest()).decode()
    return _render(
        "play/pocket.html",
        build=build,
        languages=language_names(),
        script=_ADD_LAST_SLASH,
        script_hash=script_hash,
    )
