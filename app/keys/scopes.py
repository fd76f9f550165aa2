"""The scope that a request needs. It follows from the route's shape, so a new route is covered unasked."""

import re
from typing import Any

from fastapi import FastAPI
from fastapi.routing import APIRoute, iter_route_contexts

from store.access import Scope

READS = ("GET", "HEAD", "OPTIONS")
_PUBLIC = re.compile(r"/|/health|/docs|/openapi\.json|/explorer|/(explorer|static-offline-docs)/.*")


def is_public(method: str, path: str) -> bool:
    """The health check, and pages that hold no data."""
    return method in READS and _PUBLIC.fullmatch(path) is not None


class Scopes:
    """A POST that sends JSON and is answered at once is a query. Were one to write, the store would refuse."""

    def __init__(self, app: FastAPI) -> None:
        self._posts = [
            (route.path_regex, route.status_code is None and route.body_field is not None)
            for route in iter_route_contexts(app.routes)
            if isinstance(route.original_route, APIRoute) and "POST" in (route.methods or ())
        ]

    def needed(self, method: str, path: str) -> Scope:
        is_query = method == "POST" and next((asks for pattern, asks in self._posts if pattern.match(path)), False)
        return "read" if is_query or method in READS else "write"


def describe_keys(app: FastAPI) -> None:
    """Gives `/docs` its Authorize button."""
    plain = app.openapi

    def openapi() -> dict[str, Any]:
        document = plain()
        scheme = {"type": "http", "scheme": "bearer", "description": "Needed once `nearword keys create` has been run."}
        document["components"]["securitySchemes"], document["security"] = {"key": scheme}, [{"key": []}]
        document["paths"]["/health"]["get"]["security"] = []
        return document

    app.openapi = openapi  # type: ignore[method-assign]
