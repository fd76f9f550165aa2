from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, Path, Query, Response
from fastapi.responses import StreamingResponse

from app.jobs.starting import STARTS_JOB, Start, current, follow, shown
from app.paging import newest_first
from app.services import Shared
from nearword_client.schemas.common import Page
from nearword_client.schemas.jobs import Job, JobFilter
from nearword_client.schemas.training import Training
from store.logs import note

router = APIRouter(prefix="/v1/jobs", tags=["jobs"])
JobId = Annotated[str, Path(pattern="^[ -~]{1,100}$", examples=["5f0c2b1d9e3a4c7b8a6d0e1f"])]
_EXAMPLES: dict[str, Any] = {
    "three fields": {"value": {"algorithm": "skipgram", "corpus": "wiki", "model": "wiki"}},
    "tuned": {"value": {"algorithm": "glove", "corpus": "wiki@1", "model": "wiki-glove", "dim": 100, "epochs": 15}},
}
_STREAM = {"example": 'data: {"id": "5f0c2b1d9e3a4c7b8a6d0e1f", "state": "running", ...}\n\n'}


@router.post("", **STARTS_JOB)
async def start_training(training: Annotated[Training, Body(openapi_examples=_EXAMPLES)], start: Start) -> Response:
    """Train a model. Only `algorithm`, `corpus` and `model` are required; the rest follow the corpus."""
    asked, reads = training.model_dump(exclude_none=True), {"corpus": "corpus", "evaluate": "dataset"}
    return await start("train", asked, reads)


@router.get("", response_model=Page[Job])
def list_jobs(query: Annotated[JobFilter, Query()], services: Shared) -> Any:
    """Newest first."""
    jobs, cursor = newest_first(partial(services.store.queue.newest, query.state), query)
    return {"items": [shown(job) for job in jobs], "next": cursor}


@router.get("/{id}")
async def get_job(id: JobId, services: Shared) -> Job:
    return await current(services.store, id)


@router.get(
    "/{id}/events", response_class=StreamingResponse, responses={200: {"content": {"text/event-stream": _STREAM}}}
)
async def follow_job(id: JobId, services: Shared) -> Response:
    """Server-sent events, each the whole job: on every change, and at least once a second, until it ends."""
    await current(services.store, id)

    async def events() -> AsyncIterator[str]:
        async for job in follow(services.store, id):
            yield f"data: {job.model_dump_json()}\n\n"

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(events(), headers=headers, media_type="text/event-stream")


@router.post("/{id}/cancel")
def cancel_job(id: JobId, services: Shared) -> Job:
    """Nothing is published after this answers. A job that has already ended stays as it is."""
    job = services.store.queue.cancel(id)
    note(job_id=id)
    services.store.tidy(id)
    return shown(job)
