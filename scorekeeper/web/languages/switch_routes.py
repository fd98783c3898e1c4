"""The switch that overrides the browser's language, in the Settings row."""

import re
from typing import NamedTuple

from flask import Blueprint, g, redirect, request, url_for
from werkzeug import Response

from scorekeeper.web.common.access import GROUP, set_lasting_cookie
from scorekeeper.web.common.language import LANGUAGE_COOKIE, browsers_language, chosen_language
from scorekeeper.web.common.static_files.catalogues import language_codes, own_name

blueprint = Blueprint("languages", __name__)


class LanguageChoice(NamedTuple):
    code: str
    tag: str
    name: str
    chosen: bool


def language_choices() -> list[LanguageChoice]:
    chosen = chosen_language()
    return [
        LanguageChoice(code, code.replace("_", "-"), own_name(code), code == chosen)
        for code in language_codes()
    ]


@blueprint.post("/language")
@blueprint.post(GROUP + "/language")
def choose() -> Response:
    """Choosing the browser's own language goes back to following the browser."""
    back = request.form.get("back", "")
    if not re.fullmatch(r"(/[\w-]+)+/?", back, re.ASCII):
        back = url_for("group.show" if "group" in g else "start.first_game")
    response = redirect(back, 303)
    code = request.form.get("language", "")
    if code == browsers_language():
        response.delete_cookie(LANGUAGE_COOKIE)
    elif code in language_codes():
        set_lasting_cookie(response, LANGUAGE_COOKIE, code)
    return response
