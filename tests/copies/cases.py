"""What the worked cases share."""

import json

ANN_AND_BOB = ["Ann", "Bob"]
UID = "0123456789abcdef"
TWO_VERSIONS = "This game has two versions"
STAYS_DELETED = "This game was deleted here, and stays deleted"


def share(a, b, *amounts, way="tally"):
    """A game that both have. Returns its uid on each, and its rounds' keys."""
    uid = a.start(ANN_AND_BOB, way)
    keys = [a.score(uid, 0, amount) for amount in amounts]
    b.take(a.copy())
    return uid, b.games()[-1]["uid"], keys


def unstamped(*amounts, name="Ann", **more):
    rounds = [{"outcome": "points", "points": {name: amount}} for amount in amounts]
    return {"players": [name, "Bob"], "date": "2026-03-14", "rounds": rounds, **more}


def file_of(*games):
    return json.dumps({"games": games})
