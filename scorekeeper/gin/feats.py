"""What a win's own sheet makes worth a line. static/play/gin/feats.js gives the same answers."""

from typing import NamedTuple

from .columns import is_shutout
from .sheet import Sheet


class Feat(NamedTuple):
    kind: str
    amount: int = 0


def feat_of(sheet: Sheet, worst_deficit: int) -> Feat | None:
    """For a game that was won. A comeback is from at least half the target behind."""
    if sheet.unknown_sides or sheet.game.opening:
        return None
    columns, target = sheet.standing.columns, sheet.game.rules.target
    if all(is_shutout(column) and column.winner == sheet.standing.winner for column in columns):
        return Feat("shutout")
    return Feat("comeback", worst_deficit) if target and 2 * worst_deficit >= target else None
