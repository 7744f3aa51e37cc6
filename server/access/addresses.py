"""This computer's addresses, from its own list of interfaces: nothing is sent anywhere to find them."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address

import ifaddr

LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(
    r"docker|veth|virbr|^br-|vmnet|vmware|virtualbox|vbox|hyper-v|wsl|tun|tap|vpn|tailscale|^wg", re.I
)


@dataclass(frozen=True, slots=True)
class Address:
    ip: str
    interface: str


def is_loopback(ip: str | None) -> bool:
    return bool(ip) and ip_address(ip or "").is_loopback


def home_addresses() -> tuple[Address, ...]:
    """The addresses that a phone might reach, the likeliest first. One that faces the internet is never offered."""
    found = [
        Address(entry.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str) and _is_home(IPv4Address(entry.ip))
    ]
    return tuple(sorted(found, key=lambda it: (bool(_VIRTUAL.search(it.interface)), not it.ip.startswith("192.168."))))


def _is_home(ip: IPv4Address) -> bool:
    return not (ip.is_global or ip.is_loopback or ip.is_link_local or ip.is_unspecified)
