"""What one table scored, as a person types it and as a sheet or a question shows it."""

import re
from typing import NamedTuple

_NAME = r"(\w+)(?: \d+)?"
_IN_WORDS = re.compile(rf"{_NAME} knocks with (\d+), {_NAME} has (\d+)|Points: {_NAME} \+(\d+)")


def who(name):
    """The person behind a name. Bobby is Bob, and a rename adds a number."""
    return name[:3]


class Knock(NamedTuple):
    by: str
    knock: int
    against: str
    deadwood: int

    @property
    def as_points(self):
        return Points(self.by, self.deadwood - self.knock)

    def keys(self, players):
        (name,) = (name for name in players if who(name) == self.by)
        return [f"{name} knocks with {self.knock}", *str(self.deadwood), "Save…"]


class Points(NamedTuple):
    by: str
    amount: int

    def keys(self, players):
        first, second = (str(self.amount) * (who(name) == self.by) for name in players)
        return ["Points", *first, "Next…", *second, "Save…"]


def results_of(round_, players):
    """One for each table."""
    if "tables" in round_:
        return [result for table in round_["tables"] for result in results_of(table, players)]
    if "points" in round_:
        return [Points(who(players[int(seat)]), n) for seat, n in round_["points"].items() if n]
    counts = {who(players[int(seat)]): count for seat, count in round_["deadwood"].items()}
    by = who(players[round_["by"]])
    knock = counts.pop(by)
    return [Knock(by, knock, *other) for other in counts.items()]


def results_in(words):
    plain = words.replace("\u2068", "").replace("\u2069", "")
    return [
        Knock(who(by), int(knock), who(against), int(count)) if by else Points(who(scorer), int(n))
        for by, knock, against, count, scorer, n in _IN_WORDS.findall(plain)
    ]


def details_of(sheet):
    """What a person has typed about a game, besides its rounds."""
    players = sheet["players"]
    opening = sorted((who(players[int(seat)]), n) for seat, n in sheet["opening"].items())
    details = {
        "note": sheet["note"],
        "date": sheet["date"],
        "opening": tuple(total for _who, total in opening),
    }
    return {(name, value) for name, value in details.items() if value}
