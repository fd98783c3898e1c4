"""Installing to the home screen, where the browser allows it."""

import json
from collections.abc import Callable

from flask import Blueprint, Response, url_for

from scorekeeper.i18n import _
from scorekeeper.web.common.access import GROUP
from scorekeeper.web.common.assets import asset_url, contents

blueprint = Blueprint("install", __name__)


@blueprint.get(GROUP + "/manifest.json")
def manifest() -> Response:
    """The app starts at the group's link, because an iPhone's installed app has no cookies yet."""
    body = app_manifest(url_for("screen.land"), "/", asset_url)
    return Response(body, mimetype="application/manifest+json")


@blueprint.get("/worker.js")
def worker() -> Response:
    """The worker is served at the root, since it controls only addresses below its own."""
    return Response(contents("play/worker.js"), mimetype="text/javascript")


def app_manifest(start_url: str, scope: str, address_of: Callable[[str], str]) -> bytes:
    """`address_of` gives the address of a file in static/."""
    icons = [
        {"src": address_of(f"icons/{n}.png"), "sizes": f"{n}x{n}", "purpose": "any maskable"}
        for n in (192, 512)
    ]
    described = {
        "name": _("Gin Rummy Scorekeeper"),
        "short_name": _("Gin Rummy"),
        "start_url": start_url,
        "scope": scope,
        "display": "standalone",
        "background_color": "#12463a",
        "theme_color": "#12463a",
        "icons": icons,
    }
    return json.dumps(described).encode()
