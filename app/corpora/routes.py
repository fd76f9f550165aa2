from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from app.jobs.starting import STARTS_JOB, Submitted
from app.jobs.uploads import file_body, start_upload_job
from app.paging import PageQuery, word_page
from app.services import ReferencePath, Shared
from app.versions import add_version_routes
from nearword_client.schemas.common import Page, WordCount, WordsQuery
from nearword_client.schemas.corpora import Corpus, CorpusUpload, Document
from store.errors import NotFoundError

router = APIRouter(prefix="/v1/corpora", tags=["corpora"])


@router.post("", **STARTS_JOB, openapi_extra=file_body("Two for tea and tea for two\nTea for me and tea for you\n"))
async def upload_corpus(options: Annotated[CorpusUpload, Query()], submission: Submitted) -> Response:
    """The body is the file, under any content type, or a multipart form of files."""
    return await start_upload_job("ingest", options, submission)


add_version_routes(router, "corpus", Corpus)


@router.get("/{name}/words", response_model=Page[WordCount])
async def list_corpus_words(name: ReferencePath, query: Annotated[WordsQuery, Query()], services: Shared) -> Any:
    """Most frequent first."""
    corpus = (await services.corpora.get(name)).value
    return await run_in_threadpool(word_page, corpus.words, corpus.counts, corpus.tokenizer, query)


def _documents(corpus: Any, start: int, stop: int) -> list[dict[str, Any]]:
    from nearword.corpus.documents import read_documents  # Arrow is slow to import, and queries do without

    return read_documents(corpus, start, stop)


@router.get("/{name}/documents", response_model=Page[Document])
async def list_documents(name: ReferencePath, paging: PageQuery, services: Shared) -> Any:
    corpus, start = (await services.corpora.get(name)).value, int(paging.cursor or 0)
    stop = start + paging.limit
    items = await run_in_threadpool(_documents, corpus, start, stop)
    return {"items": items, "next": str(stop) if stop < corpus.info["documents"] else None}


@router.get(
    "/{name}/documents/{number}",
    response_class=StreamingResponse,
    responses={200: {"content": {"text/plain": {"example": "Two for tea and tea for two"}}}},
)
async def get_document_text(
    name: ReferencePath, number: Annotated[int, Path(ge=0, le=2**53, examples=[0])], services: Shared
) -> Response:
    """The text as it was uploaded, in UTF-8."""
    reference, corpus = await services.corpora.get(name)
    if not (found := await run_in_threadpool(_documents, corpus, number, number + 1)):
        raise NotFoundError(f"{reference} has {corpus.info['documents']} documents, numbered from 0.")
    text = corpus.between(found[0]["text_start"], found[0]["text_end"] - 1)
    return StreamingResponse(text, headers={"X-Content-Type-Options": "nosniff"}, media_type="text/plain")
