"""Keeping links out of logs. Flask and waitress both name the path of a request that fails."""

import logging
import re

_LINK = re.compile(r"/(g|w)/[^/\s\"']+")
# PostgreSQL quotes the row that it refused, and a group's row holds its secret.
_QUOTED_ROW = re.compile(r"^DETAIL: .*", re.MULTILINE)


def _hidden(text: str) -> str:
    return _QUOTED_ROW.sub("DETAIL: …", _LINK.sub(r"/\1/…", text))


def _hide_links(record: logging.LogRecord) -> bool:
    record.msg, record.args = _hidden(record.getMessage()), None
    if record.exc_info:
        record.exc_text = _hidden(logging.Formatter().formatException(record.exc_info))
    return True


def keep_links_out_of(*names: str) -> None:
    for name in names:
        logging.getLogger(name).addFilter(_hide_links)
