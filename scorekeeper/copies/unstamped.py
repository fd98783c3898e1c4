"""Giving keys and an id to a game from a file without stamps.

They follow from the game's contents, so every server and pocket gives one file the same ones.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from scorekeeper.codec.records import Record
from scorekeeper.codec.round_json import RoundJson
from scorekeeper.codec.shapes import Json
from scorekeeper.codec.stamps import Stamps
from scorekeeper.gin.evenings import evening_of_round
from scorekeeper.gin.game import Game
from scorekeeper.gin.rounds import Round

_PRIME = 2**64 - 59
_DERIVED = "z"
_NO_PART_OF_THE_SCORE = ("seating", "cards", "entered")


def with_stamps(records: Iterable[Record]) -> Iterator[tuple[Record, Stamps]]:
    """Two equal games in one file get different ids, so both stay."""
    occurrences: Counter[str] = Counter()
    for record in records:
        if record.stamps:
            yield record, record.stamps
            continue
        game, codec = record.game, RoundJson(record.game.players, by_seat=True)
        keys = record.round_keys or [
            derived_key(game, position, round_) for position, round_ in enumerate(game.rounds, 1)
        ]
        origin = record.id
        if not origin:
            setup = [game.players, game.rules.settings(), codec.keyed(game.opening)]
            contents = digest([str(record.date or ""), *setup, keys])
            occurrences[contents] += 1
            origin = digest([contents, occurrences[contents]])
        yield (
            replace(record, id=origin),
            Stamps(origin, rounds=dict.fromkeys(keys, 0), are_given=False),
        )


def derived_key(game: Game, position: int, round_: Round) -> str:
    """The key that a file without stamps gives this round.

    A round keeps it as an alias once it is corrected or removed, or its game is deleted. So whoever
    has that round under another key can still tell that it is the same.
    """
    evening = evening_of_round(round_) if game.rules.is_running_tally else ""
    score = _score_of(RoundJson(game.players, by_seat=True).write(round_))
    return _DERIVED + digest([position, evening, score])


def is_derived(key: str) -> bool:
    return key.startswith(_DERIVED)


def digest(value: object) -> str:
    """16 hex digits. A browser's hash functions are asynchronous, so its port uses a remainder."""
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return f"{int.from_bytes(text.encode()) % _PRIME:016x}"


def _score_of(data: Json) -> Json:
    score = {key: value for key, value in data.items() if key not in _NO_PART_OF_THE_SCORE}
    return score | {"tables": list(map(_score_of, data["tables"]))} if "tables" in data else score
