"""Importing and exporting."""

from flask import Flask

from . import import_routes


def init_app(app: Flask) -> None:
    app.before_request(import_routes.allow_large_upload)
