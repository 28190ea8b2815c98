"""Idempotency keys: a repeated request gets the first one's job or batch.

The key is stored in the transaction that it guards. Of two requests that race, one collides on it and is
rolled back, and when `Database.write` runs it again it finds the other's record.
"""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select

from shared.refusals import Refusal
from shared.storage.clock import now
from shared.storage.scope import Scope
from shared.storage.tables import idempotency_keys

KEPT_SECONDS = 24 * 3600


@dataclass(frozen=True, slots=True)
class IdempotencyKey:
    scope: Scope
    key: str
    # A digest of what the request asks for.
    fingerprint: str

    @property
    def digest(self) -> str:
        return hashlib.sha256(
            json.dumps([self.scope.tenant_id, self.scope.course_id, self.key]).encode()
        ).hexdigest()


def recall(connection: Connection, key: IdempotencyKey | None) -> Row[Any] | None:
    if key is None:
        return None
    earlier = connection.execute(
        select(idempotency_keys).where(idempotency_keys.c.digest == key.digest)
    ).first()
    if earlier is not None and earlier.fingerprint != key.fingerprint:
        raise Refusal(422, "idempotency_key_reused", "This Idempotency-Key was used for a different request.")
    return earlier


def remember(connection: Connection, key: IdempotencyKey | None, **made: str) -> None:
    if key is not None:
        connection.execute(
            insert(idempotency_keys), {"digest": key.digest, "fingerprint": key.fingerprint} | made
        )


def forget_old_keys(connection: Connection) -> int:
    old = delete(idempotency_keys).where(idempotency_keys.c.created_at < now(-KEPT_SECONDS))
    return connection.execute(old).rowcount
