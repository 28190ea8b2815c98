"""A platform's web addresses, and asking it for JSON."""

import re
from typing import Annotated, TypeVar

import requests
from pydantic import AfterValidator, BaseModel, HttpUrl, ValidationError

TIMEOUT_SECONDS = 10
LOOPBACK = re.compile(r"(.+\.)?localhost|127(\.\d+){3}")
# An origin goes into a header, where anything else could add to the content security policy.
HOST = re.compile(r"[a-z0-9_.-]+")

Answer = TypeVar("Answer", bound=BaseModel)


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


def checked_address(address: str) -> str:
    origin_of(address)
    return address


Address = Annotated[str, AfterValidator(checked_address)]
Origin = Annotated[str, AfterValidator(origin_of)]


class PlatformFault(Exception):
    """A request to a platform failed. The message quotes nothing of it, since addresses can hold tokens."""


def faulty_fields(error: ValidationError) -> str:
    names = {str(fault["loc"][-1]).rpartition("/")[2] for fault in error.errors() if fault["loc"]}
    return f"missing or invalid: {', '.join(sorted(names))}" if names else "not a JSON object"


def ask(
    expected: type[Answer], name: str, address: str, token: str | None = None, body: object = None
) -> Answer:
    """Gets a platform's JSON, or posts `body` for it. `name` says in a fault which endpoint failed.

    Follows no redirect, so that a platform cannot send us to a host that the operator never named.
    """
    headers = {"Accept": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    method = "GET" if body is None else "POST"
    try:
        with requests.request(
            method, address, headers=headers, json=body, timeout=TIMEOUT_SECONDS, allow_redirects=False
        ) as response:
            if response.status_code >= 300:
                raise PlatformFault(f"{name}: HTTP {response.status_code}")
            return expected.model_validate(response.json())
    except ValidationError as error:
        raise PlatformFault(f"{name}: {faulty_fields(error)}") from error
    except (requests.RequestException, ValueError) as error:
        raise PlatformFault(f"{name}: {type(error).__name__}") from error
