"""Bringing the form back to a browser so that Back never asks to send it again.

A page that answers a post can only be revisited by posting again. So a browser is redirected, with
what it sent in the address, and gets the same page from a GET.
"""

from collections.abc import Mapping
from urllib.parse import urlencode

from flask import redirect, request
from werkzeug import Response

from scorekeeper.gin.game import Game

from .draft import Draft, draft_of, holds_draft, read_draft

# Proxies refuse an address or a header that is much longer.
_MAX_ADDRESS = 3000


def requested_draft(start: Game, *, under_way: bool) -> Draft:
    if request.method == "POST":
        return read_draft(request.form.to_dict(), start, under_way=under_way)
    if holds_draft(request.args):
        return read_draft(request.args.to_dict(), start, under_way=under_way)
    return draft_of(start, under_way=under_way)


def sent_fields() -> dict[str, str]:
    """Return the fields that were sent, without those that each showing of a form makes afresh."""
    sent = request.form if request.method == "POST" else request.args
    return {name: text for name, text in sent.items() if name not in ("csrf_token", "key", "now")}


def redirect_to_same_page(address: str, more: Mapping[str, str] | None = None) -> Response | None:
    """Return a redirect for a browser's post, or None for a client that sends no Origin header."""
    if request.method != "POST" or not request.origin:
        return None
    query = urlencode({**sent_fields(), **(more or {})})
    return redirect(f"{address}?{query}", 303) if len(query) <= _MAX_ADDRESS else None
