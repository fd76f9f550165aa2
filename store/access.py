"""On whose behalf the store is used. The API sets it for each request, so no route has to pass it on."""

from contextvars import ContextVar
from typing import Literal, NamedTuple

from store.errors import ForbiddenError

Scope = Literal["read", "write", "admin"]  # each includes those before it


class Actor(NamedTuple):
    key: str | None  # its id
    scope: Scope


OPERATOR = Actor(None, "admin")  # a command beside the data, or anyone while there are no keys
acting = ContextVar("acting", default=OPERATOR)


def check_writer() -> None:
    if acting.get().scope == "read":
        raise ForbiddenError("This needs a key with the scope `write`, and yours has `read`.")


def check_owner(owner: str | None, what: str) -> None:
    actor = acting.get()
    if actor.scope != "admin" and actor.key != owner:
        raise ForbiddenError(f"{what} was not made with your key, so this needs a key with the scope `admin`.")
