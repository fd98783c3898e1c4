"""Log filters. Flask and waitress both name the path of a request that fails, link and all."""

import logging
import re

_LINK = re.compile(r"/(g|w|n|tv)/[^/\s\"']+")
# PostgreSQL quotes the row that it refused, and a group's row holds its secret.
_QUOTED_ROW = re.compile(r"^DETAIL: .*", re.MULTILINE)
_QUIET_SECONDS = 60


def keep_links_out_of(*logger_names: str) -> None:
    for name in logger_names:
        logging.getLogger(name).addFilter(_hide_links)


class RepeatedWarnings(logging.Filter):
    """Drops a warning that repeats the one before it, for a minute at a time."""

    def __init__(self) -> None:
        super().__init__()
        self._last_message: object = None
        self._last_time = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING:
            return True
        if record.msg == self._last_message and record.created < self._last_time + _QUIET_SECONDS:
            return False
        self._last_message, self._last_time = record.msg, record.created
        return True


def _hide_links(record: logging.LogRecord) -> bool:
    """This must not raise: a filter's error reaches the code that logged, and stops waitress."""
    try:
        message = record.getMessage()
    except Exception:
        message = str(record.msg)
    record.msg, record.args = _without_links(message), None
    if record.exc_info:
        try:
            traceback = logging.Formatter().formatException(record.exc_info)
        except Exception:
            # Formatting a traceback opens source files, which fails if the process has too many
            # open.
            traceback = f"No traceback is available for {record.exc_info[1]!r}"
        record.exc_text = _without_links(traceback)
    return True


def _without_links(text: str) -> str:
    return _QUOTED_ROW.sub("DETAIL: …", _LINK.sub(r"/\1/…", text))
