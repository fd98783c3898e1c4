"""What a plain form says about itself, so that a repeat or a stale page can be told."""

import datetime
import hashlib
import json
from typing import NamedTuple


class Submission(NamedTuple):
    key: str
    """The same for a form that is sent twice."""
    seen: str
    """The version of the thing that the form showed."""
    now: datetime.datetime
    """By the players' clock."""


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
