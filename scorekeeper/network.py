"""Where phones can reach this computer, read from its own adapters with no network lookup."""

import contextlib
import ipaddress
import os
import re
import socket
import sys
from typing import NamedTuple

import ifaddr
import psutil

from .settings import Settings

EVERY_NETWORK = ("0.0.0.0", "::")
# This is matched against an adapter's name on Linux and macOS, and its description on Windows.
_VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|docker|tap|tun|utun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|tailscale|tunnel|virtual|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
_WIFI_NAME = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_HOME_NETWORKS = ipaddress.ip_network("192.168.0.0/16")
_HOST_LABEL = re.compile(r"[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?")
_LISTENER_FILE = "last-listener"


class _Candidate(NamedTuple):
    """An address, after its drawbacks in order of weight, so that the best address sorts first."""

    virtual: bool
    public: bool
    not_wifi: bool
    unusual_at_home: bool
    address: str


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def is_in_container() -> bool:
    """The image sets this variable. A phone cannot reach a container's own addresses or name."""
    return bool(os.environ.get("SCOREKEEPER_IN_CONTAINER"))


def phone_addresses() -> list[str]:
    """The IPv4 addresses of the adapters that are connected, the likeliest home Wi-Fi first."""
    if is_in_container():
        return []
    unplugged, tunnels = _unplugged_and_tunnels()
    candidates = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if not isinstance(ip.ip, str) or ip.nice_name in unplugged:
                continue
            address = ipaddress.ip_address(ip.ip)
            if address.is_loopback or address.is_link_local:
                continue
            # A WireGuard tunnel can have any name, but seldom has neighbours on its network.
            tunnel = ip.nice_name in tunnels or ip.network_prefix == address.max_prefixlen
            candidates.append(
                _Candidate(
                    virtual=tunnel or bool(_VIRTUAL_NAME.search(adapter.nice_name)),
                    public=not address.is_private,
                    not_wifi=not _WIFI_NAME.search(adapter.nice_name),
                    unusual_at_home=address not in _HOME_NETWORKS,
                    address=ip.ip,
                )
            )
    return [candidate.address for candidate in sorted(candidates)]


def _unplugged_and_tunnels() -> tuple[set[str], set[str]]:
    """Return the names of those adapters. Windows keeps the address of an unplugged adapter."""
    try:
        states = psutil.net_if_stats()
    except OSError:
        # Some containers do not allow reading the adapters' state.
        states = {}
    unplugged = {name for name, state in states.items() if not state.isup}
    tunnels = {name for name, state in states.items() if "pointopoint" in state.flags}
    return unplugged, tunnels


def local_name() -> str | None:
    """This computer's NAME.local, which stays the same when the router gives it a new address.

    Nothing is looked up, so it is not known whether the computer answers to the name.
    """
    name, _, domain = socket.gethostname().lower().partition(".")
    if sys.platform == "darwin" and domain != "local":
        # The router has named this Mac, which does not answer to that name under .local.
        return None
    if is_in_container() or name == "localhost" or not _HOST_LABEL.fullmatch(name):
        return None
    return f"{name}.local"


def origin(listening_on: str, port: int) -> str:
    """The best address for a server that listens on this host and port."""
    host = listening_on
    if host in EVERY_NETWORK:
        host = next(iter(phone_addresses()), "localhost")
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{port}"


def remember_listener(settings: Settings, host: str, port: int) -> None:
    with contextlib.suppress(OSError):
        (settings.data_dir / _LISTENER_FILE).write_text(f"{host} {port}")


def group_link(settings: Settings, secret: str) -> str:
    """A group's link for the terminal: today's address, on the port that was served last."""
    try:
        host, port = (settings.data_dir / _LISTENER_FILE).read_text().split()
        served = origin(host, int(port))
    except (OSError, ValueError):
        served = origin("0.0.0.0", 8100)
    return f"{settings.public_url or served}/g/{secret}/"
