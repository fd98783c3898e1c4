"""Knowing a sheet's game again by its scores, also after its date was corrected in the sheet."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence

from sqlalchemy import Connection

from scorekeeper.codec.records import Record
from scorekeeper.gin.rounds import GoOut, Points, Round
from scorekeeper.i18n import Message
from scorekeeper.store.imports import GameMark, games_by_id
from scorekeeper.wording.figures import describe_day
from scorekeeper.wording.round_words import describe_versus


def scores_of(record: Record, player_ids: Sequence[int]) -> Hashable:
    """Return a key for a game's scores that ignores names, the order of columns, and the rules."""

    def by_player(round_: Round) -> Hashable:
        if isinstance(round_, Points):
            return frozenset((player_ids[seat], n) for seat, n in round_.points.items())
        if isinstance(round_, GoOut):
            counts = frozenset((player_ids[seat], n) for seat, n in round_.deadwood.items())
            return player_ids[round_.by], counts
        return None

    return frozenset(player_ids), tuple(map(by_player, record.game.rounds))


def redated_games(
    connection: Connection,
    marks: Sequence[GameMark],
    taken: set[int],
    unmatched: Mapping[int, tuple[Record, Sequence[int]]],
) -> Iterator[tuple[int, GameMark]]:
    """The index of each unmatched record that an earlier import has under another date.

    Two games can end alike by chance. So the file must repeat most of that import, and more than
    one score of it.
    """
    waiting = defaultdict(list)
    for index, (record, player_ids) in unmatched.items():
        waiting[scores_of(record, player_ids)].append(index)
    imports = defaultdict(list)
    for mark in marks:
        if waiting and mark.import_id and mark.fingerprint and not mark.in_bin:
            imports[mark.import_id].append(mark)
    for earlier in imports.values():
        missing = {mark.id: mark for mark in earlier if mark.id not in taken}
        repeated, last_date = len(earlier) - len(missing), max(mark.date for mark in earlier)
        pairs: dict[int, GameMark] = {}
        for saved in games_by_id(connection, list(missing)):
            for index in waiting.get(scores_of(saved.record, saved.player_ids), ()):
                record = unmatched[index][0]
                # All wins without scores look alike, so one dated after the earlier import is taken
                # as new.
                may_be = not _is_bare_win(record) or (repeated and str(record.date) <= last_date)
                if may_be and index not in pairs:
                    pairs[index] = missing[saved.id]
                    break
        rounds = sum(len(unmatched[index][0].game.rounds) for index in pairs)
        if 2 * (repeated + len(pairs)) > len(earlier) and repeated + rounds > 1:
            for index, mark in pairs.items():
                waiting[scores_of(*unmatched[index])].remove(index)
                yield index, mark


def redating_remark(record: Record, mark: GameMark) -> Message:
    remark = Message(
        "Already here, with another date: %(date)s. To correct it, open that game.",
        date=describe_day(mark.date),
    )
    return Message(
        "%(players)s, %(date)s: %(remark)s",
        players=describe_versus(record.game.way.side_names),
        date=describe_day(record.date.isoformat() if record.date else ""),
        remark=remark,
    )


def _is_bare_win(record: Record) -> bool:
    rounds = record.game.rounds
    return (
        len(rounds) == 1
        and isinstance(rounds[0], Points)
        and list(rounds[0].points.values()) == [1]
    )
