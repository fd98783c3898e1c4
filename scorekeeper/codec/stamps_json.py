"""Stamps in a game file. static/pocket/copies/reading_stamps.js is a port.

Stamps that are damaged, or no longer fit what someone has edited, count as none.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeGuard

from scorekeeper.gin.names import UNSTORABLE, clean_name, fold
from scorekeeper.gin.refusals import GinError

from .shapes import KEY_PATTERN, Json, without_empty
from .stamps import MAX_STAMP, CopyStamps, EarlierRecord, StampedPlayer, Stamps

_MAX_TEXT = 64


def write_stamps(stamps: Stamps) -> Json:
    """Rounds are a list of pairs, because a program that sorts keys would shuffle an object."""
    written = {
        "details": without_empty(dict(sorted(stamps.details.items()))),
        "rounds": list(map(list, stamps.rounds.items())),
        "removed": dict(sorted(stamps.removed.items())),
        "aliases": dict(sorted(stamps.aliases.items())),
        "seen": dict(sorted(stamps.seen.items())),
    }
    return {"origin": stamps.origin} | without_empty(written)


def read_stamps(data: object, round_count: int) -> Stamps | None:
    if not isinstance(data, dict) or not _is_text(data.get("origin")):
        return None
    pairs, aliases = data.get("rounds", []), data.get("aliases", {})
    if not (isinstance(pairs, list) and all(map(_is_pair, pairs)) and isinstance(aliases, dict)):
        return None
    rounds = dict(pairs)
    details, removed, seen = (data.get(name, {}) for name in ("details", "removed", "seen"))
    if not all(map(_holds_stamps, (details, rounds, removed, seen))):
        return None
    keys = [*rounds, *removed, *seen, *aliases, *aliases.values()]
    if not (len(rounds) == len(pairs) == round_count and all(map(is_key, keys))):
        return None
    removed = {key: stamp for key, stamp in removed.items() if key not in rounds}
    return Stamps(data["origin"], details, rounds, removed, aliases, seen)


def write_copy_stamps(stamps: CopyStamps) -> Json:
    records = [{"players": list(wins), "stamp": stamp} for wins, stamp in stamps.earlier_records]
    return {
        "saved_on": stamps.saved_on,
        "players": [player._asdict() for player in stamps.players],
        "earlier_records": records,
        "deleted": [write_stamps(marker) for marker in stamps.deleted],
    }


def read_copy_stamps(data: object, wins: Sequence[Mapping[str, int]]) -> CopyStamps:
    """`wins` are the file's earlier records. One that has only a stamp was cleared."""
    data = data if isinstance(data, dict) else {}
    records = {frozenset(map(fold, record)): EarlierRecord(record) for record in wins}
    for entry in _objects_in(data, "earlier_records"):
        names, stamp = entry.get("players"), entry.get("stamp")
        if not (isinstance(names, list) and all(map(_is_name, names)) and is_stamp(stamp)):
            continue
        pair = frozenset(map(fold, names))
        if len(pair) == len(names) == 2:
            record = records.get(pair, EarlierRecord(dict.fromkeys(names, 0)))
            records[pair] = record._replace(stamp=stamp)
    players = filter(None, map(_read_player, _objects_in(data, "players")))
    markers = (read_stamps(marker, 0) for marker in _objects_in(data, "deleted"))
    return CopyStamps(
        players=list({fold(player.name): player for player in players}.values()),
        earlier_records=list(records.values()),
        deleted=[marker.as_marker() for marker in markers if marker and marker.is_deleted],
    )


def is_key(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(KEY_PATTERN, value) is not None


def _read_player(data: Json) -> StampedPlayer | None:
    name, stamp, known_as = (data.get(key) for key in StampedPlayer._fields)
    if not (isinstance(known_as, list) and known_as and all(map(_is_text, known_as))):
        return None
    return (
        StampedPlayer(name, stamp, tuple(known_as)) if _is_name(name) and is_stamp(stamp) else None
    )


def _objects_in(data: Json, key: str) -> list[Json]:
    listed = data.get(key)
    return [item for item in listed if isinstance(item, dict)] if isinstance(listed, list) else []


def _holds_stamps(value: Any) -> bool:
    return (
        isinstance(value, dict) and all(map(_is_text, value)) and all(map(is_stamp, value.values()))
    )


def _is_pair(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and isinstance(value[0], str)


def is_stamp(value: object) -> TypeGuard[int]:
    return type(value) is int and 0 <= value <= MAX_STAMP


def _is_text(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value) <= _MAX_TEXT and not UNSTORABLE.search(value)


def _is_name(value: object) -> TypeGuard[str]:
    try:
        return isinstance(value, str) and clean_name(value) == value
    except GinError:
        return False
