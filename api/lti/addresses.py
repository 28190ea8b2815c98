"""A platform's web addresses, and asking it for JSON."""

import re
from typing import Annotated, Any

import requests
from pydantic import AfterValidator, HttpUrl, ValidationError

TIMEOUT_SECONDS = 10
LOOPBACK = re.compile(r"(.+\.)?localhost|127(\.\d+){3}")
# An origin goes into a header, where anything else could add to the content security policy.
HOST = re.compile(r"[a-z0-9_.-]+")


def origin_of(address: str) -> str:
    """As a browser writes it. Raises ValueError for an address that a platform may not have."""
    try:
        url = HttpUrl(address)
    except ValidationError:
        raise ValueError("It must be a web address that starts with https://.") from None
    if not url.host or not HOST.fullmatch(url.host) or url.username or re.search(r"[\s\\\0]", address):
        raise ValueError("It must be a plain web address, with no user name or wildcard.")
    if url.scheme != "https" and not LOOPBACK.fullmatch(url.host):
        raise ValueError("It must start with https://, unless it is on this machine.")
    port = "" if url.port == {"http": 80, "https": 443}[url.scheme] else f":{url.port}"
    return f"{url.scheme}://{url.host}{port}"


def _checked(address: str) -> str:
    origin_of(address)
    return address


Address = Annotated[str, AfterValidator(_checked)]
Origin = Annotated[str, AfterValidator(origin_of)]


def ask(method: str, address: str, token: str | None = None, body: object = None) -> Any:
    """Follows no redirect, so that a platform cannot send us to a host that the operator never named."""
    headers = {"Accept": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    with requests.request(
        method, address, headers=headers, json=body, timeout=TIMEOUT_SECONDS, allow_redirects=False
    ) as response:
        response.raise_for_status()
        return response.json()
