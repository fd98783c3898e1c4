"""Scoring a game: the play screen, its plain forms and the watch page."""

from flask import Flask

from . import game_routes, install_routes, poll_routes, screen_routes, watch_routes
from .screen_version import turn_away_outdated_screen


def init_app(app: Flask) -> None:
    app.before_request(turn_away_outdated_screen)
    app.register_blueprint(game_routes.blueprint)
    app.register_blueprint(install_routes.blueprint)
    app.register_blueprint(poll_routes.blueprint)
    app.register_blueprint(screen_routes.blueprint)
    app.register_blueprint(watch_routes.blueprint)
