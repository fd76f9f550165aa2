from typing import Any

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool

from app.cache import settle
from app.paging import PageQuery, newest_first
from app.services import NamePath, Shared
from nearword_client.schemas.common import Page
from nearword_client.schemas.word_sets import WordSet, WordSetContent, WordSetWithWords

router = APIRouter(prefix="/v1/word-sets", tags=["word sets"])


@router.put("/{name}", response_model=WordSet)
async def put_word_set(name: NamePath, content: WordSetContent, services: Shared) -> Any:
    """Create or replace a set. Queries to any model can name it as `allow_set` or `deny_set`."""
    stored = await run_in_threadpool(services.store.word_sets.put, name, content.words)
    await settle()
    return stored._asdict()


@router.get("", response_model=Page[WordSet])
def list_word_sets(paging: PageQuery, services: Shared) -> Any:
    found, cursor = newest_first(services.store.word_sets.newest, paging)
    return {"items": [each._asdict() for each in found], "next": cursor}


@router.get("/{name}", response_model=WordSetWithWords)
def get_word_set(name: NamePath, services: Shared) -> Any:
    return services.store.word_sets.get(name, with_words=True)._asdict()


@router.delete("/{name}", status_code=204)
async def delete_word_set(name: NamePath, services: Shared) -> None:
    await run_in_threadpool(services.store.word_sets.delete, name)
    await settle()
