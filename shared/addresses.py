"""Which addresses a webhook may reach: a tenant chooses the URL, and must not get into our network by it."""

import socket
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

from urllib3.util import Url, parse_url

from shared.refusals import Refusal

Networks = Sequence[IPv4Network | IPv6Network]

_NAT64 = IPv6Network("64:ff9b::/96")


def is_allowed(address: IPv4Address | IPv6Address, networks: Networks) -> bool:
    """Public addresses, and those in the operator's networks."""
    if isinstance(address, IPv6Address):
        # These forms are routed to the IPv4 address inside them.
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    if any(address in network for network in networks):
        return True
    site_local = isinstance(address, IPv6Address) and address.is_site_local
    return address.is_global and not (address.is_multicast or address.is_reserved or site_local)


def read_url(url: str) -> Url:
    try:
        parts = parse_url(url)
    except ValueError:
        parts = Url()
    if parts.scheme not in ("http", "https") or not parts.host or parts.auth is not None:
        raise Refusal(
            422, "invalid_url", "A webhook needs an http or https URL, with no user name or password."
        )
    return parts


def allowed_addresses(url: Url, networks: Networks) -> list[str]:
    """Resolves the host. Connect to one of these, not to the name, which may resolve elsewhere next time."""
    try:
        found = socket.getaddrinfo((url.host or "").strip("[]"), None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise Refusal(422, "unknown_host", "The host of the URL cannot be resolved.") from None
    addresses = [str(entry[4][0]) for entry in found]
    if allowed := [address for address in addresses if is_allowed(ip_address(address), networks)]:
        return allowed
    message = "The URL leads to a private address. The operator can allow it with LESBAR_WEBHOOK_NETWORKS."
    raise Refusal(422, "private_address", message)
