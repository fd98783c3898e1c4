"""Links for other phones, as text and as QR codes."""

from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from flask import Blueprint, current_app, g, render_template, request, url_for
from markupsafe import Markup

from scorekeeper import network
from scorekeeper.web.common.access import GAME, GROUP, read_game, settings, watch_token

blueprint = Blueprint("share", __name__)


class SharedLink(NamedTuple):
    origin: str
    path: str
    """The link for this browser, which may know the server by another name than phones do."""

    @property
    def address(self) -> str:
        return self.origin + self.path

    @property
    def code(self) -> Markup:
        code = segno.make_qr(self.address)
        return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))

    @property
    def is_reachable(self) -> bool:
        return not network.is_loopback(urlsplit(self.address).hostname or "")


@blueprint.get(GROUP + "/share")
@blueprint.get(GAME + "/share")
def show(uid: str | None = None) -> str:
    watch = None
    if uid:
        token = watch_token(g.group.secret, read_game(uid).uid)
        watch = shared_link(url_for("watch.show", token=token, uid=uid))
    join = shared_link(url_for("screen.land", game=uid))
    return render_template("group/share.html", join=join, watch=watch)


@blueprint.get(GROUP + "/keep")
def keep() -> str:
    return render_template("group/keep.html", join=shared_link(url_for("screen.land")))


def shared_link(path: str) -> SharedLink:
    return SharedLink(_origin_for_phones(), path)


def _origin_for_phones() -> str:
    """Return the origin in use, unless that is localhost, which on a phone would mean the phone."""
    if settings().public_url:
        return settings().public_url
    used = urlsplit(request.host_url)
    listening_on = current_app.config["LISTENING_ON"]
    if network.is_loopback(used.hostname or "") and not network.is_loopback(listening_on):
        return network.origin(listening_on, used.port or 80)
    return request.host_url.rstrip("/")
