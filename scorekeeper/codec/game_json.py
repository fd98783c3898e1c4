"""One game to and from JSON, as a game file holds it."""

import datetime
from dataclasses import replace

from scorekeeper.gin.game import Game
from scorekeeper.gin.names import clean_note, clean_players
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.refusals import GinError, quoted
from scorekeeper.gin.rounds import Round
from scorekeeper.gin.rules import MAX_ROUNDS
from scorekeeper.gin.sheet import Sheet, score_game
from scorekeeper.i18n import Message

from .records import Record
from .round_json import RoundJson
from .shapes import Json, as_flag, as_list, as_object, as_text, without_empty
from .stamps_json import is_key, read_stamps, write_stamps

_KEYS = frozenset(
    {"format", "id", "date", "note", "notes", "abandoned", "players", "rules", "opening"}
    | {"dealer", "rounds", "in_play", "stamps", "unsaved", "unscorable"}
)


def read_record(data: object) -> Record:
    """Read one game. Raises GinError if it cannot have been played."""
    return read_scored(data)[0]


def read_scored(data: object) -> tuple[Record, Sheet]:
    """As `read_record`, with the sheet that proved the game possible."""
    data = as_object(data, Message("A game"), _KEYS)
    players = read_players(data)
    codec = RoundJson(players)
    rounds = _read_rounds(_given(data, "rounds", []), codec)
    game = Game(
        players,
        make_rules(as_object(_given(data, "rules", {}), "“rules”")),
        rounds,
        codec.read_opening(_given(data, "opening", {})),
        codec.seat(_given(data, "dealer", players[0]), "dealer"),
        codec.read_deal(_given(data, "in_play", {})),
    )
    sheet = score_game(game)
    note = as_text(_given(data, "note", _given(data, "notes", "")), Message("A note"))
    record = Record(
        game,
        _read_id(data.get("id")),
        read_date(data.get("date")),
        clean_note(note),
        as_flag(data, "abandoned"),
        read_stamps(data.get("stamps"), len(rounds)),
        data.get("unsaved") is not None,
        _read_keys(data.get("unsaved"), len(rounds)),
    )
    return record, sheet


def write_record(record: Record) -> Json:
    game = record.game
    codec = RoundJson(game.players)
    extras = {
        "note": record.note,
        "unscorable": record.fault,
        "abandoned": record.abandoned,
        "opening": codec.keyed(game.opening),
        "in_play": codec.write_deal(game.deal),
    }
    rounds = game.rounds
    if not game.rules.is_running_tally:
        # The game's own date says when its rounds were played.
        rounds = tuple(replace(round_, entered=None) for round_ in rounds)
    return {
        "id": record.id,
        "date": record.date and record.date.isoformat(),
        "players": list(game.players),
        "dealer": game.players[game.first_dealer],
        "rules": game.rules.settings(),
        **without_empty(extras),
        "rounds": [codec.write(round_) for round_ in rounds],
    } | ({"stamps": write_stamps(record.stamps)} if record.stamps else {})


def read_players(data: Json) -> tuple[str, ...]:
    if "players" not in data:
        raise GinError(Message("The game has no “players”."))
    names = as_list(data["players"], "“players”")
    if not 2 <= len(names) <= 4:
        raise GinError(Message("A game has two to four players, not %(count)d.", count=len(names)))
    return clean_players(as_text(name, Message("A name")) for name in names)


def read_date(value: object) -> datetime.date | None:
    if value is None:
        return None
    try:
        return datetime.datetime.fromisoformat(str(value).strip()).date()
    except ValueError:
        message = Message("A date is written like 2026-03-14, not %(given)s.", given=quoted(value))
        raise GinError(message) from None


def _read_rounds(data: object, codec: RoundJson) -> tuple[Round, ...]:
    listed = as_list(data, "“rounds”")
    if len(listed) > MAX_ROUNDS:
        message = Message("A game holds up to %(max)s rounds, and this has %(count)s.")
        raise GinError(message.with_values(max=MAX_ROUNDS, count=len(listed)))
    rounds = []
    for number, round_data in enumerate(listed, 1):
        try:
            rounds.append(codec.read(round_data))
        except GinError as error:
            raise error.in_round(number) from None
    return tuple(rounds)


def _read_keys(unsaved: object, round_count: int) -> tuple[str, ...]:
    keys = unsaved.get("keys") if isinstance(unsaved, dict) else None
    if (
        isinstance(keys, list)
        and all(map(is_key, keys))
        and len(set(keys)) == len(keys) == round_count
    ):
        return tuple(keys)
    return ()


def _given(data: Json, key: str, default: object) -> object:
    return default if data.get(key) is None else data[key]


def _read_id(value: object) -> str | None:
    if value is None:
        return None
    if type(value) not in (str, int) or len(str(value)) > 64 or not str(value).isprintable():
        message = Message("An id is up to 64 printable characters, not %(given)s.")
        raise GinError(message.with_values(given=quoted(value)))
    return str(value) or None
