"""A server that starts in a moment, forked from a process that has only loaded the code."""

import multiprocessing
import os
import sys
import tempfile

from flask import Flask
from jinja2 import FileSystemBytecodeCache

from scorekeeper.cli import main
from tests.support.servers import Server, wait_until

_COMPILED_TEMPLATES = tempfile.TemporaryDirectory(prefix="scorekeeper-templates-")


class ForkedServer(Server):
    def start(self):
        can_fork = "forkserver" in multiprocessing.get_all_start_methods()
        context = multiprocessing.get_context("forkserver" if can_fork else "spawn")
        context.set_forkserver_preload(
            ["pytest", "scorekeeper.cli.host_commands", "sqlalchemy.dialects.sqlite", __name__]
        )
        self.log.write_text("")
        arguments = (self.environment, self.port, self.log, _COMPILED_TEMPLATES.name)
        self.process = context.Process(target=_serve, args=arguments)
        self.process.start()
        wait_until(lambda: "Ctrl+C" in self.output or not self.process.is_alive())
        assert self.process.is_alive(), self.output
        return self

    def kill(self):
        self.process.kill()
        self.process.join()


def _serve(environment, port, log, templates):
    os.environ.clear()
    os.environ.update(environment)
    Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(templates)}
    sys.stdout = sys.stderr = log.open("a", buffering=1, encoding="utf-8")
    sys.exit(main(["serve", "--host", "127.0.0.1", "--port", str(port)]))
