"""Where people reach this server."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

from campaign.config.folder import read_note, write_note

DEFAULT_PORT = 8000
# Adapters of containers, virtual machines and VPNs, which phones in the room cannot reach.
# Linux and macOS give a short name, and Windows a description.
VIRTUAL = re.compile(
    r"^(br-|veth|virbr|vbox|vm|lx[cd]|incus|cni|podman|bridge|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|docker|virtual|hyper-v|vpn|tunnel|wireguard|tailscale|zerotier|hamachi|nordlynx"
)
WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11")
WIRED = re.compile(r"^(en|eth)|ethernet|gbe")  # and a Mac's Wi-Fi, which is en0


def lan_hosts() -> list[str]:
    """This machine's addresses, the likeliest to be on the room's Wi-Fi first, then its names."""
    ranked = sorted(
        (
            _unlikeliness(adapter.nice_name.lower()),
            not address.is_private,
            not str(address).startswith("192.168."),
            str(address),
        )
        for adapter in ifaddr.get_adapters()
        for address in (ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not (address.is_loopback or address.is_link_local)
    )
    name = socket.gethostname().lower().removesuffix(".local")
    return [*(rank[-1] for rank in ranked), name, f"{name}.local"] if ranked else []


def _unlikeliness(adapter: str) -> int:
    if VIRTUAL.search(adapter):
        return 3
    return 0 if WIRELESS.search(adapter) else 1 if WIRED.search(adapter) else 2


def for_phones(request: HttpRequest) -> str:
    """The address to put in a link for another device. Empty if there is none."""
    if settings.LAN_HOSTS and not settings.PUBLIC_URL:
        return f"http://{settings.LAN_HOSTS[0]}:{request.get_port()}"
    return "" if is_local(settings.PUBLIC_URL) else settings.PUBLIC_URL


def is_local(address: str) -> bool:
    return urlsplit(address).hostname == "localhost"


def remember(address: str) -> None:
    if address != for_commands():
        write_note(settings.DATA / "address", address)


def for_commands() -> str:
    """The address for links printed by a command: where the server last ran."""
    usual = f"http://localhost:{DEFAULT_PORT}"
    return settings.PUBLIC_URL or read_note(settings.DATA / "address", usual)
