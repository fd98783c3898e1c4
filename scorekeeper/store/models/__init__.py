"""The tables. Times are seconds since 1970, and a date is ISO text, or empty if unknown."""

from .declarations import Base
from .game_models import ChangeRow, GameRow, PurgedGameRow, RoundRow, SeatRow
from .group_models import FormerNameRow, GroupRow, PlayerRow, SavedRulesRow
from .import_models import ImportRow, UploadPieceRow
from .night_models import NightByeRow, NightPlayerRow, NightRow, NightTableRow, WalkoverRow
from .payment_models import PaymentRow
from .result_models import EarlierWinsRow, ResultRow

__all__ = [
    "Base",
    "ChangeRow",
    "EarlierWinsRow",
    "FormerNameRow",
    "GameRow",
    "GroupRow",
    "ImportRow",
    "NightByeRow",
    "NightPlayerRow",
    "NightRow",
    "NightTableRow",
    "PaymentRow",
    "PlayerRow",
    "PurgedGameRow",
    "ResultRow",
    "RoundRow",
    "SavedRulesRow",
    "SeatRow",
    "UploadPieceRow",
    "WalkoverRow",
]
