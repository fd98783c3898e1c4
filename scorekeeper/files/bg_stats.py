"""The export of the BG Stats app, which logs plays of many games. Only gin is taken from it."""

import datetime
import re
from dataclasses import replace
from itertools import groupby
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

from .findings import FileError, Reading
from .limits import Limits
from .spreadsheets.grids.cells import whole_number
from .spreadsheets.plan import Options

_GIN = re.compile(r"\bgin[ -]?r[ouae]m|^(?:(?:oklahoma|hollywood|straight) )?gin$", re.IGNORECASE)
_DAMAGED = Message("The BG Stats export is damaged.")
# The app keeps a score as it was typed, which may be a sum such as 25+31-4.
_TERM = re.compile(r"[+-]?[^+-]+")


def is_bg_stats(data: object) -> bool:
    keys = ("plays", "players", "games")
    return isinstance(data, dict) and all(isinstance(data.get(key), list) for key in keys)


def read_bg_stats(data: Json, options: Options, limits: Limits) -> Reading:
    try:
        names = {player["id"]: player["name"] for player in data["players"]}
        kinds = {game["id"]: game for game in data["games"] if _GIN.search(fold(game["name"]))}
        of_gin = [play for play in data["plays"] if play["gameRefId"] in kinds]
        plays = _in_order_of_play([play for play in of_gin if not play.get("ignored")])
    except (LookupError, TypeError, AttributeError):
        raise FileError(_DAMAGED) from None
    if not plays:
        raise FileError(Message("The BG Stats export holds no play of Gin Rummy."))
    limits.check(games=len(plays))
    rules = replace(options.rules or PRESETS["simple"], round_limit=1)
    rules = replace(rules, stake=options.stake or rules.stake)
    records, odd = [], []
    for play in plays:
        try:
            records.append(_record(play, kinds[play["gameRefId"]], names, rules))
        except ScorekeeperError as error:
            odd.append(_left_out(play, error.message))
        except (LookupError, TypeError, AttributeError, ValueError):
            odd.append(_left_out(play, _DAMAGED))
    if odd and not any(records):
        raise FileError(odd[0])
    counts = (
        (len(data["plays"]) - len(of_gin), Message("Plays of other games, left out: %(count)s.")),
        (len(of_gin) - len(plays), Message("Plays marked as ignored, left out: %(count)s.")),
        (
            records.count(None),
            Message("Plays without a result for two to four players, left out: %(count)s."),
        ),
    )
    return Reading(
        [record for record in records if record],
        remarks=odd,
        routine=[message.with_values(count=count) for count, message in counts if count],
        states_rules=False,
    )


def _in_order_of_play(plays: list[Json]) -> list[Json]:
    """BG Stats lists a day's plays in the order in which they were logged, not played."""
    days = groupby(plays, lambda play: _time(play)[:10])
    return [play for _, day in days for play in sorted(day, key=_time)]


def _time(play: Json) -> str:
    return str(play.get("playDate") or "")


def _left_out(play: Json, cause: Message | str) -> Message:
    return Message(
        "The play of %(time)s is left out. %(cause)s", time=_time(play)[:16] or "?", cause=cause
    )


def _record(play: Json, kind: Json, names: dict[Any, str], rules: Rules) -> Record | None:
    """If the play has no scores, or its highest score did not win, the winner gets 1 point."""
    seats = play.get("playerScores") or []
    sides = _sides(seats, has_teams=bool(play.get("usesTeams", kind.get("usesTeams"))))
    scores = _side_scores(sides)
    winners = [index for index, side in enumerate(sides) if any(s.get("winner") for s in side)]
    if not 2 <= len(seats) <= 4 or not (any(scores) or winners):
        return None
    best = min(scores) if kind.get("highestWins") is False else max(scores)
    winners = winners or [index for index, score in enumerate(scores) if score == best]
    players = clean_players(names[seat["playerRefId"]] for side in sides for seat in side)
    note = play.get("comments") or ""
    leaders = [index for index, score in enumerate(scores) if score == max(scores)]
    if not any(scores) or not set(leaders) <= set(winners):
        if any(scores):
            note = f"{'–'.join(map(str, scores))}\n{note}"
        scores = [int(index in winners) for index in range(len(sides))]
    if len(sides) == 4:
        rules = replace(rules, scoring=Scoring.PENALTY)
    # A written 0 is a shutout. Only a side with no score is unknown.
    points = {
        index * len(side): score
        for index, (side, score) in enumerate(zip(sides, scores, strict=True))
        if score or (max(scores) > 1 and any(seat.get("score") not in (None, "") for seat in side))
    }
    game = Game(players, rules, (Points(points),))
    score_game(game)
    date = datetime.date.fromisoformat(_time(play)[:10]) if _time(play) else None
    return Record(game, date=date, note=clean_note(note[:MAX_NOTE_LENGTH]))


def _sides(seats: list[Json], *, has_teams: bool) -> list[list[Json]]:
    """Two teams of two are partners. In any other play, each player is a side."""
    teams: dict[str, list[Json]] = {}
    for seat in seats:
        teams.setdefault(str(seat.get("team")), []).append(seat)
    if has_teams and [len(team) for team in teams.values()] == [2, 2]:
        return list(teams.values())
    return [[seat] for seat in seats]


def _side_scores(sides: list[list[Json]]) -> list[int]:
    """BG Stats repeats a team's score for each partner. Scores that differ are added up."""
    given = [[score for seat in side if (score := _score(seat.get("score")))] for side in sides]
    are_shares = any(len(set(scores)) > 1 for scores in given)
    return [sum(scores if are_shares else scores[:1]) for scores in given]


def _score(typed: object) -> int:
    terms = _TERM.findall(str(typed or "").replace(" ", "")[:500])
    return whole_number(str(sum(whole_number(term) or 0 for term in terms))) or 0
