"""Every failure as a clear message: a page for a form, and JSON for the script."""

from flask import Flask, current_app, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, generate_csrf
from werkzeug.exceptions import HTTPException

from scorekeeper.errors import ScorekeeperError
from scorekeeper.files.limits import MAX_UPLOAD_MB
from scorekeeper.i18n import Message, _
from scorekeeper.store.failures import DiskError, NotFoundError, UnavailableError

from .responses import from_script

_HTTP_MESSAGES = {
    404: Message(
        "There is no page at this address. If it is a group's link, check that it is whole."
    ),
    405: Message("This address cannot be opened that way."),
    413: Message(
        "That is too large. An import takes up to %(size)d MB here.",
        size=MAX_UPLOAD_MB,
    ),
}


def init_app(app: Flask) -> None:
    app.register_error_handler(CSRFError, _stale_token)
    app.register_error_handler(UnavailableError, _unavailable)
    app.register_error_handler(ScorekeeperError, _refused)
    app.register_error_handler(HTTPException, _http_error)


def _stale_token(error: CSRFError) -> ResponseReturnValue:
    message = _(
        "The page was out of date, so nothing was saved yet. "
        "If this comes back, allow cookies for this site."
    )
    if from_script():
        return jsonify(message=message, token=generate_csrf()), 400
    return _try_again(message, 400)


def _unavailable(error: UnavailableError) -> ResponseReturnValue:
    current_app.logger.warning("%s %s", error, getattr(error.__cause__, "orig", ""))
    # A disk error, or one in plain text, is worded for the host, so players get another message.
    if isinstance(error, DiskError):
        return _try_again(_("The disk that keeps your scores is full, or takes no writing."), 503)
    is_for_players = isinstance(error.message, Message)
    return _try_again(str(error) if is_for_players else _("Something went wrong in the app."), 503)


def _refused(error: ScorekeeperError) -> ResponseReturnValue:
    if isinstance(error, NotFoundError):
        return _message(_("Not found"), str(error), 404)
    return _message(_("Not done"), str(error), 422)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    code = error.code or 500
    if code >= 500:
        return _try_again(_("Something went wrong in the app."), code)
    title = _("Not found") if code == 404 else _("Not done")
    return _message(title, str(_HTTP_MESSAGES.get(code) or error.description), code)


def _try_again(message: str, status: int) -> ResponseReturnValue:
    """Hand a form's fields back, ready to be sent again."""
    if from_script() or request.method != "POST":
        return _message(_("Try again in a moment"), message, status)
    had_file = any(file.filename for file in request.files.values())
    return render_template("errors/again.html", message=message, had_file=had_file), status


def _message(title: str, message: str, status: int) -> ResponseReturnValue:
    if from_script():
        return jsonify(message=message), status
    return render_template("errors/message.html", title=title, message=message), status
