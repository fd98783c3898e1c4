"""Keeping links out of logs. Flask and waitress both name the path of a request that fails."""

import logging
import re

_LINK = re.compile(r"/(g|w)/[^/\s\"']+")


def _hide_links(record: logging.LogRecord) -> bool:
    record.msg, record.args = _LINK.sub(r"/\1/…", record.getMessage()), None
    if record.exc_info:
        record.exc_text = _LINK.sub(r"/\1/…", logging.Formatter().formatException(record.exc_info))
    return True


def keep_links_out_of(*names: str) -> None:
    for name in names:
        logging.getLogger(name).addFilter(_hide_links)
