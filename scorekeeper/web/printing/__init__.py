"""Pages for paper. `print_access` says why none has the group's link in its address."""

from flask import Flask

from . import print_routes, type_fitting


def init_app(app: Flask) -> None:
    app.register_blueprint(print_routes.blueprint)
    app.add_template_filter(type_fitting.unbroken)
