"""Format 4: stamps for copies, whole rules, and games in the order of their play."""

import itertools
from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

# Earlier formats left these out while they had their default values.
_LEFT_OUT = {
    "captain": False,
    "game_stake": None,
    "gin_boxes": 0,
    "spades_double_boxes": False,
    "third_column_double": False,
    "undercut_boxes": 0,
}
# When an earlier change was made says little, since an import may have brought it. So each gets the
# lowest stamp there is, which is later than that of a version that was never changed.
_CHANGED = 1

_GAMES = sa.table(
    "games",
    sa.column("id"),
    sa.column("rules", sa.JSON),
    sa.column("detail_stamps", sa.JSON),
    *map(sa.column, ("last_stamp", "deleted_at", "fingerprint")),
)


def upgrade() -> None:
    op.execute("ALTER TABLE groups DROP COLUMN last_choice")
    _complete_rules()
    _add_stamps()
    _stamp_games()
    _stamp_players()
    _order_games_by_play()


def _order_games_by_play() -> None:
    """A game pointed to the one that its players went on to. Now the later time says so."""
    connection = op.get_bind()
    op.execute("ALTER TABLE games RENAME COLUMN changed_at TO played_at")
    op.execute("ALTER TABLE games RENAME COLUMN left_unfinished TO is_reopened")
    op.execute(
        "UPDATE games SET played_at = played_at * 1000,"
        " is_reopened = unfinished AND rematch IS NOT NULL AND NOT is_reopened"
    )
    games = sa.table(
        "games", *map(sa.column, ("id", "uid", "rematch", "played_at", "unfinished", "is_reopened"))
    )
    times: dict[str, int] = {}
    for row in connection.execute(games.select().order_by(games.c.id.desc())).all():
        times[row.uid] = row.played_at
        # A correction gave its game a new time, though its players stayed in the next.
        was_corrected = row.is_reopened or not row.unfinished
        if was_corrected and 0 < times.get(row.rematch, 0) <= row.played_at:
            times[row.uid] = times[row.rematch] - 1
            connection.execute(games.update().filter_by(id=row.id).values(played_at=times[row.uid]))
    op.execute("ALTER TABLE games DROP COLUMN rematch")
    op.create_index("ix_games_played", "games", ["group_id", "played_at"])


def _add_stamps() -> None:
    columns: list[tuple[str, str, sa.types.TypeEngine[Any], str]] = [
        ("games", "origin", sa.Text(), ""),
        ("games", "detail_stamps", sa.JSON(none_as_null=True), "{}"),
        ("games", "last_stamp", sa.BigInteger(), "0"),
        ("rounds", "stamp", sa.BigInteger(), "0"),
        ("players", "stamp", sa.BigInteger(), "0"),
        ("players", "known_as", sa.JSON(none_as_null=True), "[]"),
        ("earlier_wins", "stamp", sa.BigInteger(), "0"),
        ("imports", "deleted", sa.Integer(), "0"),
    ]
    for table, column, kind, default in columns:
        op.add_column(table, sa.Column(column, kind, nullable=False, server_default=default))
    op.add_column("purged_games", sa.Column("marker", sa.JSON(none_as_null=True), nullable=True))
    op.execute("UPDATE games SET origin = file_id")
    op.create_table(
        "game_markers",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("data", sa.JSON(none_as_null=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name=op.f("fk_game_markers_game_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_game_markers")),
    )


def _stamp_games() -> None:
    """The log tells which rounds were corrected or removed, and which details were changed."""
    connection = op.get_bind()
    changes = sa.table(
        "changes", *map(sa.column, ("game_id", "round_key")), sa.column("old", sa.JSON)
    )
    rounds = sa.table("rounds", *map(sa.column, ("game_id", "key", "stamp")))
    markers = sa.table("game_markers", sa.column("game_id"), sa.column("data", sa.JSON))
    details: dict[int, dict[str, int]] = defaultdict(dict)
    reworked: dict[int, dict[str, int]] = defaultdict(dict)
    for game_id, key, old in connection.execute(changes.select()):
        if old and not key:
            details[game_id] |= dict.fromkeys(old.keys() - {"deal"}, _CHANGED)
        elif old and old["round"]:
            reworked[game_id][key] = _CHANGED
    # An imported game that nobody touched may be in the bin by Undo import, which is no deletion.
    was_touched = _GAMES.c.fingerprint.is_(None) | _GAMES.c.id.in_(sa.select(changes.c.game_id))
    deleted = set(
        connection.scalars(
            sa.select(_GAMES.c.id).where(_GAMES.c.deleted_at.is_not(None), was_touched)
        )
    )
    for game_id in {*details, *reworked, *deleted}:
        its_rounds = rounds.c.game_id == game_id
        corrected = rounds.update().where(its_rounds, rounds.c.key.in_(reworked[game_id]))
        connection.execute(corrected.values(stamp=_CHANGED))
        live = {row.key: row.stamp for row in connection.execute(rounds.select().where(its_rounds))}
        data = {"removed": {key: _CHANGED for key in reworked[game_id] if key not in live}}
        if game_id in deleted:
            details[game_id]["deleted"], data["seen"] = _CHANGED, data["removed"] | live
        connection.execute(markers.insert().values(game_id=game_id, data=data))
        values = {"detail_stamps": details[game_id], "last_stamp": _CHANGED}
        connection.execute(_GAMES.update().filter_by(id=game_id).values(values))


def _stamp_players() -> None:
    """Former names come first, so that a name goes to whoever had it first."""
    connection = op.get_bind()
    players = sa.table(
        "players",
        *map(sa.column, ("id", "group_id", "name", "folded", "stamp")),
        sa.column("known_as", sa.JSON),
    )
    former = connection.execute(
        sa.text("SELECT player_id, folded FROM former_names ORDER BY id")
    ).all()
    rows = {row.id: row for row in connection.execute(players.select().order_by(players.c.id))}
    known_as: dict[int, list[str]] = defaultdict(list)
    holders: dict[tuple[int, str], list[int]] = defaultdict(list)
    present = ((row.id, row.folded) for row in rows.values())
    for id_, folded in itertools.chain(former, present):
        had_it = holders[rows[id_].group_id, folded]
        if id_ not in had_it:
            had_it.append(id_)
            known_as[id_].append(f"{folded}#{len(had_it)}" if had_it[1:] else folded)
    for id_, aliases in known_as.items():
        values = {"known_as": aliases, "stamp": _CHANGED if aliases[1:] else 0}
        connection.execute(players.update().filter_by(id=id_).values(values))


def _complete_rules() -> None:
    """Undo compares a change's rules with the game's, so both are completed."""
    connection = op.get_bind()
    for id_, rules in connection.execute(sa.select(_GAMES.c.id, _GAMES.c.rules)).all():
        connection.execute(_GAMES.update().filter_by(id=id_).values(rules=_LEFT_OUT | rules))
    changes = sa.table(
        "changes", sa.column("id"), sa.column("old", sa.JSON), sa.column("new", sa.JSON)
    )
    of_rules = changes.select().where(sa.cast(changes.c.new, sa.Text).contains('"rules"'))
    for id_, old, new in connection.execute(of_rules).all():
        values = {"old": _with_whole_rules(old), "new": _with_whole_rules(new)}
        connection.execute(changes.update().filter_by(id=id_).values(values))


def _with_whole_rules(facts: dict[str, Any]) -> dict[str, Any]:
    return facts | {"rules": _LEFT_OUT | facts["rules"]} if "rules" in facts else facts
