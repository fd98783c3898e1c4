"""A private PostgreSQL server on loopback, from whichever installation the machine has."""

import importlib.util
import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.servers import free_port


def find_programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return Path(initdb).parent if initdb and importlib.util.find_spec("psycopg") else None


class Postgres:
    def __init__(self, programs):
        self.programs, self.port = programs, free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="scorekeeper-postgres-"))
        self.numbers = itertools.count()
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self.start()

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories= -c fsync=off"
        self._run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-m", "fast")

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def new_database(self, like=None):
        """Its URL, in the spelling that hosting services hand out."""
        name = f"test{next(self.numbers)}"
        self._sql(f"CREATE DATABASE {name} TEMPLATE {_name(like) if like else 'template0'}")
        return self._url(name)

    def drop_database(self, url):
        self._sql(f"DROP DATABASE {_name(url)} WITH (FORCE)")

    def _url(self, name):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def _sql(self, statement):
        import psycopg

        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)


def _name(url):
    return url.rpartition("/")[2]
