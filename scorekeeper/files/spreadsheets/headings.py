"""What a column's heading says about its cells."""

import re
from enum import Enum, auto
from typing import NamedTuple

from scorekeeper.gin.names import fold


class Role(Enum):
    DATE = auto()
    GAME = auto()
    ROUND = auto()
    NAME = auto()
    OUTCOME = auto()
    POINTS = auto()
    TOTAL = auto()
    DEADWOOD = auto()
    NOTE = auto()
    OTHER = auto()
    """Known not to be a player."""
    UNKNOWN = auto()
    """A player, if it holds numbers."""


class Meaning(NamedTuple):
    """`owner` is whose name or number it is: a part in the round, a seat's digit, or a player."""

    role: Role
    owner: str = ""


WINNER, LOSER, KNOCKER, OPPONENT = PARTS = ("winner", "loser", "knocker", "opponent")

_WORDS = {
    Meaning(Role.DATE): "date, day, when, played, played on, date played, game date, date time, "
    "timestamp, datum, fecha, data",
    Meaning(Role.GAME): "game, match, game id, spiel, partie, partida",
    Meaning(Role.ROUND): "round, hand, deal, rd, rnd, runde, manche, ronda, ronde, mano",
    Meaning(Role.NAME): "player, name, spieler, joueur, jugador",
    Meaning(Role.NAME, WINNER): "winner, winning, won, won by, who won, scorer, scored by, "
    "round winner, hand winner, game winner, gewinner, sieger, gagnant, ganador",
    Meaning(Role.NAME, LOSER): "loser, losing, lost, lost by, who lost, verlierer, perdant",
    Meaning(Role.NAME, KNOCKER): "knocker, knocked, knocked by, who knocked, went out, "
    "who went out, went out by, out, who, by",
    Meaning(Role.NAME, OPPONENT): "opponent, opp, against, defender, other, vs, versus",
    Meaning(Role.OUTCOME): "outcome, result, how, type, ending",
    Meaning(Role.POINTS): "points, pts, score, scores, points scored, points won, round score, "
    "hand score, round points, hand points, final score, punkte, puntos",
    Meaning(Role.TOTAL): "total, totals, running total, running, cumulative, total points, "
    "total score, sum, gesamt, summe",
    Meaning(Role.DEADWOOD): "deadwood, dead wood, dw, count",
    Meaning(Role.NOTE): "note, notes, comment, comments, remark, remarks, memo, notiz, notizen, "
    "bemerkung, kommentar, notas",
    Meaning(Role.OTHER): ", no, nr, id, index, row, place, location, venue, where, table, dealer, "
    "dealt, dealt by, who dealt, time, duration, minutes, mins, year, month, week, weekday, "
    "season, session, stake, stakes, bet, money, paid, owed, owes, balance, diff, difference, "
    "margin, lead, leader, spread, net, bonus, box, boxes, gin, gins, big gin, knock, knocks, "
    "undercut, undercuts, upcard, limit, knock limit, knock card, target, rounds, hands, games, "
    "wins, losses, average, rank, rating, weather, temperature, temp, ort, geber",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split(", ")}
_MEASURES = "|".join(
    sorted(
        (w for w, m in _MEANINGS.items() if m.role in (Role.POINTS, Role.TOTAL, Role.DEADWOOD)),
        key=len,
        reverse=True,
    )
)
_OWNED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<owner>.+?)(?:['’]s)?[ _:(-]+(?P<measure>{_MEASURES})\)?",
        rf"(?P<measure>{_MEASURES})(?:[ _:(-]+(?:of |for )?|(?=\d))(?P<owner>.+?)\)?",
    )
]
# A heading of several words with one of these in it is no name: "Ann wins", "Hands played".
_NO_NAMES = {
    *("game", "games", "hands", "round", "rounds", "wins", "won", "losses", "lost"),
    *("gins", "knocks", "undercuts", "boxes", "bonus", "difference", "diff", "margin", "lead"),
    *("average", "avg", "streak", "played", "dealt", "dealer", "owes", "paid", "stake", "minutes"),
    *("length", "time", "number", "of"),
}
_SEAT = re.compile(r"(?:(?:player|name|p) ?)?([1-4])(?: name)?")
_LONGEST = 80


def meaning_of(heading: str) -> Meaning:
    heading = " ".join(heading[:_LONGEST].split())
    if known := _known(heading):
        return known
    for pattern in _OWNED:
        if (match := pattern.fullmatch(heading)) and (measure := _known(match["measure"])):
            owner = _known(match["owner"])
            if owner is None:
                return Meaning(measure.role, match["owner"])
            is_player = owner.role is Role.NAME
            return Meaning(measure.role, owner.owner) if is_player else Meaning(Role.OTHER)
    words = plain_words(heading).split()
    return Meaning(Role.OTHER if len(words) > 1 and _NO_NAMES & set(words) else Role.UNKNOWN)


def plain_words(text: str) -> str:
    """Without letter case or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", fold(text[:_LONGEST])))


def _known(heading: str) -> Meaning | None:
    words = plain_words(heading)
    if seat := _SEAT.fullmatch(words):
        return Meaning(Role.NAME, seat[1])
    for shorter in (words, re.sub(r" (no|nr|number|name)$", "", words)):
        if shorter in _MEANINGS:
            return _MEANINGS[shorter]
    # A bracket may hold a hint, as in "Date (d/m/y)", but also whose points they are.
    hinted = _MEANINGS.get(plain_words(heading.partition("(")[0]))
    return hinted if hinted and hinted.role in (Role.DATE, Role.NOTE) else None
