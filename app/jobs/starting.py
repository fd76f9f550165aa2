"""What the routes that start a job share: the idempotency key, and the answer."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Header, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from app.cache import FRESH_SECONDS
from app.problems import problem
from app.services import Shared
from nearword_client.schemas.jobs import Job, Waiting
from store.jobs import new_job_id
from store.logs import note
from store.store import Store

IdempotencyKey = Annotated[
    str | None,
    Header(pattern=r"^[ -~]{1,200}$", description="A repeated request with the same key finds the first one's job."),
]
STARTS_JOB: dict[str, Any] = {
    "status_code": 202,
    "response_model": Job,
    "responses": {200: {"model": Job, "description": "With `wait=true`: the job has succeeded"}},
}


def shown(job: object) -> Job:
    return Job.model_validate(job, from_attributes=True)


async def current(store: Store, job_id: str) -> Job:
    """The job. Success is told only once every process would find the new version."""
    job = await run_in_threadpool(store.queue.get, job_id)
    if job.state == "succeeded" and job.finished_at:
        age = await run_in_threadpool(store.database.time) - job.finished_at
        await asyncio.sleep(FRESH_SECONDS - max(age, 0))
    return shown(job)


async def follow(store: Store, job_id: str) -> AsyncIterator[Job]:
    """The job whenever it changes, and at least once a second, until it has ended."""
    last, told = None, 0.0
    while True:
        job = await current(store, job_id)
        if job != last or time.monotonic() - told > 1:
            last, told = job, time.monotonic()
            yield job
        if job.ended:
            return
        await asyncio.sleep(min(0.25, 0.02 + (job.progress.eta_seconds or 0) / 8))


async def answer(store: Store, job: Job, wait: bool, request: Request) -> Response:
    note(job_id=job.id)
    location = {"Location": f"/v1/jobs/{job.id}"}
    if wait:
        async for update in follow(store, job.id):
            job = update
            if await request.is_disconnected():
                break
        if job.error:
            return problem(job.error.status, job.error.detail, location, job=job.id)
        if job.state == "cancelled":
            return problem(409, f"Job {job.id} was cancelled.", location, job=job.id)
    return Response(job.model_dump_json(), 200 if wait else 202, location, "application/json")


@dataclass
class Submission:
    """A request that starts a job."""

    request: Request
    services: Shared
    idempotency_key: IdempotencyKey = None


Submitted = Annotated[Submission, Depends()]


async def _starter(submission: Submitted, options: Annotated[Waiting, Query()]) -> Any:
    store, key = submission.services.store, submission.idempotency_key

    async def start(kind: str, asked: dict[str, Any], reads: dict[str, str]) -> Response:
        job = await run_in_threadpool(store.queue.submit, new_job_id(), kind, asked, reads, key)
        return await answer(store, shown(job), options.wait, submission.request)

    return start


# Takes a job's kind, its request and what it reads (see `Queue.submit`), and gives the answer.
Start = Annotated[Callable[[str, dict[str, Any], dict[str, str]], Awaitable[Response]], Depends(_starter)]
