"""From a bearer token to the scope that its holder may see."""

from collections.abc import Callable
from typing import TypeVar

from flask import Flask, current_app, g, request
from sqlalchemy import Connection

from api.context import backend
from api.observing import log_with_request
from shared.refusals import Refusal
from shared.storage.scope import Scope
from shared.storage.tenants import scope_of_key

Resolver = Callable[[Connection, str], Scope | None]

View = TypeVar("View", bound=Callable[..., object])

_RESOLVERS = "lesbar.token_resolvers"
_OPEN_TO_READERS = "open_to_readers"


def open_to_readers(view: View) -> View:
    """Lets a read-only sign-in call a route that is no GET. Put it directly above the function.

    Such a route changes nothing, or calls `Scope.require_write` before it does.
    """
    setattr(view, _OPEN_TO_READERS, True)
    return view


def accept_tokens(app: Flask, prefix: str, resolve: Resolver) -> None:
    """Lets bearer tokens that start with `prefix` use the API beside the keys."""
    app.extensions.setdefault(_RESOLVERS, {})[prefix] = resolve


def bearer_token() -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Refusal(401, "missing_key", "Send an API key in the header `Authorization: Bearer KEY`.")
    return token.strip()


def current_scope() -> Scope:
    """Authenticates the request and counts it towards the rate limit, once."""
    scope: Scope | None = g.get("scope")
    if scope is None:
        token, service = bearer_token(), backend()
        resolvers: dict[str, Resolver] = current_app.extensions.get(_RESOLVERS, {})
        resolve = next(
            (found for prefix, found in resolvers.items() if token.startswith(prefix)), scope_of_key
        )
        with service.database.read() as connection:
            scope = resolve(connection, token)
        if scope is None:
            raise Refusal(401, "invalid_key", "The key or sign-in is unknown, revoked or expired.")
        log_with_request(tenant_id=scope.tenant_id)
        service.rate_limit.count_request(scope.tenant_id)
        if scope.read_only and request.method not in ("GET", "HEAD"):
            view = current_app.view_functions.get(request.endpoint or "")
            if not hasattr(view, _OPEN_TO_READERS):
                scope.require_write()
        g.scope = scope
    return scope


def authenticate() -> None:
    """For `before_request`: no body is read before the caller is known."""
    if request.method != "OPTIONS":
        current_scope()
