"""Lesbar as platforms see it: its addresses and its key."""

from typing import Any, NamedTuple

from pylti1p3.dynamic_registration import generate_key_pair
from pylti1p3.registration import Registration
from sqlalchemy import Connection, insert, select

from shared.storage.database import Database
from shared.storage.web_tables import lti_keys

KEY_BITS = 2048


class ToolAddresses(NamedTuple):
    login: str
    launch: str
    jwks: str
    register: str

    @classmethod
    def under(cls, base_url: str) -> "ToolAddresses":
        return cls(*(f"{base_url.rstrip('/')}/lti/{name}" for name in cls._fields))


def key_set(database: Database) -> dict[str, Any]:
    """The key is made on first use."""
    with database.read() as connection:
        public_pem = connection.scalar(select(lti_keys.c.public_pem))
    public_pem = public_pem or database.write(_keep_first_key, *generate_key_pair(KEY_BITS))
    return {"keys": [Registration.get_jwk(public_pem)]}


def _keep_first_key(connection: Connection, private_pem: str, public_pem: str) -> str:
    if first := connection.scalar(select(lti_keys.c.public_pem)):
        return str(first)
    connection.execute(insert(lti_keys).values(id=1, private_pem=private_pem, public_pem=public_pem))
    return public_pem
