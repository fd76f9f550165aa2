"""Starting, following and stopping jobs."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import httpx

from nearword_client import bars
from nearword_client.errors import JobError, WaitTimeoutError
from nearword_client.schemas.jobs import Job, State
from nearword_client.steps import Call, Exchange, Pause, Steps, once, operation, path
from nearword_client.uploads import Source, prepare


def _events(on_job: Callable[[Job], None]) -> Callable[[bytes], None]:
    pending = bytearray()

    def feed(data: bytes) -> None:
        *lines, pending[:] = (pending + data).split(b"\n")
        for line in lines:
            if line.startswith(b"data:"):
                on_job(Job.model_validate_json(line[5:]))

    return feed


class JobOperations:
    _exchange: Exchange

    def _send_file(self, where: str, source: Source, params: dict[str, Any], progress: bool | None) -> Steps[Job]:
        upload = prepare(source)
        params = {"filename": upload.filename} | params
        with bars.byte_bar("uploading", upload.size, progress) as bar:

            def body() -> Iterator[bytes]:
                bar.reset()
                for block in upload.blocks():
                    yield block
                    bar.update(len(block))

            return (yield from self._exchange.ask(Job, Call("POST", where, params, headers=once(), body=body)))

    def _start(self, where: str, request: dict[str, Any]) -> Steps[Job]:
        return self._exchange.ask(Job, Call("POST", where, json=request, headers=once()))

    def _result(self, job: Job, progress: bool | None) -> Steps[dict[str, Any]]:
        return (yield from JobOperations.wait(self, job, progress=progress)).result or {}

    @operation
    def job(self, job_id: str) -> Steps[Job]:
        return self._exchange.ask(Job, Call("GET", path("jobs", job_id)))

    @operation
    def jobs(self, state: State | None = None, limit: int | None = 100) -> Steps[list[Job]]:
        """Newest first."""
        return self._exchange.collect(Job, path("jobs"), limit, state=state)

    @operation
    def cancel(self, job: Job | str) -> Steps[Job]:
        return self._exchange.ask(Job, Call("POST", path("jobs", getattr(job, "id", job), "cancel")))

    @operation
    def wait(
        self,
        job: Job | str,
        *,
        timeout: float | None = None,
        progress: bool | None = None,
        on_update: Callable[[Job], object] | None = None,
    ) -> Steps[Job]:
        """Follow a job until it has succeeded. Raises `JobError` if it fails or is cancelled."""
        began, latest = time.monotonic(), list[Job]()

        def note(update: Job) -> None:
            latest[:] = [update]
            bars.show(bar, update.progress)
            if on_update:
                on_update(update)
            if timeout is not None and not update.ended and time.monotonic() - began > timeout:
                raise WaitTimeoutError(update)

        def listen(_: httpx.Response) -> Callable[[bytes], None]:
            return _events(note)

        with bars.job_bar(progress) as bar:
            while True:
                yield from self._exchange.send(
                    Call("GET", path("jobs", getattr(job, "id", job), "events"), sink=listen)
                )
                if latest and latest[0].ended:
                    break
                yield Pause(0.2)  # the server or a proxy closed the stream
        if latest[0].state != "succeeded":
            raise JobError(latest[0])
        return latest[0]
