"""The commands that run the app, look after its database, and write the pocket edition."""

import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from scorekeeper.errors import ScorekeeperError
from scorekeeper.server import serve
from scorekeeper.settings import Settings
from scorekeeper.store.database.backups import back_up, restore
from scorekeeper.store.database.connection import database_url
from scorekeeper.store.database.schema import open_database
from scorekeeper.web.pocket import write_pocket


@click.command("serve")
@click.option("--host", default="0.0.0.0", help="Default: every network of this machine.")
@click.option("--port", type=int, default=8100, help="Default: 8100.")
def serve_command(host: str, port: int) -> None:
    """Start the app (the default)."""
    serve(Settings.from_environment(), host, port)


@click.command("backup")
@click.argument("file")
def backup_command(file: str) -> None:
    """Copy the database to a file."""
    settings = Settings.from_environment()
    url = database_url(settings)
    if url.get_backend_name() == "sqlite" and not Path(str(url.database)).exists():
        raise ScorekeeperError(f"There is no database to back up at {url.database}.")
    with _cleaning_up_when_terminated(), closing(open_database(settings)) as database:
        back_up(database, Path(file))
    print(f"Backed up to {file}. It holds every group's link, so keep it private.")


@click.command("restore")
@click.argument("file")
def restore_command(file: str) -> None:
    """Replace the database with a backup."""
    with _cleaning_up_when_terminated():
        replaced = restore(Settings.from_environment(), Path(file))
    if replaced:
        print(f"Restored {file}. What it replaced is kept in {replaced}")
    else:
        print(f"Restored {file}.")


@click.command("pocket")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def pocket_command(folder: Path) -> None:
    """Write the edition that needs no server."""
    write_pocket(folder)
    print(f"Wrote the pocket edition to {folder}. Put that folder on any HTTPS host.")


@contextmanager
def _cleaning_up_when_terminated() -> Iterator[None]:
    """Turn SIGTERM into an exit with a shell's status, so that a half-written copy is removed."""
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
