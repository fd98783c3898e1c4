"""The health check, for a container or a host's monitor."""

from flask import Flask, Response

from scorekeeper.store.groups import group_if_any

from .common.access import database


def init_app(app: Flask) -> None:
    app.add_url_rule("/health", view_func=health)


def health() -> Response:
    with database().connect() as connection:
        group_if_any(connection, "")
    return Response("ok", headers=[("Cache-Control", "no-store")], content_type="text/plain")
