import os
from typing import NamedTuple

import pytest

from scorekeeper.cli import main
from tests.support.servers import environment


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def link(self):
        """The path of the link that was printed last."""
        assert self.status == 0, self.err
        return "/" + self.out.splitlines()[-1].split("/", 3)[3]

    @property
    def refusal(self):
        """Its one line."""
        (line,) = self.err.splitlines()
        assert (self.status, self.out) == (1, "")
        return line.removeprefix("scorekeeper: ")


@pytest.fixture
def command(capsys, monkeypatch):
    """Runs a command in this process, on the given settings."""

    def run(settings, *arguments, **more_settings):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", environment(settings, **more_settings))
            return Finished(main(list(map(str, arguments))), *capsys.readouterr())

    return run
