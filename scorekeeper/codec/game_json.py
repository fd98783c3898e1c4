"""One game to and from JSON, as a game file holds it."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.gin.game import Game
from scorekeeper.gin.names import clean_note, clean_players
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.refusals import GinError, quoted
from scorekeeper.gin.rounds import Round
from scorekeeper.gin.rules import MAX_ROUNDS
from scorekeeper.gin.sheet import Sheet, score_game
from scorekeeper.i18n import Message

from .entry_json import KEY_PATTERN
from .records import Record
from .round_json import RoundJson
from .shapes import Json, as_flag, as_list, as_object, as_text

_KEYS = frozenset(
    {"format", "id", "date", "note", "notes", "abandoned", "players", "rules", "opening"}
    | {"dealer", "rounds", "in_play", "unsaved"}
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
    )
    if data.get("unsaved") is not None:
        record = _with_unsaved(record, as_object(data["unsaved"], "“unsaved”"), codec)
    return record, sheet


def write_record(record: Record) -> Json:
    game = record.game
    codec = RoundJson(game.players)
    extras = {
        "note": record.note,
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
        **{key: value for key, value in extras.items() if value},
        "rounds": [codec.write(round_) for round_ in rounds],
    }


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


def _with_unsaved(record: Record, unsaved: Json, codec: RoundJson) -> Record:
    """Add the history in a phone's download, without keys that no longer fit the rounds."""
    rounds, same_start = record.game.rounds, unsaved.get("same_start")
    shared = rounds[:same_start] if type(same_start) is int else ()
    saved = shared + _read_rounds(unsaved.get("saved_rounds", []), codec)
    keys = _read_keys(unsaved.get("keys"))
    saved_keys = keys[: len(shared)] + _read_keys(unsaved.get("saved_keys"))
    if (len(set(keys)), len(set(saved_keys))) != (len(rounds), len(saved)):
        keys = saved_keys = ()
    given = as_list(_given(unsaved, "player_uids", []), "“player_uids”")
    uids = tuple(uid if isinstance(uid, str) else "" for uid in given)
    record = replace(record, saved_rounds=saved, round_keys=keys, saved_keys=saved_keys)
    replaced = as_list(_given(unsaved, "replaced", []), "“replaced”")
    values = [as_object(value, "“replaced”") for value in replaced]
    rounds_then = [(str(v["key"]), codec.read(v.get("round"))) for v in values if "key" in v]
    facts_then = [fact for value in values for fact in _read_facts(value, record.game, codec)]
    return replace(record, player_uids=uids, replaced_facts=facts_then, replaced_rounds=rounds_then)


def _read_facts(values: Json, game: Game, codec: RoundJson) -> Iterator[tuple[str, object]]:
    """Yield the game's facts among a file's values, as the database stores them."""
    for name, value in values.items():
        match name:
            case "date":
                yield name, str(read_date(value or None) or "")
            case "note":
                yield name, clean_note(as_text(value, Message("A note")))
            case "abandoned":
                yield name, as_flag(values, name)
            case "rules":
                yield name, make_rules(as_object(value, "“rules”")).settings()
            case "opening":
                yield name, RoundJson(game.players, by_seat=True).keyed(codec.read_opening(value))
            case "first_dealer":
                yield name, codec.seat(value, name)


def _read_keys(data: object) -> tuple[str, ...]:
    keys = tuple(map(str, data)) if isinstance(data, list) else ()
    is_sound = len(set(keys)) == len(keys) and all(re.fullmatch(KEY_PATTERN, key) for key in keys)
    return keys if is_sound else ()


def _given(data: Json, key: str, default: object) -> object:
    return default if data.get(key) is None else data[key]


def _read_id(value: object) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str | int) or len(str(value)) > 64 or not str(value).isprintable():
        message = Message("An id is up to 64 printable characters, not %(given)s.")
        raise GinError(message.with_values(given=quoted(value)))
    return str(value) or None
