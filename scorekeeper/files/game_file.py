"""The game file: one JSON format for export, import and the command line."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from scorekeeper.codec.game_json import read_record, write_record
from scorekeeper.codec.ledger_json import Ledger, read_ledger, write_ledger
from scorekeeper.codec.night_json import Club, read_club, write_club
from scorekeeper.codec.records import Record, SavedRules
from scorekeeper.codec.shapes import Json, as_list, as_object, as_text
from scorekeeper.codec.stamps import CopyStamps
from scorekeeper.codec.stamps_json import read_copy_stamps, write_copy_stamps
from scorekeeper.gin.game import Game
from scorekeeper.gin.names import clean_name
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.refusals import GinError, quoted
from scorekeeper.gin.sheet import score_game
from scorekeeper.i18n import Message

from .findings import FileError, Reading
from .limits import Limits

FORMAT = 1
_CHARACTERS_TO_A_CELL = 40
_LONGEST_FAULT = 400
_LONGEST_STRING = 1_000_000
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


def read_game_file(data: Any, limits: Limits) -> Reading:
    """`data` is the result of `parse_json`."""
    try:
        data = {"games": data} if isinstance(data, list) else as_object(data, "A game file")
        _check_format(data.get("format", FORMAT))
        if "games" not in data:
            return Reading([read_record(data)])
        hidden = as_list(data.get("hidden_players", []), "“hidden_players”")
        saved = as_list(data.get("saved_rules", []), "“saved_rules”")
        games = as_list(data["games"], "“games”")
        limits.check(games=len(games), players=len(hidden), saved_rules=len(saved))
        club = read_club(data)
        limits.check(games=len(club.nights), players=len(club.player_names))
        ledger = read_ledger(data)
        limits.check(players=len(ledger.player_names))
        limits.check(payments=len(ledger.payments), earlier_records=len(ledger.earlier_records))
        stamps = read_copy_stamps(data.get("stamps"), ledger.earlier_records)
        limits.check(players=len(stamps.players), games=len(stamps.deleted))
        limits.check(earlier_records=len(stamps.earlier_records))
        remarks: list[Message] = []
        return Reading(
            list(_read_records(games, limits, remarks)),
            remarks=remarks,
            hidden_players=[clean_name(as_text(name, "A name")) for name in hidden],
            saved_rules=[read_saved_rules(rules) for rules in saved],
            club=club,
            ledger=ledger,
            stamps=stamps,
        )
    except GinError as error:
        raise FileError(error.message) from None


def write_game_file(
    records: Iterable[Record],
    hidden_players: Sequence[str] = (),
    saved_rules: Sequence[SavedRules] = (),
    club: Club | None = None,
    ledger: Ledger | None = None,
    stamps: CopyStamps | None = None,
) -> Iterator[str]:
    """Yield the file in pieces, one game a line, so that a large group need not fit in memory."""
    saved = [{**rules._asdict(), "rules": rules.rules.settings()} for rules in saved_rules]
    head = {"format": FORMAT, "hidden_players": hidden_players, "saved_rules": saved}
    if club:
        head |= write_club(club)
    if ledger:
        head |= write_ledger(ledger)
    if stamps:
        head["stamps"] = write_copy_stamps(stamps)
    yield _dump(head).removesuffix("}") + ', "games": ['
    for index, record in enumerate(records):
        yield ("," if index else "") + "\n" + _dump(write_record(record))
    yield "\n]}\n"


def parse_json(text: str, limits: Limits) -> Any:
    # Empty lists and objects cost twenty times their size in memory. No game file is so dense,
    # though a note may be.
    most = len(text) // 10 + 1000
    if _brackets(text) > most and _brackets(_STRING.sub("", text)) > most:
        raise FileError(Message("The file is nested too deeply or too densely to be a game file."))
    _check_size(text, limits)
    try:
        return json.loads(text, object_pairs_hook=_without_repeated_keys, parse_float=_whole_if_so)
    except RecursionError:
        raise FileError(Message("The file is nested too deeply to be a game file.")) from None
    except json.JSONDecodeError as error:
        message = Message(
            "The file is not valid JSON at line %(line)d, column %(column)d: %(cause)s.",
            line=error.lineno,
            column=error.colno,
            cause=error.msg,
        )
        raise FileError(message) from None
    except FileError:
        raise
    except ValueError:
        raise FileError(Message("The file holds a number with too many digits.")) from None


def _check_size(text: str, limits: Limits) -> None:
    """Estimate the memory before parsing. A value takes as much as two cells, a container three."""
    limits.check(
        values=2 * text.count(",") + 3 * _brackets(text) + len(text) // _CHARACTERS_TO_A_CELL
    )
    if len(text) > limits.texts:
        different = set()
        for found in _STRING.finditer(text):
            if found.end() - found.start() > _LONGEST_STRING:
                raise FileError(Message("The file holds a text too long for any name or note."))
            different.add(hash(found[0]))
            limits.check(texts=len(different))


def _brackets(text: str) -> int:
    return text.count("[") + text.count("{")


def _whole_if_so(text: str) -> float:
    """Read 12.0 as 12, because some programs write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> Json:
    data = dict(pairs)
    if len(data) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise FileError(
                    Message("The key %(key)s stands twice in one object.", key=quoted(key))
                )
            seen.add(key)
    return data


def _check_format(number: object) -> None:
    if type(number) is int and number > FORMAT:
        raise FileError(
            Message(
                "The file has format %(number)d, from a newer version. Upgrade to read it.",
                number=number,
            )
        )
    if type(number) is not int or number != FORMAT:
        raise FileError(
            Message(
                "The format must be the number %(format)d, not %(given)s.",
                format=FORMAT,
                given=quoted(number),
            )
        )


def _read_records(games: list[Any], limits: Limits, remarks: list[Message]) -> Iterator[Record]:
    rounds = 0
    for index in range(len(games)):
        # Let go of each game's JSON once it is read, so that a large file is not held twice.
        data, games[index] = games[index], None
        try:
            record = read_record(data)
        except GinError as error:
            message = Message("Game %(number)d: %(cause)s", number=index + 1, cause=error.message)
            if len(games) == 1 or not (isinstance(data, dict) and data.get("unscorable")):
                raise FileError(message) from None
            remark = Message("%(game)s Correct it in the file, and import that again.")
            remarks.append(remark.with_values(game=str(data["unscorable"])[:_LONGEST_FAULT]))
            continue
        rounds += len(record.game.rounds)
        limits.check(rounds=rounds)
        yield record


def read_saved_rules(data: object) -> SavedRules:
    data = as_object(data, "Saved rules")
    rules = make_rules(as_object(data.get("rules"), "“rules”"))
    count = data.get("players")
    if type(count) is not int or not 2 <= count <= 4:
        raise GinError(
            Message("Saved rules are for two to four players, not %(given)s.", given=quoted(count))
        )
    score_game(Game(("",) * count, rules))
    return SavedRules(clean_name(as_text(data.get("name"), "A name")), count, rules)


def _dump(data: object) -> str:
    return json.dumps(data, ensure_ascii=False)
