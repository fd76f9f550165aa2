"""Logs as JSON lines, or as text on a terminal, with no key, password or path of the server in them."""

import json
import logging
import os
import re
import sys
import traceback
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from store.keys import PREFIX
from store.settings import StoreSettings

log = logging.getLogger("nearword")
# Added to every line. The API sets it for a request, and a worker for a job.
context: ContextVar[dict[str, Any] | None] = ContextVar("context", default=None)

_KEY = re.compile(rf"{PREFIX}[0-9a-f]{{16,}}")
_PATH = re.compile(r"(?<![\w:/.>-])/(?:[\w.+-]+/)+[\w.+-]*")


def note(**fields: Any) -> None:
    """Add fields to the rest of this request's lines."""
    if (current := context.get()) is not None:
        current.update(fields)


def event(message: str, level: int = logging.INFO, **fields: Any) -> None:
    log.log(level, message, extra={"fields": fields})


def _secrets(settings: StoreSettings) -> list[str]:
    found = [os.environ.get(name) for name in ("AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "PGPASSWORD")]
    if settings.database_url:
        with suppress(ArgumentError, ValueError):
            url = make_url(settings.database_url.get_secret_value())
            found += [url.password, quote(url.password or "", safe=""), *url.normalized_query.get("password", ())]
    return [each for each in found if each]


def hide_folders(text: str, settings: StoreSettings) -> str:
    for folder in filter(None, (settings.storage_url, str(settings.folder))):
        text = text.replace(f"{folder.rstrip('/')}/", "<data>/")
    return text


def hide(text: str, settings: StoreSettings) -> str:
    """For what a library wrote, which may quote anything."""
    for secret in _secrets(settings):
        text = text.replace(secret, "<secret>")
    return _PATH.sub("<path>", hide_folders(text, settings))


def _causes(error: BaseException | None) -> list[BaseException]:
    return [error, *_causes(error.__cause__)] if error else []


class Formatter(logging.Formatter):
    def __init__(self, settings: StoreSettings, as_json: bool) -> None:
        super().__init__()
        self._settings, self._as_json = settings, as_json

    def _fields(self, record: logging.LogRecord) -> dict[str, Any]:
        fields = (context.get() or {}) | getattr(record, "fields", {})
        if causes := _causes(record.exc_info[1] if record.exc_info else None):
            fields["error"] = [hide(f"{type(each).__name__}: {each}", self._settings) for each in causes]
            frames = traceback.walk_tb(causes[0].__traceback__)
            fields["trace"] = [f"{at.f_globals.get('__name__')}:{line} {at.f_code.co_name}" for at, line in frames]
        return fields

    def format(self, record: logging.LogRecord) -> str:
        time, level = datetime.fromtimestamp(record.created, UTC), record.levelname.lower()
        message = record.getMessage() if record.name == log.name else hide(record.getMessage(), self._settings)
        if self._as_json:
            head = {"time": time.isoformat(timespec="milliseconds"), "level": level, "message": message}
            line = json.dumps(head | self._fields(record))
        else:
            pairs = (f"{name}={json.dumps(value)}" for name, value in self._fields(record).items())
            line = " ".join([f"{time.astimezone():%X}", level, message, *pairs])
        return _KEY.sub("<key>", line)


def start_logging(settings: StoreSettings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(settings, not sys.stderr.isatty()))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # a log on a full disk
    log.setLevel(settings.log_level.upper())
    sys.excepthook = lambda _, error, __: log.critical("the process ends", exc_info=error)
