from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from app.cache import settle
from app.jobs.starting import STARTS_JOB, IdempotencyKey
from app.jobs.uploads import file_body, start_upload_job
from app.paging import PageQuery, newest_first, word_page
from app.services import NamePath, ReferencePath, Shared
from nearword.corpus.decoding import find_encoding
from nearword_client.schemas.common import Page, WordCount
from nearword_client.schemas.corpora import Corpus, CorpusUpload

router = APIRouter(prefix="/v1/corpora", tags=["corpora"])


@router.post("", **STARTS_JOB, openapi_extra=file_body("Two for tea and tea for two\nTea for me and tea for you\n"))
async def upload_corpus(
    options: Annotated[CorpusUpload, Query()],
    request: Request,
    services: Shared,
    idempotency_key: IdempotencyKey = None,
) -> Response:
    """The body is the file, under any content type, or a multipart form of files."""
    find_encoding(options.encoding or "utf-8")
    return await start_upload_job("ingest", options, request, services, idempotency_key)


@router.get("", response_model=Page[Corpus])
def list_corpora(paging: PageQuery, services: Shared) -> Any:
    """The newest version of each corpus."""
    versions, cursor = newest_first(partial(services.store.registry.newest, "corpus"), paging)
    return {"items": [version.describe() for version in versions], "next": cursor}


@router.get("/{name}", response_model=Corpus)
def get_corpus(name: ReferencePath, services: Shared) -> Any:
    return services.store.registry.resolve("corpus", name).describe()


@router.get("/{name}/versions", response_model=Page[Corpus])
def list_corpus_versions(name: NamePath, paging: PageQuery, services: Shared) -> Any:
    versions, cursor = newest_first(partial(services.store.registry.history, "corpus", name), paging)
    return {"items": [version.describe() for version in versions], "next": cursor}


@router.get("/{name}/words", response_model=Page[WordCount])
async def list_corpus_words(name: ReferencePath, paging: PageQuery, services: Shared) -> Any:
    """Most frequent first."""
    corpus = (await services.corpora.get(name)).value
    return await run_in_threadpool(
        word_page, corpus.words, lambda start, stop: corpus.counts[start:stop].tolist(), paging
    )


@router.delete("/{name}", status_code=204)
async def delete_corpus(name: ReferencePath, services: Shared) -> None:
    """Delete `name@3`, or every version of `name`. Models that were trained on it stay whole."""
    await run_in_threadpool(services.store.delete, "corpus", name)
    await settle()
