"""The address that phones are given, and its QR code."""

import ifaddr
import pytest

from campaign.management.commands.serve import qr_code
from campaign.web import addresses


@pytest.mark.parametrize("room", ["en0", "wlp3s0", "eth0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_the_rooms_network_comes_before_any_other(monkeypatch, room):
    others = [
        *("bridge100", "lxcbr0", "docker0", "utun3", "veth12", "never-heard-of0"),
        *("WireGuard Tunnel", "TAP-Windows Adapter V9", "Hyper-V Virtual Ethernet Adapter"),
        "Microsoft Wi-Fi Direct Virtual Adapter",
    ]
    ips = {name: f"192.168.{n}.1" for n, name in enumerate(others)} | {room: "10.0.0.7"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ips.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert addresses.lan_hosts()[0] == "10.0.0.7"


def test_the_terminals_qr_code_is_white_on_black_whatever_the_theme():
    plain = qr_code("http://10.0.0.7:8000", coloured=False).splitlines()
    assert set(plain[0]) == {"█"}  # the margin, which must be light
    coloured = qr_code("http://10.0.0.7:8000", coloured=True).splitlines()
    assert coloured == [f"\x1b[38;5;231;48;5;16m{line}\x1b[0m" for line in plain]
