"""Groups, and the links that open them."""

import re
import secrets
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from scorekeeper.codec.records import SavedRules
from scorekeeper.gin.names import fold
from scorekeeper.gin.presets import make_rules
from scorekeeper.gin.rules import Rules
from scorekeeper.i18n import Message

from .database.connection import BIN_DAYS, DAY, now
from .failures import NotFoundError
from .games.visibility import live_games
from .models.games import ChangeRow, GameRow, SeatRow
from .models.groups import GroupRow, SavedRulesRow

SECRET_PATTERN = "[A-Za-z0-9_-]{22}"
NO_SUCH_LINK = Message(
    "This link opens no group. It may have been replaced: ask another player to tap Add a phone."
)

_RECENT_CHANGES = 40
_BY_SECRET = select(GroupRow.id).where(
    GroupRow.secret == bindparam("secret"), GroupRow.deleted_at.is_(None)
)
_SEAT_COUNT = select(func.count()).where(SeatRow.game_id == GameRow.id).scalar_subquery()
_LAST_STARTED = (
    select(_SEAT_COUNT, GameRow.rules, GameRow.id, GameRow.unfinished)
    .where(live_games(bindparam("group_id")), GameRow.played_at > 0)
    .order_by(GameRow.id.desc())
    .limit(1)
)


class Group(NamedTuple):
    id: int
    secret: str


class GroupOverview(NamedTuple):
    id: int
    secret: str
    deleted_at: int | None
    games: int
    played_at: int | None


def new_secret() -> str:
    """A secret has 128 bits. It starts with a letter, so that no command takes it for an option."""
    while not (secret := secrets.token_urlsafe(16))[0].isalpha():
        pass
    return secret


def secret_in(link: str) -> str:
    """The secret of a whole link, or of just the secret."""
    found = re.search(f"(?:^|/g/)({SECRET_PATTERN})(?:$|[/?#])", link.strip())
    if not found:
        raise NotFoundError("That is not a group's link. One looks like http://…/g/…/.")
    return found[1]


def group_if_any(connection: Connection, secret: str) -> Group | None:
    group_id = connection.scalar(_BY_SECRET, {"secret": secret})
    return None if group_id is None else Group(group_id, secret)


def find_group(connection: Connection, secret: str) -> Group:
    if group := group_if_any(connection, secret):
        return group
    raise NotFoundError(NO_SUCH_LINK)


def lock_group(connection: Connection, group_id: int) -> None:
    """Serialise changes to a group's players and imports."""
    query = select(GroupRow.id).where(GroupRow.id == group_id)
    connection.execute(query.with_for_update(key_share=True))


def make_group(connection: Connection, maker: str | None = None, form: str | None = None) -> Group:
    secret = new_secret()
    values = {"secret": secret, "created_at": now(), "maker": maker, "form": form}
    group_id = connection.execute(insert(GroupRow).returning(GroupRow.id), values).scalar_one()
    return Group(group_id, secret)


def made_by_form(connection: Connection, maker: str, form: str) -> Group | None:
    query = select(GroupRow.id, GroupRow.secret).filter_by(maker=maker, form=form, deleted_at=None)
    row = connection.execute(query).first()
    return Group(*row) if row else None


def made_in_last_hour(connection: Connection, maker: str) -> int:
    """Count the maker's new groups, and make their other requests wait until the commit."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(maker))))
    recent = (GroupRow.maker == maker, GroupRow.created_at > now() - 3600)
    return connection.execute(select(func.count()).where(*recent)).scalar_one()


def replace_link(connection: Connection, group: Group) -> Group:
    secret = new_secret()
    changed = connection.execute(
        update(GroupRow).where(GroupRow.secret == group.secret).values(secret=secret, form=None)
    )
    if not changed.rowcount:
        raise NotFoundError(NO_SUCH_LINK)
    return Group(group.id, secret)


def update_group(connection: Connection, group_id: int, **values: Any) -> None:
    connection.execute(update(GroupRow).filter_by(id=group_id).values(values))


def restore_group(connection: Connection, secret: str) -> None:
    recent = (GroupRow.secret == secret, GroupRow.deleted_at > now() - BIN_DAYS * DAY)
    if not connection.execute(update(GroupRow).where(*recent).values(deleted_at=None)).rowcount:
        raise NotFoundError(f"No group with that link was deleted in the last {BIN_DAYS} days.")


def list_groups(connection: Connection) -> list[GroupOverview]:
    """The group that played last comes first. An import or the demo does not count as playing."""
    games = select(func.count()).where(live_games(GroupRow.id)).correlate(GroupRow)
    played = select(func.max(GameRow.played_at) // 1000).where(GameRow.group_id == GroupRow.id)
    query = select(GroupRow.id, GroupRow.secret, GroupRow.deleted_at).add_columns(
        games.scalar_subquery(), played.scalar_subquery()
    )
    groups = [GroupOverview(*row) for row in connection.execute(query)]
    return sorted(groups, key=lambda group: (group.played_at or 0, group.id), reverse=True)


def last_choice(connection: Connection, group_id: int) -> SavedRules | None:
    """The rules of the game that was started last, as they are now."""
    row = connection.execute(_LAST_STARTED, {"group_id": group_id}).first()
    if row is None:
        return None
    rules = make_rules(row.rules)
    if rules.round_limit and not row.unfinished:
        rules = replace(rules, round_limit=_limit_while_in_play(connection, row.id, rules))
    return SavedRules("", row[0], rules)


def _limit_while_in_play(connection: Connection, game_id: int, rules: Rules) -> int | None:
    """Counting a game as it stands after 3 rounds sets a limit of 3, which is for it alone."""
    query = select(ChangeRow.old, ChangeRow.new).filter_by(game_id=game_id, taken_back=False)
    for old, new in connection.execute(query.order_by(ChangeRow.id.desc()).limit(_RECENT_CHANGES)):
        if old and "rules" in old and old["rules"].get("round_limit") != rules.round_limit:
            return make_rules(old["rules"]).round_limit
        if old and new and new.get("round") and not old["round"]:
            break
    return rules.round_limit


def saved_rules(connection: Connection, group_id: int) -> dict[int, SavedRules]:
    query = select(SavedRulesRow).where(SavedRulesRow.group_id == group_id)
    return {
        row.id: SavedRules(row.name, row.players, make_rules(row.rules))
        for row in connection.execute(query.order_by(SavedRulesRow.folded))
    }


def save_rules(connection: Connection, group_id: int, saved: SavedRules) -> None:
    """Saving under a name that is in use replaces those rules."""
    lock_group(connection, group_id)
    key = {"group_id": group_id, "folded": fold(saved.name)}
    connection.execute(delete(SavedRulesRow).filter_by(**key))
    values = {"name": saved.name, "players": saved.players, "rules": saved.rules.settings()}
    connection.execute(insert(SavedRulesRow), key | values)


def forget_rules(connection: Connection, group_id: int, rules_id: int) -> None:
    query = delete(SavedRulesRow).filter_by(group_id=group_id, id=rules_id)
    if not connection.execute(query).rowcount:
        raise NotFoundError(Message("Those house rules are no longer saved."))


def has_any_group(connection: Connection) -> bool:
    query = select(GroupRow.id).where(GroupRow.deleted_at.is_(None)).limit(1)
    return connection.scalar(query) is not None
