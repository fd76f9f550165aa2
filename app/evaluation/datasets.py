from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from app.jobs.starting import STARTS_JOB, Submitted
from app.jobs.uploads import file_body, start_upload_job
from app.services import ReferencePath, Shared
from app.versions import add_version_routes
from nearword.errors import InputError
from nearword.evaluate.settings import settings_key
from nearword_client.schemas.evaluation import MAX_RANKED, Dataset, DatasetUpload, Leaderboard, LeaderboardQuery

router = APIRouter(prefix="/v1/datasets", tags=["evaluation"])


@router.post("", **STARTS_JOB, openapi_extra=file_body("word1,word2,score\nfrog,toad,8.5\nfrog,car,0.5\n"))
async def upload_dataset(options: Annotated[DatasetUpload, Query()], submission: Submitted) -> Response:
    """The body holds scored pairs of words or texts, analogies, or labelled texts."""
    return await start_upload_job("dataset", options, submission)


add_version_routes(router, "dataset", Dataset)


@router.get("/{name}/leaderboard", response_model=Leaderboard)
def leaderboard(name: ReferencePath, query: Annotated[LeaderboardQuery, Query()], services: Shared) -> Any:
    """The models that were evaluated with these settings, compared on the rows that all of them cover."""
    from nearword.evaluate.measures import MEASURES, Outcomes, main_measure  # SciPy is slow to import
    from nearword.evaluate.ranking import Contest, rank

    dataset = services.store.registry.resolve("dataset", name)
    task, asked = dataset.info["task"], [services.store.registry.resolve("model", each) for each in query.model]
    if (measure := query.measure or main_measure(task)) not in MEASURES[task]:
        raise InputError(f"The measures of {dataset.reference} are {' and '.join(MEASURES[task])}.")
    settings, numbers = settings_key(task, query.model_dump()), [each.number for each in asked] or None
    stored = services.store.evaluations.outcomes(dataset.reference, settings, numbers, MAX_RANKED)
    outcomes = {model: Outcomes.from_bytes(each) for model, each in stored.items()}
    items, common, unranked = rank([Contest(dataset.reference, task, measure, outcomes)])
    missing = [each.reference for each in asked if each.reference not in stored]
    unranked |= dict.fromkeys(missing, "It has not been evaluated on this version with these settings.")
    about = {"dataset": dataset.reference, "rows": dataset.info["rows"], "common": common[dataset.reference]}
    about |= {"measure": measure, "baseline": dataset.info["baseline"].get(measure)}
    return about | {"items": items, "unranked": unranked}
