"""The app factory. It registers the `blueprint` of every module whose name ends in `_routes`."""

from flask import Flask
from flask_wtf.csrf import CSRFProtect
from werkzeug.utils import find_modules, import_string

from scorekeeper.logs import keep_links_out_of
from scorekeeper.settings import Settings
from scorekeeper.store.database.schema import open_database

from . import languages, transfer
from .club import night_links
from .common import access, assets, error_pages, language, responses, templating
from .play import screen_version

# Their hooks run in this order.
_SHARED = (language, access, assets, error_pages, responses, templating)
_FEATURES = (night_links, languages, screen_version, transfer)


def create_app(settings: Settings | None = None) -> Flask:
    """The WSGI app, on a database that is checked and up to date."""
    settings = settings or Settings.from_environment()
    app = Flask(__name__, static_folder=None, template_folder=assets.folder("templates"))
    app.extensions["settings"] = settings
    app.extensions["database"] = open_database(settings)
    app.config.update(
        SECRET_KEY=settings.signing_key(),
        SESSION_COOKIE_NAME="scorekeeper_session",
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=200_000,
        # A page may stay open overnight.
        WTF_CSRF_TIME_LIMIT=None,
        LISTENING_ON="127.0.0.1",
    )
    keep_links_out_of(app.logger.name, "werkzeug")
    for part in (*_SHARED, *_FEATURES):
        part.init_app(app)
    for module in find_modules(__name__, recursive=True):
        if module.endswith("_routes"):
            app.register_blueprint(import_string(module).blueprint)
    # CSRF comes last, because its check reads the form, and a feature may first raise the size
    # limit.
    CSRFProtect(app)
    return app
