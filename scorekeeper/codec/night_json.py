"""A club night in a game file. Its games are among the file's games, and it names them by id."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.gin.game import Game
from scorekeeper.gin.names import clean_name, clean_players
from scorekeeper.gin.nights.pairing import MAX_PLAYERS, MAX_SITTINGS, Pairing
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.refusals import GinError, quoted
from scorekeeper.gin.rules import Rules
from scorekeeper.gin.sheet import score_game
from scorekeeper.i18n import Message

from .game_json import read_date
from .shapes import Json, as_flag, as_list, as_object, as_text, without_empty

# This is far more than a night has at once, because people come and go.
_MAX_LISTED = 4 * MAX_PLAYERS
_MAX_ID_LENGTH = 100


class TableRecord(NamedTuple):
    number: int
    game: str
    players: tuple[str, ...]


class SittingRecord(NamedTuple):
    tables: list[TableRecord]
    bye: str | None
    walkovers: tuple[str, ...] = ()


class NightRecord(NamedTuple):
    id: str
    date: datetime.date
    pairing: Pairing
    rules: Rules
    is_closed: bool
    players: tuple[str, ...]
    left: tuple[str, ...]
    sittings: list[SittingRecord]


class Club(NamedTuple):
    """A group's name and its nights. Most groups have neither."""

    name: str = ""
    nights: Sequence[NightRecord] = ()

    @property
    def player_names(self) -> set[str]:
        byes = {sitting.bye for night in self.nights for sitting in night.sittings if sitting.bye}
        return byes.union(*(night.players for night in self.nights))


def write_club(club: Club) -> Json:
    return without_empty({"group_name": club.name, "nights": list(map(_write_night, club.nights))})


def read_club(file: Json) -> Club:
    name = as_text(file.get("group_name") or "", "“group_name”")
    return Club(clean_name(name) if name.strip() else "", _read_nights(file.get("nights") or []))


def _write_night(night: NightRecord) -> Json:
    return {
        "id": night.id,
        "date": night.date.isoformat(),
        "pairing": night.pairing.value,
        "rules": night.rules.settings(),
        "closed": night.is_closed,
        "players": night.players,
        "left": night.left,
        "sittings": [
            {"tables": [table._asdict() for table in sitting.tables], "bye": sitting.bye}
            | ({"walkovers": sitting.walkovers} if sitting.walkovers else {})
            for sitting in night.sittings
        ],
    }


def _read_nights(data: object) -> list[NightRecord]:
    nights = []
    for number, night in enumerate(as_list(data, "“nights”"), 1):
        try:
            nights.append(_read_night(as_object(night, Message("A club night"))))
        except GinError as error:
            message = Message(
                "Club night %(number)d: %(cause)s", number=number, cause=error.message
            )
            raise GinError(message) from None
    return nights


def _read_night(data: Json) -> NightRecord:
    date, pairing = read_date(data.get("date")), data.get("pairing")
    if date is None:
        raise _unusable("date", data)
    if pairing not in list(Pairing):
        raise _unusable("pairing", data)
    rules = make_rules(as_object(data.get("rules"), "“rules”"))
    score_game(Game(("", ""), rules))
    sittings = as_list(data.get("sittings"), "“sittings”")
    if rules.is_running_tally:
        raise _unusable("rules", data)
    if not 1 <= len(sittings) <= MAX_SITTINGS:
        raise _unusable("sittings", data)
    return NightRecord(
        _read_id("id", data),
        date,
        Pairing(pairing),
        rules,
        as_flag(data, "closed"),
        _read_names("players", data),
        _read_names("left", data),
        [_read_sitting(as_object(sitting, Message("A sitting"))) for sitting in sittings],
    )


def _read_sitting(data: Json) -> SittingRecord:
    tables = as_list(data.get("tables"), "“tables”")
    if len(tables) > _MAX_LISTED:
        raise _unusable("tables", data)
    bye = None if data.get("bye") is None else clean_name(as_text(data["bye"], "“bye”"))
    read = [_read_table(as_object(one, Message("A table"))) for one in tables]
    return SittingRecord(read, bye, _read_names("walkovers", data))


def _read_table(data: Json) -> TableRecord:
    number, players = data.get("number"), _read_names("players", data)
    if type(number) is not int or not 1 <= number <= _MAX_LISTED:
        raise _unusable("number", data)
    if len(players) != 2:
        raise _unusable("players", data)
    return TableRecord(number, _read_id("game", data), players)


def _read_names(key: str, data: Json) -> tuple[str, ...]:
    names = as_list(data.get(key, []), f"“{key}”")
    if len(names) > _MAX_LISTED:
        raise _unusable(key, data)
    return clean_players(as_text(name, Message("A name")) for name in names)


def _read_id(key: str, data: Json) -> str:
    text = as_text(data.get(key), f"“{key}”")
    if not text.isprintable() or not 0 < len(text) <= _MAX_ID_LENGTH:
        raise _unusable(key, data)
    return text


def _unusable(key: str, data: Json) -> GinError:
    return GinError(Message("“%(key)s” cannot be %(given)s.", key=key, given=quoted(data.get(key))))
