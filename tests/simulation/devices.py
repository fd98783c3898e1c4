"""Phones and their tabs. The play screen's script runs in Node, and its requests reach the app."""

import datetime
import json
import os
import subprocess
from itertools import count
from pathlib import Path
from types import SimpleNamespace

from scorekeeper.web.common.assets import joined
from tests.simulation.results import who
from tests.support.node import NODE
from tests.support.pages import Page
from tests.support.phone import SCRIPT, Phone

HERE = Path(__file__).parent
TAB_SOURCE = joined(HERE / "tab.js")
_FORM = "application/x-www-form-urlencoded"
_MAX_REQUESTS_IN_A_TURN = 400
_tab_ids = count()


class Clock:
    def __init__(self):
        self.moment = datetime.datetime(2026, 3, 14, 19, tzinfo=datetime.UTC)

    def time(self):
        return self.moment.timestamp()

    def advance(self, **length):
        self.moment += datetime.timedelta(**length)

    @property
    def local(self):
        return self.moment.replace(tzinfo=None).isoformat()


class Node:
    def __init__(self):
        self.process = subprocess.Popen(
            [NODE, HERE / "browsers.mjs"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"TZ": "UTC"},
        )
        self.clock, self._source = Clock(), None

    def reset(self, seed, source=TAB_SOURCE):
        self.clock = Clock()
        self.ask("reset", source != self._source and source, seed + 1)
        self._source = source

    def ask(self, *command):
        print(json.dumps([self.clock.time() * 1000, *command]), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply.get("result")

    def close(self):
        self.process.communicate()


class Device(Phone):
    """Its network is "up", "down", or "deaf" when requests arrive and replies are lost."""

    def __init__(self, app, node, name):
        super().__init__(app)
        self.node, self.name, self.network = node, name, "up"

    def tab_at(self, home, fragment=""):
        """The screen's own page, which the browser has cached."""
        return Tab(self, home, fragment)

    def tab_by_link(self, address):
        """A game's own page, which needs the server."""
        reply = self.client.get(address)
        fragment = reply.headers.get("Location", "").partition("#")[2]
        if reply.status_code == 302:
            reply = self.client.get(reply.headers["Location"].partition("#")[0])
        root = Page(reply.text).root
        if not (facts := list(root.all("script", id="facts"))):
            return None
        home = root.one(id="screen").attrs["data-home"]
        return Tab(self, home, fragment, json.loads(facts[0].children[0]))

    def serve(self, url, body=None):
        if self.network == "down":
            return None
        method = "POST" if body else "GET"
        reply = self.client.open(url, method=method, data=body, content_type=_FORM, headers=SCRIPT)
        if self.network == "deaf":
            return None
        return {"status": reply.status_code, "text": reply.text, "headers": list(reply.headers)}


class Tab:
    def __init__(self, device, home, fragment, facts=None):
        self.device, self.node, self.id, self.home = device, device.node, next(_tab_ids), home
        self._reply = None
        self.node.ask("open", self.id, device.name, home, f"#{fragment}")
        self._call("arrive", facts)

    def look(self):
        screen = SimpleNamespace(**{"uid": None, "sheets": None, "tables": ()} | self._call("look"))
        screen.tables = [sorted(map(who, names)) for names in screen.tables]
        return screen

    def held(self):
        """Every game in the phone's storage."""
        return self._call("held")

    def figures(self, game):
        return self._call("figures", game)

    def press(self, *names):
        self._call("press", *names)

    def submit(self, **fields):
        self._call("submit", {name: str(value) for name, value in fields.items()})

    def follow(self, uid):
        self._call("follow", f"#{uid}")

    def download(self):
        self.press("Menu", "Download game file")
        return self.node.ask("download", self.id)

    def sync(self, pauses=lambda: False):
        """One turn. If `pauses`, a reply stays on its way until the next call."""
        for _ in range(_MAX_REQUESTS_IN_A_TURN):
            request = self.node.ask("proceed", self.id, self._reply)
            self._reply = request and self.device.serve(**request)
            if request is None or pauses():
                return
        raise AssertionError(f"{self.device.name} goes on asking: {request}")

    def _call(self, *call):
        return self.node.ask("call", self.id, *call)
