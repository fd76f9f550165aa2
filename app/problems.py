"""Every failure as an RFC 9457 problem whose `detail` names the cause."""

import errno
import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from app.validation import explain
from nearword.errors import DamagedError, InputError, UnavailableError
from nearword_client.schemas.common import Problem
from store.errors import ConflictError, NotFoundError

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
_STATUS |= {UnavailableError: 501}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None, **more: Any) -> Response:
    body = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, "detail": detail} | more
    return Response(json.dumps(body), status, headers, MEDIA_TYPE)


def _is_full(error: Exception) -> bool:
    if isinstance(error, OperationalError):
        return getattr(error.orig, "sqlite_errorname", "") == "SQLITE_FULL"
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def _cause(request: Request, error: Exception) -> tuple[int, str]:
    if isinstance(error, RequestValidationError):
        return 422, explain(error.errors())
    if isinstance(error, HTTPException):
        is_generic = error.detail == HTTPStatus(error.status_code).phrase
        no_route = f"There is no route {request.method} {request.url.path}. /docs lists the routes."
        return error.status_code, no_route if is_generic else error.detail
    for kind, status in _STATUS.items():
        if isinstance(error, kind):
            return status, str(error) or "The connection broke."
    if _is_full(error):
        return 507, "The server's disk is full. Nothing was stored."
    if isinstance(error, OperationalError):
        return 503, "The database does not answer. Try again."
    raise error


async def _answer(request: Request, error: Exception) -> Response:
    status, detail = _cause(request, error)
    for_openai = {"error": {"message": detail}} if request.url.path.endswith("/v1/embeddings") else {}
    return problem(status, detail, getattr(error, "headers", None), **for_openai)


async def _unexpected(request: Request, error: Exception) -> Response:
    return problem(500, f"An unexpected {type(error).__name__}. The server's log has more.")


def answer_with_problems(app: FastAPI) -> None:
    for kind in (*_STATUS, RequestValidationError, HTTPException, OSError, OperationalError):
        app.add_exception_handler(kind, _answer)
    app.add_exception_handler(Exception, _unexpected)
