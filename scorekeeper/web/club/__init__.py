"""Club nights: the organiser's pages, the players' link, the board and the printouts."""

from flask import Flask

from . import (
    board_routes,
    guest_routes,
    keypad_routes,
    night_links,
    night_list_routes,
    night_print_routes,
    organiser_routes,
    seating_routes,
)

_ROUTES = (
    board_routes,
    guest_routes,
    keypad_routes,
    night_list_routes,
    night_print_routes,
    organiser_routes,
    seating_routes,
)


def init_app(app: Flask) -> None:
    night_links.init_app(app)
    for routes in _ROUTES:
        app.register_blueprint(routes.blueprint)
