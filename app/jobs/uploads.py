"""Streams a request's files to storage, and queues the job that will read them."""

import json
from contextlib import closing
from pathlib import Path
from typing import Any, BinaryIO

from fastapi import HTTPException, Request, Response
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header
from starlette.concurrency import run_in_threadpool

from app.body_limit import IS_UPLOAD
from app.jobs.starting import Submission, answer, shown
from nearword.errors import InputError
from nearword.files.decoding import find_encoding
from nearword_client.schemas.jobs import Job, Uploading
from store.jobs import new_job_id

_BINARY = {"type": "string", "format": "binary"}
_NAMES_BY_TYPE = {b"text/csv": "upload.csv", b"text/tab-separated-values": "upload.tsv"}
_MOST_FILES = 10_000
_WRITE_BYTES = 1 << 21


def file_body(example: str) -> dict[str, Any]:
    """The OpenAPI description of a body that is a file, bare or in a form."""
    form = {"type": "object", "properties": {"file": {"type": "array", "items": _BINARY}}, "required": ["file"]}
    content = {
        "text/plain": {"schema": {"type": "string"}, "example": example},
        "application/octet-stream": {"schema": _BINARY},
        "multipart/form-data": {"schema": form},
    }
    return {"requestBody": {"required": True, "content": content}}


class _Files:
    """Files are stored as 0, 1, ...: a name from a client is never part of a path."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file: BinaryIO | None = None
        self.names: list[str] = []

    def begin(self, name: str) -> None:
        self.close()
        if len(self.names) == _MOST_FILES:
            raise HTTPException(413, f"A request holds at most {_MOST_FILES:,} files. Send them as a zip or tar.")
        self._file = (self._folder / str(len(self.names))).open("wb")
        self.names.append(name)

    def write(self, data: bytes) -> None:
        assert self._file
        self._file.write(data)

    def close(self) -> None:
        if self._file:
            self._file.close()


class _Form:
    def __init__(self, boundary: bytes, files: _Files) -> None:
        self._files, self._field, self._value, self._disposition = files, b"", b"", b""
        self.is_whole = False
        callbacks: Any = {
            "on_header_field": lambda data, start, end: setattr(self, "_field", self._field + data[start:end]),
            "on_header_value": lambda data, start, end: setattr(self, "_value", self._value + data[start:end]),
            "on_header_end": self._end_header,
            "on_headers_finished": self._begin_part,
            "on_part_data": lambda data, start, end: files.write(data[start:end]),
            "on_end": lambda: setattr(self, "is_whole", True),
        }
        self.write = MultipartParser(boundary, callbacks).write

    def _end_header(self) -> None:
        if self._field.lower() == b"content-disposition":
            self._disposition = self._value
        self._field = self._value = b""

    def _begin_part(self) -> None:
        options, self._disposition = parse_options_header(self._disposition)[1], b""
        field, name = (options.get(key, b"").decode(errors="replace") for key in (b"name", b"filename"))
        if not name and field not in ("file", "files"):
            raise InputError(f"The form's field {field!r} is not a file. Put options in the query string.")
        self._files.begin(name)


async def _receive(request: Request, folder: Path, filename: str) -> None:
    request.scope[IS_UPLOAD] = True
    media_type, options = parse_options_header(request.headers.get("content-type"))
    with closing(_Files(folder)) as files:
        try:
            form = _Form(options.get(b"boundary", b""), files) if media_type == b"multipart/form-data" else None
            if form is None:
                files.begin(filename or _NAMES_BY_TYPE.get(media_type, ""))
            sink, pending, size = form or files, list[bytes](), 0
            async for block in request.stream():
                pending.append(block)
                size += len(block)
                if not block or size % _WRITE_BYTES < len(block):
                    await run_in_threadpool(sink.write, b"".join(pending))
                    pending.clear()
        except FormParserError as error:
            raise InputError(f"The multipart body is malformed: {error}.") from None
    if form and not (form.is_whole and files.names):
        raise InputError("The multipart body holds no file, or ends before its closing boundary.")
    (folder / "names.json").write_text(json.dumps(files.names))


async def start_upload_job(kind: str, options: Uploading, submission: Submission) -> Response:
    """The upload is durable before the job is acknowledged. If anything fails, none of it remains."""
    store, request, key = submission.services.store, submission.request, submission.idempotency_key
    job_id = new_job_id()
    find_encoding(options.encoding or "utf-8")

    def submit(folder: Path) -> Job:
        with store.uploaded(folder, job_id):
            asked = options.model_dump(exclude={"wait"}, exclude_defaults=True)
            return shown(store.queue.submit(job_id, kind, asked, None, key))

    await run_in_threadpool(store.queue.check_room, key)
    with store.scratch.folder() as folder:
        await _receive(request, folder, options.filename or "")
        job = await run_in_threadpool(submit, folder)
    return await answer(store, job, options.wait, request)
