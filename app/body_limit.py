"""Refuses a body that is too large: at once if it states its length, and otherwise as it arrives."""

from fastapi import HTTPException
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nearword.limits import Limits

IS_UPLOAD = "nearword.upload"  # set in the scope by a route that streams its body to disk


class BodyLimit:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits

    def _check(self, scope: Scope, size: int) -> None:
        name = "max_upload_bytes" if scope.get(IS_UPLOAD) else "max_json_bytes"
        if size > getattr(self._limits, name):
            raise HTTPException(413, str(self._limits.refusal(name, "The body has too many bytes")))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def counted() -> Message:
            nonlocal size
            if not size:
                self._check(scope, int(Headers(scope=scope).get("content-length", 0)))
            message = await receive()
            size += len(message.get("body", b""))
            self._check(scope, size)
            return message

        await self._app(scope, counted if scope.get("method") in ("POST", "PUT") else receive, send)
