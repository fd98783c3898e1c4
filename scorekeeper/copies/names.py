"""The names that a player has and has had."""

import itertools
from collections.abc import Iterable

from scorekeeper.codec.stamps import StampedPlayer
from scorekeeper.gin.names import MAX_NAME_LENGTH, fold, fold_apostrophes


def unused_alias(name: str, players: Iterable[StampedPlayer]) -> str:
    """What a player who takes this name is known as in copies."""
    taken = {fold_apostrophes(alias) for player in players for alias in player.known_as}
    aliases = itertools.chain([name], (f"{name}#{number}" for number in itertools.count(2)))
    return next(alias for alias in aliases if fold_apostrophes(alias) not in taken)


def unused_name(name: str, names: Iterable[str]) -> str:
    taken = set(map(fold, names))
    numbered = (f"{name[: MAX_NAME_LENGTH - 4]} {number}" for number in itertools.count(2))
    return next(free for free in itertools.chain([name], numbered) if fold(free) not in taken)


def renamed(
    player: StampedPlayer, name: str, stamp: int, everyone: Iterable[StampedPlayer]
) -> StampedPlayer:
    is_known = fold_apostrophes(name) in map(fold_apostrophes, player.known_as)
    more = () if is_known else (unused_alias(name, everyone),)
    return StampedPlayer(name, stamp, player.known_as + more)


def as_one(one: StampedPlayer, other: StampedPlayer) -> StampedPlayer:
    """It has the later name. Of "Ann" and "ann", typed on two phones, both choose the same."""
    later, earlier = sorted((one, other), key=lambda player: (-player.stamp, player.name))
    known = set(map(fold_apostrophes, later.known_as))
    more = (alias for alias in earlier.known_as if fold_apostrophes(alias) not in known)
    return later._replace(known_as=(*later.known_as, *more))
