"""What a plain form says about itself, so that a repeat or a stale page can be told."""

import datetime
import hashlib
import json
from typing import NamedTuple

from scorekeeper.store.statistics.result_rows import SMALL_HOURS


class Submission(NamedTuple):
    key: str
    """The same for a form that is sent twice."""
    seen: str
    """The version of the thing that the form showed."""
    now: datetime.datetime
    """By the players' clock."""


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def evening_of(now: datetime.datetime, previous: str) -> datetime.date:
    """Play in the small hours belongs to the evening that it continues, whose date is given."""
    evening = (now - SMALL_HOURS).date()
    return evening if previous == evening.isoformat() else now.date()
