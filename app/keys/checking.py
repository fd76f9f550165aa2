"""Checks each request's key before it is routed or its body is read."""

from fastapi import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from app.keys.scopes import Scopes, is_public
from app.problems import problem_for
from store.access import OPERATOR, Actor, acting, check_writer
from store.errors import StoreError, UnknownKeyError
from store.keys import digest
from store.logs import note

_STRANGER = Actor(None, "read")


def _identify(scope: Scope, actors: dict[str, Actor]) -> Actor:
    scheme, _, secret = dict(scope["headers"]).get(b"authorization", b"").partition(b" ")
    if scheme.lower() != b"bearer":
        raise UnknownKeyError(
            "This server needs an API key. Send `Authorization: Bearer KEY`, or set NEARWORD_API_KEY for the SDK"
            " and the command line."
        )
    if (actor := actors.get(digest(secret.strip()))) is None:
        raise UnknownKeyError("The API key is unknown or revoked. `nearword keys create` makes one on the server.")
    return actor


class KeyCheck:
    def __init__(self, app: ASGIApp, scopes: Scopes) -> None:
        self._app, self._scopes = app, scopes

    async def _refusal(self, scope: Scope) -> Response | None:
        method, path = scope["method"], scope["path"]
        if is_public(method, path):
            acting.set(_STRANGER)
            return None
        try:
            actors = await scope["app"].state.services.actors.get()
            acting.set(actor := OPERATOR if actors is None else _identify(scope, actors))
            if actor.key:
                note(key_id=actor.key)
            if actor.scope == "read" and self._scopes.needed(method, path) != "read":
                check_writer()
        except StoreError as error:
            return problem_for(error, method, path)
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = await self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)
