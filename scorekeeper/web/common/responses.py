"""What every response gets: protective headers and compression."""

from flask import Flask, Response, request
from flask_compress import Compress

CONTENT_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'; img-src 'self' data:"
)
_HEADERS = {
    "Content-Security-Policy": CONTENT_POLICY,
    # On HTTPS, Flask-WTF refuses a post that has no Referer at all.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow",
    # Unlike no-store, this lets Back show a page when there is no signal.
    "Cache-Control": "private, no-cache",
}


def init_app(app: Flask) -> None:
    app.config.update(COMPRESS_ALGORITHM=["br", "gzip"], COMPRESS_STREAMS=False)
    Compress(app)
    app.after_request(_add_headers)


def from_script() -> bool:
    """Whether the page's script is asking, and so wants JSON."""
    return request.headers.get("Accept") == "application/json"


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
