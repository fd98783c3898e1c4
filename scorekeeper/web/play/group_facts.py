"""What the play screen is told about its group."""

from decimal import Decimal

from babel.numbers import get_decimal_symbol
from flask import current_app, g, url_for
from sqlalchemy import Connection

from scorekeeper.codec.records import SavedRules
from scorekeeper.codec.shapes import Json
from scorekeeper.copies.players import named_records
from scorekeeper.gin.game import Game
from scorekeeper.gin.rules import Rules
from scorekeeper.i18n import current_locale
from scorekeeper.store import groups
from scorekeeper.store.games.listing import game_in_play, has_one_game_at_most
from scorekeeper.store.money import group_currency, who_played_for
from scorekeeper.store.players import first_couple, former_names, list_players, stamped_players
from scorekeeper.store.statistics.earlier_wins import earlier_records
from scorekeeper.web.common.access import signature
from scorekeeper.wording.figures import figure
from scorekeeper.wording.money_words import format_money
from scorekeeper.wording.rule_words import way_title

ANY_GAME = "0" * 16
"""This stands for a game's uid in a link, and the script replaces it."""

_GROUP_LINKS = {
    "games": "games.index",
    "more": "group.show",
    "manifest": "install.manifest",
    "nights": "nights.index",
    "keep": "share.keep",
    "stats": "stats.show",
    "settle": "money.settle_up",
}
_GAME_LINKS = {
    "game": "game.show",
    "share": "share.show",
    "words": "rules.in_force",
    "sheet": "sheet.show",
    "print": "printing.to_game",
}


def group_facts(connection: Connection) -> Json:
    group_id = g.group.id
    last = groups.last_choice(connection, group_id) or SavedRules("", 2, Rules())
    links = {name: url_for(endpoint) for name, endpoint in _GROUP_LINKS.items()}
    links |= {name: url_for(endpoint, uid=ANY_GAME) for name, endpoint in _GAME_LINKS.items()}
    players = [player for player in list_players(connection, group_id) if not player.hidden]
    records = earlier_records(connection, group_id).values()
    earlier = named_records(records, stamped_players(connection, group_id)) if records else []
    return {
        # The phone stores its games under this tag, so that they outlast a replaced link.
        "tag": signature(str(current_app.secret_key), "group", group_id),
        "current": game_in_play(connection, group_id),
        "names": [player.name for player in players],
        "player_uids": [player.uid for player in players],
        "couple": first_couple(players),
        "earlier_records": [
            {"wins": list(wins.items()), "stamp": stamp} for wins, stamp in earlier
        ],
        "former_names": former_names(connection, group_id),
        "last": rules_facts(last) | {"played_by": who_played_for(connection, group_id, last.rules)},
        "saved": [
            rules_facts(saved) for saved in groups.saved_rules(connection, group_id).values()
        ],
        **number_facts(group_currency(connection, group_id)),
        "is_new": has_one_game_at_most(connection, group_id),
        "links": links,
    }


def number_facts(currency: str | None) -> Json:
    """Samples of how the other pages write numbers and money, which the script copies."""
    return {
        "currency": currency,
        "samples": {
            "number": figure(10**18),
            "money": format_money(Decimal(1), currency),
            "point": get_decimal_symbol(current_locale()),
        },
    }


def rules_facts(saved: SavedRules) -> Json:
    game = Game(("",) * saved.players, saved.rules)
    return {
        "name": saved.name or way_title(game),
        "players": saved.players,
        "rules": game.rules.settings(),
    }
