"""A static host on loopback, with the pocket edition under a path."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from scorekeeper.web import pocket
from tests.support.servers import free_port

PATH = "/our games/gin/"


class _Handler(SimpleHTTPRequestHandler):
    def send_head(self):
        """Like several common hosts, it serves a folder's page with no redirect to a last slash."""
        if self.path.endswith("/gin"):
            self.path += "/"
        return super().send_head()

    def log_message(self, *_):
        self.server.requests.append(f"{self.command} {self.path}")


class StaticHost:
    def __init__(self, root):
        self.root, self.port, self.requests = root, free_port(), []
        self.folder = root / PATH.strip("/")
        pocket.write_pocket(self.folder)

    @property
    def address(self):
        """Loopback is a secure context, as an HTTPS host is."""
        return f"http://127.0.0.1:{self.port}{PATH.replace(' ', '%20')}"

    def start(self):
        handler = partial(_Handler, directory=self.root)
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), handler)
        self._server.requests = self.requests
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def publish_newer_build(self, monkeypatch, mark):
        """Its script differs by one line, which gives the page `window.build`."""

        def contents(name, real=pocket.contents):
            line = f';window.build = "{mark}";' if name == "pocket/pocket.js" else ""
            return real(name) + line.encode()

        with monkeypatch.context() as patched:
            patched.setattr(pocket, "contents", contents)
            pocket.write_pocket(self.folder)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
