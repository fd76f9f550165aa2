from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from starlette.concurrency import run_in_threadpool

from app.jobs.starting import STARTS_JOB, Start
from app.problems import problem
from app.services import ReferencePath, Shared
from app.versions import add_version_routes
from nearword.errors import UnknownWordError
from nearword_client.schemas import change as schemas

router = APIRouter(prefix="/v1/timelines", tags=["change"])


@router.post("", **STARTS_JOB)
async def start_timeline(timeline: schemas.TimelineRequest, start: Start) -> Response:
    """Train and align a model for each period, with repeats on resampled documents to measure the noise."""
    asked = timeline.model_dump(exclude_none=True)
    return await start("timeline", asked, {"corpus": "corpus"})


add_version_routes(router, "timeline", schemas.Timeline)


@router.get("/{name}/changes", response_model=schemas.Changes)
async def changes(name: ReferencePath, query: Annotated[schemas.ChangesQuery, Query()], services: Shared) -> Any:
    """The words that moved furthest beyond their noise between two periods."""
    reference, timeline = await services.timelines.get(name)
    return {"timeline": reference} | await run_in_threadpool(timeline.changes, **query.model_dump())


@router.get("/{name}/word", response_model=schemas.History)
async def history(name: ReferencePath, query: Annotated[schemas.HistoryQuery, Query()], services: Shared) -> Any:
    """A word through the periods: its neighbours, how often each recurs, and its path in a plane."""
    reference, timeline = await services.timelines.get(name)
    try:
        return {"timeline": reference} | await run_in_threadpool(timeline.history, query.word, query.k)
    except UnknownWordError:
        return problem(404, f"{query.word!r} is in no period of {reference}.", word=query.word)
