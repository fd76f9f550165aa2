"""Words in their corpus, and phrases."""

import math
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from starlette.concurrency import run_in_threadpool

from app.jobs.starting import STARTS_JOB, Start
from app.paging import PageQuery
from app.problems import not_in
from app.services import ReferencePath, Services, Shared
from nearword.corpus.stored import Corpus
from nearword.errors import UnknownWordError
from nearword.text.phrases import Phrases
from nearword_client.schemas.common import Page
from nearword_client.schemas.usage import (
    Collocates,
    CollocatesQuery,
    Concordance,
    ConcordanceQuery,
    Phrase,
    Phrasing,
    Ratios,
    RatiosQuery,
)

router = APIRouter(prefix="/v1/corpora/{name}", tags=["words in their corpus"])


async def _ask(services: Services, name: str, question: Callable[[Corpus], dict[str, Any]]) -> Any:
    reference, corpus = await services.corpora.get(name)
    try:
        return {"corpus": reference} | await run_in_threadpool(question, corpus)
    except UnknownWordError as error:
        return not_in(reference, error.word)


@router.get("/concordance", response_model=Concordance)
async def concordance(name: ReferencePath, query: Annotated[ConcordanceQuery, Query()], services: Shared) -> Any:
    """A word's occurrences, as they were written."""

    def question(corpus: Corpus) -> dict[str, Any]:
        from nearword.corpus import usage  # loads Numba

        word, start = usage.find_word(corpus, query.word), int(query.cursor or 0)
        stop, total = start + query.limit, int(corpus.counts[word])
        items = usage.concordance(corpus, word, slice(start, stop), query.width)
        return {"items": items, "next": str(stop) if stop < total else None, "total": total}

    return await _ask(services, name, question)


@router.get("/collocates", response_model=Collocates)
async def collocates(name: ReferencePath, query: Annotated[CollocatesQuery, Query()], services: Shared) -> Any:
    """The words that stand near a word."""

    def question(corpus: Corpus) -> dict[str, Any]:
        from nearword.corpus import usage

        usual = min(max(int(math.log10(corpus.info["tokens"])) - 2, 1), 5) if query.by == "ppmi" else 1
        options = query.window, query.window_side, query.by, query.min_count or usual, query.k
        return {"collocates": usage.collocates(corpus, usage.find_word(corpus, query.word), *options)}

    return await _ask(services, name, question)


@router.get("/ratios", response_model=Ratios)
async def ratios(name: ReferencePath, query: Annotated[RatiosQuery, Query()], services: Shared) -> Any:
    """P(k | a) / P(k | b), which motivates GloVe: large for words that go with a, small for those that go with b."""

    def question(corpus: Corpus) -> dict[str, Any]:
        from nearword.corpus import usage

        a, b, *probes = (usage.find_word(corpus, word) for word in (query.a, query.b, *query.probe))
        return {"ratios": usage.ratios(corpus, a, b, probes, query.window, query.k)}

    return await _ask(services, name, question)


@router.post("/phrases", **STARTS_JOB)
async def find_phrases(name: ReferencePath, phrasing: Phrasing, start: Start) -> Response:
    """Derive a corpus in which pairs that belong together are one token, such as `new_york`."""
    asked = phrasing.model_dump(exclude_none=True) | {"corpus": name}
    return await start("phrases", asked, {"corpus": "corpus"})


@router.get("/phrases", response_model=Page[Phrase])
async def list_phrases(name: ReferencePath, paging: PageQuery, services: Shared) -> Any:
    """By pass, and then by score."""

    def question(corpus: Corpus) -> dict[str, Any]:
        passes = stored.passes if (stored := Phrases.open(corpus.folder)) else []
        found, start = [(n, each) for n, some in enumerate(passes, 1) for each in some], int(paging.cursor or 0)
        stop = start + paging.limit
        items = [
            {"phrase": f"{first}_{second}", "count": count, "score": score, "found_in_pass": n}
            for n, (first, second, count, score) in found[start:stop]
        ]
        return {"items": items, "next": str(stop) if stop < len(found) else None}

    return await _ask(services, name, question)
