"""API keys. Only their hashes are kept."""

import hashlib
import secrets
from typing import NamedTuple

from sqlalchemy import func, insert, select, update

from store.access import Actor, Scope
from store.database import Database
from store.errors import NotFoundError
from store.tables import api_keys

PREFIX = "nw_"


class Key(NamedTuple):
    id: str
    name: str
    scope: Scope
    created_at: float
    revoked_at: float | None


_SHOWN = [api_keys.c[field] for field in Key._fields]


def digest(secret: bytes) -> str:
    """A key is 256 random bits, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(secret).hexdigest()


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, name: str, scope: Scope) -> tuple[Key, str]:
        """The key and its secret, which cannot be had again."""
        secret = PREFIX + secrets.token_hex(32)
        added = insert(api_keys).values(id=secrets.token_hex(6), name=name, scope=scope, created_at=self._database.now)
        with self._database.write() as connection:
            row = connection.execute(added.values(digest=digest(secret.encode())).returning(*_SHOWN)).one()
        return Key(*row), secret

    def all(self) -> list[Key]:
        with self._database.read() as connection:
            return [Key(*row) for row in connection.execute(select(*_SHOWN).order_by(api_keys.c.created_at))]

    def revoke(self, which: str) -> list[Key]:
        """By id, name or secret."""
        own = api_keys.c
        meant = update(api_keys).where((own.id == which) | (own.name == which) | (own.digest == digest(which.encode())))
        revoking = meant.values(revoked_at=func.coalesce(own.revoked_at, self._database.now)).returning(*_SHOWN)
        with self._database.write() as connection:
            if rows := connection.execute(revoking).all():
                return [Key(*row) for row in rows]
        raise NotFoundError("There is no such key. `nearword keys list` shows their ids.")

    def actors(self) -> dict[str, Actor] | None:
        """The valid keys by digest, or None if no key was ever made."""
        with self._database.read() as connection:
            rows = connection.execute(select(api_keys)).all()
        return {row.digest: Actor(row.id, row.scope) for row in rows if row.revoked_at is None} if rows else None
