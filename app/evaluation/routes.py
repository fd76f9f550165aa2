from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from app.jobs.starting import STARTS_JOB, Start
from app.paging import newest_first
from app.services import ReferencePath, Shared
from nearword_client.schemas.common import Page
from nearword_client.schemas.evaluation import Evaluating, Evaluation, EvaluationFilter
from nearword_client.schemas.sweeps import Sweeping

router = APIRouter(prefix="/v1", tags=["evaluation"])


@router.post("/models/{model}/evaluations", **STARTS_JOB)
async def evaluate_model(model: ReferencePath, evaluating: Evaluating, start: Start) -> Response:
    """Score a version on datasets. The scores are kept with it, and are the `items` of the job's result."""
    asked, reads = evaluating.model_dump() | {"model": model}, {"model": "model", "datasets": "dataset"}
    return await start("evaluate", asked, reads)


@router.get("/models/{model}/evaluations", response_model=Page[Evaluation])
def list_evaluations(model: ReferencePath, query: Annotated[EvaluationFilter, Query()], services: Shared) -> Any:
    """Newest first."""
    version = services.store.registry.resolve("model", model)
    dataset = query.dataset and services.store.registry.resolve("dataset", query.dataset).reference
    found, cursor = newest_first(partial(services.store.evaluations.of_model, version.number, dataset), query)
    items = [each.report | {"model": version.reference, "dataset": each.dataset} for each in found]
    return {"items": items, "next": cursor}


@router.post("/sweeps", **STARTS_JOB)
async def start_sweep(sweeping: Sweeping, start: Start) -> Response:
    """Train every combination as a job of its own, and rank the models. Cancelling the sweep cancels them."""
    asked, reads = sweeping.model_dump(exclude_none=True), {"corpus": "corpus", "datasets": "dataset"}
    return await start("sweep", asked, reads)
