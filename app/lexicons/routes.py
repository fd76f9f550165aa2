from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from starlette.concurrency import run_in_threadpool

from app.jobs.starting import STARTS_JOB, Submitted
from app.jobs.uploads import file_body, start_upload_job
from app.problems import not_in
from app.services import ReferencePath, Shared
from app.versions import add_version_routes
from nearword.errors import UnknownWordError
from nearword_client.schemas.jobs import Uploading
from nearword_client.schemas.lexicons import Lexicon, PathQuery, PathSimilarity, Senses, SensesQuery

router = APIRouter(prefix="/v1/lexicons", tags=["lexicons"])


@router.post("", **STARTS_JOB, openapi_extra=file_body("sofa, couch, settee\nfrog, toad\n"))
async def upload_lexicon(options: Annotated[Uploading, Query()], submission: Submitted) -> Response:
    """The body is an archive of WordNet's database files, or a list with a group of synonyms on each line."""
    return await start_upload_job("lexicon", options, submission)


add_version_routes(router, "lexicon", Lexicon)


@router.get("/{name}/senses", response_model=Senses)
async def senses(name: ReferencePath, query: Annotated[SensesQuery, Query()], services: Shared) -> Any:
    """A word's synsets with their hypernyms, and its synonyms and antonyms."""
    reference, lexicon = await services.lexicons.get(name)
    try:
        numbers, (synonyms, antonyms) = lexicon.senses(query.word, query.pos), lexicon.related(query.word, query.pos)
    except UnknownWordError as error:
        return not_in(reference, error.word)
    chains = [[lexicon.synsets[above].id for above in lexicon.chain(n)] for n in numbers]
    synsets = [lexicon.synsets[n]._asdict() | {"hypernyms": chain} for n, chain in zip(numbers, chains, strict=True)]
    return {"lexicon": reference, "synsets": synsets, "synonyms": synonyms, "antonyms": antonyms}


@router.get("/{name}/similarity", response_model=PathSimilarity)
async def path_similarity(name: ReferencePath, query: Annotated[PathQuery, Query()], services: Shared) -> Any:
    """1 / (1 + the steps between two synsets through a hypernym that they share)."""
    reference, lexicon = await services.lexicons.get(name)
    try:
        senses = lexicon.senses(query.a, query.pos), lexicon.senses(query.b, query.pos)
    except UnknownWordError as error:
        return not_in(reference, error.word)
    if (best := await run_in_threadpool(lexicon.path_similarity, *senses)) is None:
        return {"lexicon": reference, "score": None, "a": None, "b": None}
    return {"lexicon": reference, "score": best[0], "a": lexicon.synsets[best[1]].id, "b": lexicon.synsets[best[2]].id}
