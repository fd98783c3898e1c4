"""The `scorekeeper` command."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from scorekeeper.errors import ScorekeeperError

# Each command maps to its module, which defines it as `NAME_command`.
_MODULES = {
    "serve": "host_commands",
    "score": "score_commands",
    "deadwood": "score_commands",
    "groups": "group_commands",
    "import": "group_commands",
    "export": "group_commands",
    "demo": "group_commands",
    "backup": "host_commands",
    "restore": "host_commands",
    "pocket": "host_commands",
}


class _LazyGroup(click.Group):
    """Loads a command on demand, so that scoring a file does not wait for Flask or SQLAlchemy."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"{__name__}.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0].startswith(("--host", "--port")):
        words.insert(0, "serve")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would otherwise write a redirected sheet in a code page that loses names.
        sys.stdout.reconfigure(encoding="utf-8")
    commands = _LazyGroup(help="Keep score of Gin Rummy.")
    try:
        with commands.make_context("scorekeeper", words, help_option_names=["-h", "--help"]) as ctx:
            commands.invoke(ctx)
        sys.stdout.flush()
    except click.exceptions.Exit as finished:
        return finished.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except ScorekeeperError as error:
        print(f"scorekeeper: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            where = f"{error.filename}: " if error.filename else ""
            print(f"scorekeeper: {where}{error.strerror or error}.", file=sys.stderr)
        _drop_unwritable_output()
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _drop_unwritable_output() -> None:
    """Send unwritten output to the null device, or Python would retry on exit and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
