"""The address at which phones can reach this machine, read from its interfaces."""

import contextlib
import ipaddress

import ifaddr

from .settings import Settings

EVERY_NETWORK = ("0.0.0.0", "::")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "bridge")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def phone_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest home Wi-Fi first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in ("virtual", "vpn"))
        for ip in adapter.ips:
            if isinstance(ip.ip, str):
                address = ipaddress.ip_address(ip.ip)
                if not (address.is_loopback or address.is_link_local):
                    home = ip.ip.startswith("192.168.")
                    ranked.append((virtual, not address.is_private, not home, ip.ip))
    return [address for *_, address in sorted(ranked)]


def origin(listening_on: str, port: int) -> str:
    """The best address for a server that listens on this host and port."""
    host = listening_on
    if host in EVERY_NETWORK:
        host = next(iter(phone_addresses()), "localhost")
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def remember_listener(settings: Settings, host: str, port: int) -> None:
    with contextlib.suppress(OSError):
        (settings.data_dir / "last-listener").write_text(f"{host} {port}")


def group_link(settings: Settings, secret: str) -> str:
    """A group's link for the terminal: today's address, on the port that was served last."""
    try:
        host, port = (settings.data_dir / "last-listener").read_text().split()
        served = origin(host, int(port))
    except (OSError, ValueError):
        served = origin("0.0.0.0", 8100)
    return f"{settings.public_url or served}/g/{secret}/"
