"""The card for the card box, whose link should outlast a change of the computer's address."""

import secrets
from typing import NamedTuple
from urllib.parse import urlsplit

from flask import current_app, request, url_for

from scorekeeper import network
from scorekeeper.web.common.access import settings, signature


class NameToTry(NamedTuple):
    """The phone asks `address`, and trusts the name only if the reply is `proof`."""

    origin: str
    address: str
    proof: str


def proof_of(challenge: str) -> str:
    """Return an answer that only this server can give. Another computer may go by the same name."""
    return signature(current_app.config["SECRET_KEY"], "same server", challenge)


def name_to_try() -> NameToTry | None:
    """Return None on a public host, and on the computer itself, which proves nothing for phones."""
    used, name = urlsplit(request.host_url), network.local_name()
    if not name or settings().public_url or request.is_secure:
        return None
    if used.hostname == name or network.is_loopback(used.hostname or ""):
        return None
    origin, challenge = network.origin(name, used.port or 80), secrets.token_hex(12)
    address = origin + url_for("printing.same_server", challenge=challenge)
    return NameToTry(origin, address, proof_of(challenge))
