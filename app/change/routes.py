from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from starlette.concurrency import run_in_threadpool

from app.jobs.starting import STARTS_JOB, Start
from app.problems import problem
from app.queries.answers import scored
from app.queries.route import unknown_word
from app.services import ReferencePath, Shared
from nearword_client.schemas.change import Aligning, CompareQuery, Comparison, Continuing

router = APIRouter(prefix="/v1/models/{model}", tags=["change"])


@router.post("/continue", **STARTS_JOB)
async def continue_model(model: ReferencePath, continuing: Continuing, start: Start) -> Response:
    """Derive a model that has also learnt from new text, on the same axes."""
    asked, reads = continuing.model_dump(exclude_none=True) | {"model": model}, {"model": "model", "corpus": "corpus"}
    return await start("continue_model", asked, reads)


@router.post("/align", **STARTS_JOB)
async def align_model(model: ReferencePath, aligning: Aligning, start: Start) -> Response:
    """Derive a model that is rotated onto another, so that vectors of the two can be compared."""
    asked, reads = aligning.model_dump() | {"model": model}, {"model": "model", "to": "model"}
    return await start("align", asked, reads)


@router.get("/compare", response_model=Comparison)
async def compare_models(model: ReferencePath, query: Annotated[CompareQuery, Query()], services: Shared) -> Any:
    """A word's neighbours in two models, and their overlap."""
    sides, lists, composed = [await services.models.get(each) for each in (model, query.other)], [], []
    for reference, opened in sides:
        if (term := await run_in_threadpool(opened.find, query.word)) is None:
            return problem(404, **await run_in_threadpool(unknown_word, reference, opened, query.word))
        lists.append(scored(opened, await run_in_threadpool(opened.nearest, term, query.k)))
        composed += [reference] if term.row is None else []
    theirs = {each["word"] for each in lists[1]}
    shared = [each["word"] for each in lists[0] if each["word"] in theirs]
    answer = {"model": sides[0].reference, "other": sides[1].reference, "composed": composed, "shared": shared}
    return answer | {
        "neighbors": lists[0],
        "other_neighbors": lists[1],
        "overlap": len(shared) / max(1, *map(len, lists)),
    }
