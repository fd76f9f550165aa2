"""Every failure as an RFC 9457 problem whose `detail` names the cause."""

import errno
import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from app.validation import explain
from nearword.errors import DamagedError, InputError, UnavailableError
from nearword_client.schemas.common import Problem
from store.errors import ConflictError, ForbiddenError, NotFoundError, OutageError, QueueFullError, UnknownKeyError
from store.logs import log

MEDIA_TYPE = "application/problem+json"
RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"description": description, "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
    for status, description in {"4XX": "The request was refused", "5XX": "The server could not serve it"}.items()
}
RESPONSES[400] = {
    "description": "Malformed. A URL over 64 kB is refused in plain text, before it is read as a request",
    "content": RESPONSES["4XX"]["content"] | {"text/plain": {"schema": {"type": "string"}}},
}
_STATUS = {InputError: 422, NotFoundError: 404, ConflictError: 409, DamagedError: 500, ClientDisconnect: 400}
_STATUS |= {UnknownKeyError: 401, ForbiddenError: 403, QueueFullError: 429, UnavailableError: 501, OutageError: 503}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "10"}, 503: {"Retry-After": "1"}}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None, **more: Any) -> Response:
    body = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, "detail": detail} | more
    return Response(json.dumps(body), status, headers, MEDIA_TYPE)


def not_in(reference: str, word: str) -> Response:
    return problem(404, f"{word!r} is not in {reference}.", word=word)


def _cause(error: Exception, method: str, path: str) -> tuple[int, str]:
    if isinstance(error, RequestValidationError):
        return 422, explain(error.errors())
    if isinstance(error, HTTPException):
        is_generic = error.detail == HTTPStatus(error.status_code).phrase
        no_route = f"There is no route {method} {path}. /docs lists the routes."
        return error.status_code, no_route if is_generic else error.detail
    for kind, status in _STATUS.items():
        if isinstance(error, kind):
            return status, str(error) or "The connection broke."
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return 507, "The server's disk is full. Nothing was stored."
    return 500, f"An unexpected {type(error).__name__}. The server's log has more."


def problem_for(error: Exception, method: str, path: str) -> Response:
    status, detail = _cause(error, method, path)
    if status >= 500:
        log.error("a request failed", exc_info=error)
    for_openai = {"error": {"message": detail}} if path.endswith("/v1/embeddings") else {}
    return problem(status, detail, getattr(error, "headers", None) or _HEADERS.get(status), **for_openai)


async def _answer(request: Request, error: Exception) -> Response:
    return problem_for(error, request.method, request.url.path)


def answer_with_problems(app: FastAPI) -> None:
    """`Observer` answers for all other exceptions."""
    for kind in (*_STATUS, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _answer)
