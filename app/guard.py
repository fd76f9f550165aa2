"""Keeps web pages from driving the server through their visitor's browser.

A page can point its own domain at this machine (DNS rebinding), which shows in `Host`, or send a form
here, which shows in `Origin` and `Sec-Fetch-Site`.
"""

from collections.abc import Collection
from fnmatch import fnmatchcase
from functools import lru_cache

from fastapi import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from app.keys.scopes import READS
from app.problems import problem

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@lru_cache(256)
def _is_allowed(host: str, allowed: tuple[str, ...]) -> bool:
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    return any(fnmatchcase(name, pattern) or host == pattern for pattern in allowed)


class Guard:
    def __init__(self, app: ASGIApp, allowed_hosts: Collection[str]) -> None:
        self._app, self._allowed = app, (*_LOOPBACK, *allowed_hosts)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = dict(scope["headers"])
        host = headers.get(b"host", b"").decode("latin-1").lower()
        if not _is_allowed(host, self._allowed):
            return problem(403, f"The Host {host!r} is not this server's. Add its name to NEARWORD_ALLOWED_HOSTS.")
        if scope["method"] in READS:
            return None
        origin = headers.get(b"origin")
        is_foreign = origin is not None and origin.decode("latin-1").lower().partition("://")[2] != host
        if is_foreign or headers.get(b"sec-fetch-site", b"none") not in (b"none", b"same-origin"):
            return problem(403, "A page from another origin may not write to this server.")
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)
