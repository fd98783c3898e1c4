"""Who pays whom for a night's games."""

from scorekeeper.i18n import _
from scorekeeper.services.money.settling import settle_games
from scorekeeper.store.club.night_reading import game_ids_of
from scorekeeper.store.club.stored_night import StoredNight
from scorekeeper.web.common.access import database
from scorekeeper.web.money.settlement_presenter import payment_sentences


def payments_of(night: StoredNight) -> list[str]:
    """Sentences, of which a night with no stakes has none."""
    with database().reading() as connection:
        settlement = settle_games(connection, night.group_id, game_ids_of(connection, night))
    if settlement.nets and not settlement.to_pay:
        return [_("Nobody owes anything.")]
    return payment_sentences(settlement)
