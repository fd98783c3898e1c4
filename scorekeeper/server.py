"""Running the app on waitress, and telling people where to find it."""

import contextlib
import datetime
import errno
import logging
import os
import select
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

import segno
from waitress.server import create_server

from . import network
from .errors import ScorekeeperError
from .logs import RepeatedWarnings, keep_links_out_of
from .services.transfer.exporting import MAX_EXPORTS_IN_PROGRESS
from .settings import Settings
from .store.database.backups import keep_daily_copy
from .store.database.connection import Database
from .store.groups import list_groups
from .store.housekeeping import clear_out
from .web import create_app
from .web.transfer.import_routes import MAX_UPLOAD

# Four threads are always left for play, however many exports are asked for.
_THREADS = MAX_EXPORTS_IN_PROGRESS + 4
_MAX_CONNECTIONS = 900
# Windows can watch 512 sockets at most.
_MAX_CONNECTIONS_ON_WINDOWS = 480
# A connection has its socket, and may have a temporary file for a large upload or reply.
_FILES_PER_CONNECTION = 2
# These files are kept for the database's connections, templates, backups and the like.
_RESERVED_FILES = 100
# Where there is no poll(), select() takes only the descriptors below this.
_MAX_FILES_WITHOUT_POLL = 1024
_STALLED_SECONDS = 120
# A save gives up Python's lock at each database call, and waits this long to get it back from a
# thread that is reading an upload. The default is five times as long.
_THREAD_TURN_SECONDS = 0.001
# Ctrl+C may come while the daily copy is being written. Docker kills a server after ten seconds.
_SECONDS_TO_FINISH_UPKEEP = 8
_HOUR = 3600


def serve(settings: Settings, host: str, port: int) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    keep_links_out_of("waitress", __name__)
    logging.getLogger("waitress").addFilter(RepeatedWarnings())
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    with _bind(host, port) as listener:
        _drop_stalled_readers(listener)
        _serve_on(listener, settings, host)


def _serve_on(listener: socket.socket, settings: Settings, host: str) -> None:
    port = listener.getsockname()[1]
    app = create_app(settings)
    app.config["LISTENING_ON"] = host
    database = app.extensions["database"]
    server = create_server(app, sockets=[listener], **_waitress_options(settings))
    network.remember_listener(settings, host, port)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    _announce(settings, database, host, port)
    stopping = threading.Event()
    upkeep = threading.Thread(
        target=_maintain_hourly, args=(database, settings, stopping), daemon=True
    )
    upkeep.start()
    try:
        server.run()
    finally:
        stopping.set()
        upkeep.join(_SECONDS_TO_FINISH_UPKEEP)
        database.close()
    # Waitress returns in the same way after a signal and after a fault, but only a fault makes
    # it close the socket. A service manager needs the exit status, to start the app again.
    if listener.fileno() == -1:
        raise ScorekeeperError("The server stopped because of the error above.")


def _bind(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            backlog=1024,
            # The address that phones are given is an IPv4 one.
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except OverflowError:
        raise ScorekeeperError(f"A port is a number from 0 to 65535, not {port}.") from None
    except (TypeError, UnicodeError):
        raise ScorekeeperError(f"Cannot listen on {host!r}: that is not a host name.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ScorekeeperError(
                f"Port {port} is in use. Is the app already running? If not, add --port {port + 1}."
            ) from None
        # create_server adds the address to the message of the error that it caught.
        cause = getattr(error.__context__, "strerror", None) or error.strerror or error
        raise ScorekeeperError(f"Cannot listen on {host}, port {port}: {cause}.") from None


def _drop_stalled_readers(listener: socket.socket) -> None:
    """Waitress times out a silent client, but not one that has stopped reading its reply.

    Linux can close such a connection itself. Accepted sockets inherit the option.
    """
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        with contextlib.suppress(OSError):
            milliseconds = _STALLED_SECONDS * 1000
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, milliseconds)


def _connection_limit() -> int:
    """Raise the limit on open files as far as needed and allowed, and stay within it."""
    if os.name == "nt":
        return _MAX_CONNECTIONS_ON_WINDOWS
    import resource

    files = _RESERVED_FILES + _MAX_CONNECTIONS * _FILES_PER_CONNECTION
    if not hasattr(select, "poll"):
        files = _MAX_FILES_WITHOUT_POLL
    current, allowed = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed != resource.RLIM_INFINITY:
        files = min(files, allowed)
    if current != resource.RLIM_INFINITY and current < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, allowed))
    connections = (files - _RESERVED_FILES) // _FILES_PER_CONNECTION
    if connections < _THREADS:
        raise ScorekeeperError(
            f"The system lets the app open only {files} files. Raise that to 256 or more."
        )
    return connections


def _waitress_options(settings: Settings) -> dict[str, Any]:
    options: dict[str, Any] = {
        "ident": "",
        "threads": _THREADS,
        "connection_limit": _connection_limit(),
        "channel_timeout": _STALLED_SECONDS,
        # Waitress makes a thread wait once this much of a reply is unsent. With no such limit,
        # the rest goes to a temporary file, as an upload does until it has all arrived.
        "outbuf_high_watermark": sys.maxsize,
        # A phone that goes out of range is no fault, and would get a traceback.
        "log_socket_errors": False,
        "asyncore_use_poll": True,
        # This is above the app's own limit, so that a somewhat larger file gets the app's clear
        # refusal.
        "max_request_body_size": 4 * MAX_UPLOAD,
    }
    if settings.trusted_proxy:
        options["trusted_proxy"] = settings.trusted_proxy
        options["trusted_proxy_headers"] = {
            "x-forwarded-for",
            "x-forwarded-proto",
            "x-forwarded-host",
        }
    return options


def _announce(settings: Settings, database: Database, host: str, port: int) -> None:
    address = settings.public_url or network.origin(host, port)
    print(f"Gin Rummy Scorekeeper is running at {address}/")
    only_here = network.is_loopback(urlsplit(address).hostname or "")
    reachable = bool(settings.public_url) or not only_here
    if host in network.EVERY_NETWORK and reachable and not settings.public_url:
        print(f"Phones on the same Wi-Fi can reach it. On this computer: http://localhost:{port}/")
        print("If the firewall asks, allow Python on private networks.")
        for other in network.phone_addresses()[1:]:
            print(f"If a phone cannot open it, try http://{other}:{port}/")
    elif not reachable and network.is_in_container():
        print("That is on the container's host, if it publishes this port. Phones open the host's")
        print("own address. Set SCOREKEEPER_PUBLIC_URL to that, for a QR code here.")
    elif not reachable:
        print("Only this computer can reach it.")
    link = f"{address}/"
    # Output that is not a terminal may be a log, and a group's link is its key.
    if sys.stdout.isatty():
        with database.reading() as connection:
            groups = [group for group in list_groups(connection) if not group.deleted_at]
        if groups:
            link += f"g/{groups[0].secret}/"
            print(f"The group that played last: {link}")
    if reachable:
        print("Scan this with a phone's camera:")
        segno.make_qr(link).terminal(compact=True, border=2)
    print("`scorekeeper groups` lists every group's link. Ctrl+C stops the app.", flush=True)


def _maintain_hourly(database: Database, settings: Settings, stopping: threading.Event) -> None:
    while True:
        with _logged("The daily copy failed"):
            keep_daily_copy(database, settings, datetime.datetime.now().astimezone().date())
        with _logged("Emptying the bin failed"):
            clear_out(database)
        if stopping.wait(_HOUR):
            return


@contextlib.contextmanager
def _logged(failure: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        logging.getLogger(__name__).warning("%s: %s", failure, error)
