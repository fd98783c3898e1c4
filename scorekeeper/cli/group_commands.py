"""The commands that list, fill and export groups."""

import datetime
import json
import re
import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import PureWindowsPath
from typing import Any

import click
from sqlalchemy import Connection

from scorekeeper.errors import ScorekeeperError
from scorekeeper.files.demo import demo_season
from scorekeeper.files.findings import Reading
from scorekeeper.files.spreadsheets.plan import Options
from scorekeeper.network import group_link
from scorekeeper.services.transfer.exporting import group_file
from scorekeeper.services.transfer.importing import has_extras, import_reading
from scorekeeper.settings import Settings
from scorekeeper.store import groups
from scorekeeper.store.database.connection import BIN_DAYS, DAY, now
from scorekeeper.store.database.schema import open_database
from scorekeeper.store.housekeeping import discard_group
from scorekeeper.store.players import list_players
from scorekeeper.wording.copy_words import describe_other_games
from scorekeeper.wording.figures import counted

from .file_options import file_options, read_named_file

MAX_DEMO_GAMES = 100_000
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


@click.command("groups")
@click.option("--new", is_flag=True, help="Make an empty group.")
@click.option("--restore", metavar="LINK", help="Bring back a deleted group.")
def groups_command(new: bool, restore: str | None) -> None:
    """List every group with its link."""
    if new and restore is not None:
        raise click.UsageError("--new and --restore cannot be used together.")
    settings = Settings.from_environment()
    with closing(open_database(settings)) as database:
        if new:
            with database.writing() as connection:
                secret = groups.make_group(connection).secret
            print(group_link(settings, secret))
            return
        if restore is not None:
            secret = groups.secret_in(restore)
            with database.writing() as connection:
                groups.restore_group(connection, secret)
            print(group_link(settings, secret))
            return
        with database.reading() as connection:
            listed = groups.list_groups(connection)
            listed = [
                g for g in listed if not g.deleted_at or g.deleted_at > now() - BIN_DAYS * DAY
            ]
            for group in listed:
                print(f"{group_link(settings, group.secret)}  {_about(connection, group)}")
    if not listed:
        print("No groups yet. The first game makes one.")


@click.command("import")
@file_options
@click.option("--group", metavar="LINK", help="Default: a new group.")
def import_command(file: str, group: str | None, **options: Any) -> None:
    """Store the games in a game file or spreadsheet.

    FILE is JSON, CSV, TSV or a workbook, or - for standard input.
    """
    _store(read_named_file(file, Options(**options)), file, group)


@click.command("demo")
@click.option("--games", type=int, default=60, metavar="N", help="Default: 60.")
@click.option("--seed", type=int, default=1, help="Default: 1.")
def demo_command(games: int, seed: int) -> None:
    """Make a separate group with a season of made-up games."""
    if not 1 <= games <= MAX_DEMO_GAMES:
        raise ScorekeeperError(f"--games takes 1 to {MAX_DEMO_GAMES:,}, not {games}.")
    today = datetime.datetime.now().astimezone().date()
    _store(demo_season(games, seed, today), "Demo season", None)


@click.command("export")
@click.option("--group", metavar="LINK", help="Needed if there is more than one.")
def export_command(group: str | None) -> None:
    """Write a group's game file to standard output."""
    with closing(open_database(Settings.from_environment())) as database, database.reading() as c:
        pieces = group_file(c, _named_or_only_group(c, group))
        sys.stdout.writelines(map(_escaped, pieces))


def _escaped(piece: str) -> str:
    """Escape the JSON to ASCII, because PowerShell 5.1 garbles other redirected characters."""
    return _NOT_ASCII.sub(lambda found: json.dumps(found[0]).strip('"'), piece)


def _store(reading: Reading, name: str, link: str | None) -> None:
    if not reading.records and not has_extras(reading) and link is None:
        raise ScorekeeperError(f"{name} holds no games.")
    settings = Settings.from_environment()
    with closing(open_database(settings)) as database:
        if link is None:
            with database.writing() as connection:
                group = groups.make_group(connection)
        else:
            with database.reading() as connection:
                group = groups.find_group(connection, groups.secret_in(link))
        try:
            file_name = PureWindowsPath(name).name
            warn = partial(print, file=sys.stderr)
            done = import_reading(database, group.id, file_name, reading, _Progress(), warn)
        except BaseException:
            if link is None:
                with suppress(ScorekeeperError):
                    discard_group(database, group.id)
            raise
    others = describe_other_games(done.updated, done.restored, done.deleted, done.known)
    print(f"Imported {counted(done.total, 'game')}.", *others)
    print(group_link(settings, group.secret))


class _Progress:
    """Reports each thousand games, so that short work stays quiet."""

    thousands = 0

    def __call__(self, written: int, total: int) -> None:
        if written // 1000 > self.thousands:
            self.thousands = written // 1000
            print(f"Stored {written:,} of {total:,} games", file=sys.stderr)


def _named_or_only_group(connection: Connection, link: str | None) -> int:
    if link is not None:
        return groups.find_group(connection, groups.secret_in(link)).id
    live = [group for group in groups.list_groups(connection) if not group.deleted_at]
    if not live:
        raise ScorekeeperError("There is no group to export.")
    if len(live) > 1:
        raise ScorekeeperError(
            f"There are {len(live)} groups. Name one with --group LINK; `scorekeeper groups` "
            "lists them."
        )
    return live[0].id


def _about(connection: Connection, group: groups.GroupOverview) -> str:
    names = [player.name for player in list_players(connection, group.id)]
    parts = [", ".join(names[:6]) + (" and others" if names[6:] else "") or "no players"]
    parts.append(counted(group.games, "game"))
    if group.played_at:
        parts.append(f"last played {_day(group.played_at)}")
    if group.deleted_at:
        parts.append(f"DELETED {_day(group.deleted_at)}, --restore LINK brings it back")
    return "; ".join(parts)


def _day(seconds: int) -> datetime.date:
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC).astimezone().date()
