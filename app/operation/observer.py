"""Gives each request an id, counts it, logs it, and answers for it if its route raises the unexpected."""

import logging
import random
import re
import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.operation.meters import Meters
from app.problems import problem_for
from store.logs import context, event, log

_HEADER = b"x-request-id"
_USABLE = re.compile(rb"[\w.:=-]{1,100}")
_NOTED = (202, 204, 401, 403, 413, 429)


def _request_id(scope: Scope) -> bytes:
    given: bytes = dict(scope["headers"]).get(_HEADER, b"")
    return given if _USABLE.fullmatch(given) else b"%016x" % random.getrandbits(64)


def _level(scope: Scope, status: int) -> int:
    """Changes and refusals of access are logged, and the far more frequent queries only for debugging."""
    is_change = scope["method"] == "PUT" or "job_id" in (context.get() or ())
    return logging.ERROR if status >= 500 else logging.INFO if is_change or status in _NOTED else logging.DEBUG


class Observer:
    def __init__(self, app: ASGIApp, meters: Meters) -> None:
        self._app, self._meters = app, meters

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, request_id, status = time.perf_counter(), _request_id(scope), 0
        context.set({"request_id": request_id.decode()})

        async def marked(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, message["headers"] = message["status"], [*message.get("headers", ()), (_HEADER, request_id)]
            await send(message)

        try:
            await self._app(scope, receive, marked)
        except Exception as error:
            if status:  # too late for a problem: the connection is cut, so that the answer is seen to be short
                raise
            await problem_for(error, scope["method"], scope["path"])(scope, receive, marked)
        finally:
            seconds = time.perf_counter() - began
            if status:
                self._meters.count(scope.get("route"), status, seconds)
            if log.isEnabledFor(level := _level(scope, status)):  # without the query string, which holds users' words
                asked = {"method": scope["method"], "path": scope["path"][:300]}
                event("request", level, **asked, status=status, seconds=round(seconds, 6))
