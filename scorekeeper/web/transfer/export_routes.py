"""Downloading a game or a whole group."""

import os
from typing import IO

from flask import Blueprint, Response, g
from werkzeug.wsgi import FileWrapper

from scorekeeper.services.transfer import exporting
from scorekeeper.services.transfer.exporting import FileKind
from scorekeeper.web.common.access import GAME, GROUP, address_of, database, read_game

blueprint = Blueprint("exports", __name__)

_FILE = "/export.<any(json, csv, xlsx):kind>"
_CHUNK_SIZE = 256 * 1024
_TYPES = {
    "json": "application/json",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@blueprint.get(GAME + _FILE)
def export_game(uid: str, kind: FileKind) -> Response:
    name = f"gin-rummy-game-{read_game(uid).facts['date'] or uid}"
    return _download(exporting.export_game(address_of(uid), kind), name, kind)


@blueprint.get(GROUP + _FILE)
def export_group(kind: FileKind) -> Response:
    file = exporting.export_group(database(), g.group.id, kind)
    return _download(file, "gin-rummy-games", kind)


def _download(file: IO[bytes], name: str, kind: FileKind) -> Response:
    # With send_file, Flask-Compress would read the whole file into memory.
    response = Response(FileWrapper(file, _CHUNK_SIZE), mimetype=_TYPES[kind])
    response.content_length = file.seek(0, os.SEEK_END)
    file.seek(0)
    response.headers["Content-Disposition"] = f'attachment; filename="{name}.{kind}"'
    return response
