"""What the play screen sends: the changes that wait on a phone for one game, in order.

Changes can wait through an upgrade, so this shape is a stored format. It may only gain keys.
"""

import datetime
import re
from typing import NamedTuple

from scorekeeper.gin.evenings import EVENING_ENDS, believed, evening_of
from scorekeeper.gin.game import Game
from scorekeeper.gin.hands.counted_table import without_false_cards
from scorekeeper.gin.names import clean_note
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.refusals import GinError
from scorekeeper.gin.rules import MAX_ROUNDS
from scorekeeper.gin.sheet import score_game
from scorekeeper.i18n import Message

from .game_json import read_date, read_players
from .round_json import RoundJson
from .shapes import KEY_PATTERN, Json, as_flag, as_list, as_object, as_text
from .stamps_json import is_stamp

UID_PATTERN = "[0-9a-f]{16}"
CHANGE_KEY_PATTERN = "[0-9a-z:]{1,40}"
MAX_CHANGES = 100
_DAMAGED = Message("A change arrived damaged. Reload the page.")


class Start(NamedTuple):
    """A game that was started on the phone."""

    game: Game
    date: datetime.date
    follows: str
    """The uid of the game that its players came from, as for a rematch."""
    ended_after: int | None
    """How many rounds that game had when the phone saw it end."""
    known_games: frozenset[str]
    """Uids of games that the phone already holds, so that this start is not joined to one."""
    player_uids: dict[str, str]
    """Each player's uid by name, where the phone knows it."""


class PhoneChange(NamedTuple):
    key: str
    new: Json
    """The new values as they were sent. `checked_values` reads them once the game is known."""
    round_key: str | None
    position: int | None
    takes_back: str | None
    """The key of the change that this one undoes or redoes."""
    stamp: int
    """0 for a change that has waited since before there were stamps."""


class Batch(NamedTuple):
    revision: int | None
    """The revision on which the changes were made, or None if the game is unconfirmed."""
    last_change: str
    """The key of that revision's last change. After a restore, the number alone may be reused."""
    start: Start | None
    changes: list[PhoneChange]
    waited_ms: int
    """How long ago the game was last played in or started, by the phone's clock."""


def read_batch(data: object) -> Batch:
    data = as_object(data, "“batch”")
    revision, changes = data.get("revision"), as_list(data.get("changes", []), "“changes”")
    if not (revision is None or type(revision) is int) or len(changes) > MAX_CHANGES:
        raise GinError(_DAMAGED)
    start = None if data.get("start") is None else _read_start(data["start"])
    last_change = _matching(CHANGE_KEY_PATTERN, data.get("last_change")) or ""
    waited = _count(data.get("waited_ms")) or 0
    return Batch(revision, last_change, start, list(map(_read_change, changes)), waited)


def checked_values(new: Json, game: Game) -> Json:
    """Return a change's new values as the database stores them. Raises GinError."""
    codec = RoundJson(game.players, by_seat=True)
    checked: Json = {}
    for name, value in new.items():
        match name:
            case "round" if value is None:
                checked[name] = None
            case "round":
                checked[name] = codec.write(without_false_cards(game.way, codec.read(value)))
            case "deal":
                checked[name] = codec.write_deal(codec.read_deal(value))
            case "date":
                checked[name] = str(read_date(value or None) or "")
            case "note":
                checked[name] = clean_note(as_text(value, Message("A note")))
            case "abandoned":
                checked[name] = as_flag(new, name)
            case "rules":
                checked[name] = make_rules(as_object(value, "“rules”")).settings()
            case "opening":
                checked[name] = codec.keyed(codec.read_opening(value))
            case "first_dealer":
                checked[name] = codec.seat(value, name)
            case _:
                raise GinError(_DAMAGED)
    return checked


def _read_start(data: object) -> Start:
    data = as_object(data, "“start”")
    players = read_players(data)
    game = Game(
        players,
        make_rules(as_object(data.get("rules"), "“rules”")),
        first_dealer=RoundJson(players, by_seat=True).seat(data.get("first_dealer", 0), "dealer"),
    )
    score_game(game)
    date = read_date(data.get("date"))
    if date is None:
        raise GinError(_DAMAGED)
    date = evening_of(believed(datetime.datetime.combine(date, EVENING_ENDS)))
    known = as_list(data.get("known", []), "“known”")
    follows = _matching(UID_PATTERN, data.get("follows")) or ""
    given = as_list(data.get("player_uids", []), "“player_uids”")
    uids = {name: _matching(KEY_PATTERN, uid) for name, uid in zip(players, given, strict=False)}
    known_uids = {name: uid for name, uid in uids.items() if uid}
    ended_after = _count(data.get("ended_after"))
    return Start(game, date, follows, ended_after, frozenset(map(str, known)), known_uids)


def _read_change(data: object) -> PhoneChange:
    data = as_object(data, "“change”")
    key, position = _matching(KEY_PATTERN, data.get("key")), data.get("position")
    round_key = _matching(KEY_PATTERN, data.get("round_key"))
    new = as_object(data.get("new"), "“new”")
    has_place = position is None or (type(position) is int and 1 <= position <= MAX_ROUNDS + 1)
    if key is None or not has_place or ("round" in new) != (round_key is not None):
        raise GinError(_DAMAGED)
    takes_back = _matching(CHANGE_KEY_PATTERN, data.get("takes_back"))
    stamp = data.get("stamp")
    return PhoneChange(key, new, round_key, position, takes_back, stamp if is_stamp(stamp) else 0)


def _matching(pattern: str, value: object) -> str | None:
    return value if isinstance(value, str) and re.fullmatch(pattern, value) else None


def _count(value: object) -> int | None:
    return value if type(value) is int and value >= 0 else None
