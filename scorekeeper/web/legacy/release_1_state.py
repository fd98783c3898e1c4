"""The JSON in a game's page that release 1's script, and programs written for it, read."""

from flask import url_for

from scorekeeper.codec.shapes import Json
from scorekeeper.services.games.deciding import digest
from scorekeeper.store.games.stored_game import StoredGame
from scorekeeper.web.common.assets import release
from scorekeeper.web.play.facts import standing_facts
from scorekeeper.wording.rule_words import goal


def poll_text(revision: int) -> str:
    """What a poll answers. A page that was made with another answer is out of date."""
    return f"{revision} {release()}"


def page_state(stored: StoredGame, notice: str) -> Json:
    game, way = stored.setup, stored.setup.way
    return {
        "way": way.name,
        "players": game.players,
        "sides": way.sides,
        "rules": game.rules.settings(),
        "most": way.max_deadwood,
        "standing": standing_facts(stored.sheet_end.standing) | {"deal": stored.facts["deal"]},
        "uid": stored.uid,
        "pulse": poll_text(stored.revision),
        "last": stored.rounds.last_key,
        "goal": goal(game.rules),
        "abandoned": stored.facts["abandoned"],
        "undo": stored.undo,
        "redo": stored.redo,
        "file": _file(stored),
        "notice": notice,
        "rematch": stored.rematch and url_for("game.show", uid=stored.rematch),
        "panel": digest(game.players, stored.facts["rules"])[:6],
    }


def _file(stored: StoredGame) -> Json:
    """Return enough to write a game file. A long game's earlier rounds become opening totals."""
    start, game = stored.sheet_end.start, stored.setup
    file = {
        "id": stored.file_id,
        "date": stored.facts["date"] or None,
        "dealer": start.seating.dealer,
        "rounds": [round_.data for round_ in stored.rounds.after(start.entered)],
    }
    totals = zip(game.way.sides, start.columns[0].totals, strict=True)
    if opening := {seats[0]: total for seats, total in totals if total}:
        file["opening"] = opening
    if start.entered and game.rules.round_limit:
        left = max(game.rules.round_limit - start.played, 1)
        file["rules"] = game.rules.settings() | {"round_limit": left}
    return file
