"""The export of the BG Stats app, which logs plays of many games. Only gin is taken from it."""

import datetime
import re
from dataclasses import replace
from typing import Any

from scorekeeper.codec.records import Record
from scorekeeper.codec.shapes import Json
from scorekeeper.errors import ScorekeeperError
from scorekeeper.gin.game import Game
from scorekeeper.gin.names import MAX_NOTE_LENGTH, clean_note, clean_players, fold
from scorekeeper.gin.presets import PRESETS
from scorekeeper.gin.rounds import Points
from scorekeeper.gin.rules import Rules, Scoring
from scorekeeper.gin.sheet import score_game
from scorekeeper.i18n import Message

from .findings import FileError, Options, Reading
from .limits import Limits
from .spreadsheets.grids.cells import whole_number

_GIN = re.compile(r"\bgin[ -]?r[ouae]m|^(?:(?:oklahoma|hollywood|straight) )?gin$", re.IGNORECASE)
# The app keeps a score as it was typed, which may be a sum such as 25+31-4.
_TERM = re.compile(r"[+-]?[^+-]+")


def is_bg_stats(data: object) -> bool:
    keys = ("plays", "players", "games")
    return isinstance(data, dict) and all(isinstance(data.get(key), list) for key in keys)


def read_bg_stats(data: Json, options: Options, limits: Limits) -> Reading:
    try:
        names = {player["id"]: player["name"] for player in data["players"]}
        gin_ids = {game["id"] for game in data["games"] if _GIN.search(fold(game["name"]))}
        plays = [play for play in data["plays"] if play["gameRefId"] in gin_ids]
    except (LookupError, TypeError, AttributeError):
        raise FileError(Message("The BG Stats export is damaged.")) from None
    if not plays:
        raise FileError(Message("The BG Stats export holds no play of Gin Rummy."))
    limits.check_games(len(plays))
    rules = replace(options.rules or PRESETS["simple"], round_limit=1)
    rules = replace(rules, stake=options.stake or rules.stake)
    found = [_read_play(number, play, names, rules) for number, play in enumerate(plays, 1)]
    records = [record for record in found if record]
    remarks = []
    if others := len(data["plays"]) - len(plays):
        remarks.append(Message("Plays of other games, left out: %(count)s.", count=others))
    if unused := len(plays) - len(records):
        remarks.append(
            Message(
                "Plays without a result for two to four players, left out: %(count)s.", count=unused
            )
        )
    return Reading(records, remarks=remarks, states_rules=False)


def _read_play(number: int, play: Json, names: dict[Any, str], rules: Rules) -> Record | None:
    try:
        return _record(play, names, rules)
    except ScorekeeperError as error:
        cause = error.message
    except (LookupError, TypeError, AttributeError, ValueError):
        cause = Message("The BG Stats export is damaged.")
    raise FileError(Message("Game %(number)d: %(cause)s", number=number, cause=cause))


def _record(play: Json, names: dict[Any, str], rules: Rules) -> Record | None:
    """A play without scores is a win, which counts 1."""
    seats = play.get("playerScores") or []
    scores = [_score(seat.get("score")) for seat in seats]
    if not any(scores):
        scores = [1 if seat.get("winner") else 0 for seat in seats]
    if not 2 <= len(seats) <= 4 or not any(scores):
        return None
    players = clean_players(names[seat["playerRefId"]] for seat in seats)
    if len(players) == 4:
        rules = replace(rules, scoring=Scoring.PENALTY)
    points = {seat: score for seat, score in enumerate(scores) if score}
    game = Game(players, rules, (Points(points),))
    score_game(game)
    date = datetime.date.fromisoformat(play["playDate"][:10]) if play.get("playDate") else None
    note = clean_note((play.get("comments") or "")[:MAX_NOTE_LENGTH])
    return Record(game, date=date, note=note)


def _score(typed: object) -> int:
    terms = _TERM.findall(str(typed or "").replace(" ", "")[:500])
    return whole_number(str(sum(whole_number(term) or 0 for term in terms))) or 0
