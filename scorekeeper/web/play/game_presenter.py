"""A game's own page: a plain sheet and a plain form. With script, the play screen replaces it."""

from flask import get_flashed_messages, render_template
from sqlalchemy import Connection

from scorekeeper.i18n import _
from scorekeeper.store.games.saved_game import SavedGame
from scorekeeper.store.money import group_currency
from scorekeeper.web.common import sheet_presenter
from scorekeeper.web.common.forms import tonight
from scorekeeper.wording.money_words import describe_stakes, describe_worth
from scorekeeper.wording.result_words import describe_wins
from scorekeeper.wording.round_words import describe_round, describe_versus

from .facts import Held, game_facts, games_won
from .group_facts import group_facts
from .round_form import RoundForm, takes_plain_round

_RECENT_ROUNDS = 25


def render_game(connection: Connection, saved: SavedGame, refused: RoundForm | None) -> str:
    sheet, way, rounds = saved.sheet_end, saved.setup.way, saved.rounds
    notice = " ".join(map(str, get_flashed_messages()))
    lines = sheet.lines[-_RECENT_ROUNDS:]
    is_won = sheet.standing.winner is not None
    return render_template(
        "play/game.html",
        saved=saved,
        title=describe_versus(way.side_names),
        notice=notice,
        is_old=bool(rounds.count) and not saved.is_over and _is_from_earlier_evening(saved),
        board=sheet_presenter.present_board(sheet, abandoned=saved.facts["abandoned"]),
        rows=sheet_presenter.present_rounds(sheet, lines),
        opening=sheet_presenter.present_opening(sheet) if len(lines) == rounds.count else [],
        has_earlier=len(lines) < rounds.count,
        waiting=[describe_round(play, way.players) for play in saved.setup.deal.finished.values()],
        tallies=sheet_presenter.present_tallies(sheet) if is_won else [],
        results=_results(connection, saved),
        form=refused or (RoundForm(saved.players) if takes_plain_round(saved) else None),
        facts={
            "group": group_facts(connection),
            "game": game_facts(connection, saved, Held()),
            "notice": notice,
        },
    )


def _is_from_earlier_evening(saved: SavedGame) -> bool:
    return (
        "" < saved.facts["date"] < tonight().isoformat() and not saved.setup.rules.is_running_tally
    )


def _results(connection: Connection, saved: SavedGame) -> list[str]:
    """What the game is played for or was worth, and at the end of a game, how its players stand."""
    sheet = saved.sheet_end
    currency = group_currency(connection, saved.group_id)
    worth = describe_worth(saved.setup.way, saved.balance, currency)
    if saved.facts["abandoned"]:
        return worth
    if sheet.standing.winner is None:
        return list(filter(None, [describe_stakes(saved.setup.rules, currency), *worth]))
    return worth + _standings(connection, saved)


def _standings(connection: Connection, saved: SavedGame) -> list[str]:
    way, wins = saved.setup.way, games_won(connection, saved)
    sizes = [len(side) for side in way.sides]
    sentences = []
    if sum(wins.evening) > 1:
        standing = describe_wins(way.side_names, sizes, wins.evening)
        if saved.facts["date"] >= tonight().isoformat():
            sentences.append(_("This evening: %(standing)s.", standing=standing))
        else:
            sentences.append(_("That evening: %(standing)s.", standing=standing))
    if sum(wins.all_time):
        standing = describe_wins(way.side_names, sizes, wins.all_time)
        sentences.append(_("All time: %(standing)s.", standing=standing))
    return sentences
