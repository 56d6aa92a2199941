"""The hosts and origins that the server accepts, and the base URL of the links that it issues."""

import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address, ip_network
from urllib.parse import urlsplit

_HOST_PATTERN = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::\d{1,5})?")
_DEFAULT_PORT_SUFFIXES = {"http": ":80", "https": ":443"}
# Containers, virtual machines and VPNs, whose addresses a guest's device cannot reach.
_VIRTUAL_INTERFACE_PREFIXES = (
    "docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "utun",
)  # fmt: skip


@dataclass(frozen=True)
class OriginPolicy:
    network_url: str | None = None  # On the local network, if the server is shared.
    public_url: str | None = None  # Through a proxy or a tunnel.
    trusted_proxies: tuple[str, ...] = ()  # The networks whose X-Forwarded-For is used.

    def is_allowed_host(self, host: str) -> bool:
        """Allow IP addresses and this server's own names only, which prevents DNS rebinding."""
        hostname = _parse_hostname(host)
        if hostname is None:
            return False
        allowed_names = {"localhost"}
        if self.network_url:
            machine_name = socket.gethostname().lower()
            allowed_names |= {machine_name, f"{machine_name.partition('.')[0]}.local"}
        if self.public_url:
            allowed_names.add(str(urlsplit(self.public_url).hostname))
        return hostname in allowed_names or _is_ip_address(hostname)

    def is_allowed_origin(self, origin: str | None, host: str) -> bool:
        """Allow same-origin pages, and clients other than browsers, which send no Origin."""
        allowed_origins = (f"http://{host}", f"https://{host}", self.public_url)
        return origin is None or origin.lower() in allowed_origins

    def get_base_url(self, host: str) -> tuple[str, bool]:
        """Return the base URL for a request to `host`, and whether other machines can reach it."""
        if self.public_url:
            return self.public_url, True
        hostname = str(_parse_hostname(host))
        is_loopback = hostname == "localhost" or (
            _is_ip_address(hostname) and ip_address(hostname).is_loopback
        )
        if not is_loopback:
            return f"http://{host}", True
        return self.network_url or f"http://{host}", self.network_url is not None


def normalize_public_url(text: str) -> str:
    """Return `text` in the form of a browser's Origin header. Raise ValueError if it has a path."""
    text = text.strip().lower()
    scheme, _, host = (text if "://" in text else f"https://{text}").partition("://")
    host = host.rstrip("/")
    if scheme not in _DEFAULT_PORT_SUFFIXES or _parse_hostname(host) is None:
        raise ValueError(
            f"{text!r} is not a site's address: give one with no path, as in https://uno.example."
        )
    return f"{scheme}://{host.removesuffix(_DEFAULT_PORT_SUFFIXES[scheme])}"


def parse_trusted_proxies(values: Iterable[str]) -> tuple[str, ...]:
    """Parse IP addresses and networks. Each value may list several, between commas or spaces."""
    networks = []
    for item in " ".join(values).replace(",", " ").split():
        try:
            networks.append(str(ip_network(item, strict=False)))
        except ValueError:
            raise ValueError(
                f"{item!r} is not an IP address or network, such as 127.0.0.1 or 10.0.0.0/24."
            ) from None
    return tuple(networks)


def list_network_addresses() -> list[str]:
    """Return this machine's IPv4 addresses, with the likeliest for a home network first."""
    import psutil

    active_interfaces = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    ranked_addresses = [
        (
            interface.lower().startswith(_VIRTUAL_INTERFACE_PREFIXES),
            not address.startswith("192.168."),
            address,
        )
        for interface, interface_addresses in psutil.net_if_addrs().items()
        for family, address, *_ in interface_addresses
        if interface in active_interfaces and family == socket.AF_INET
        if not (IPv4Address(address).is_loopback or IPv4Address(address).is_link_local)
    ]
    return [address for *_, address in sorted(ranked_addresses)]


def _parse_hostname(host: str) -> str | None:
    """Return `host` without its port and brackets, or None if it is malformed."""
    match = _HOST_PATTERN.fullmatch(host)
    return (match["ipv6"] or match["name"]) if match else None


def _is_ip_address(hostname: str) -> bool:
    try:
        ip_address(hostname)
    except ValueError:
        return False
    return True
