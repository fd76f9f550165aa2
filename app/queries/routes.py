"""Single questions, which fit in a URL."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from fastapi import APIRouter, Query

from app.paging import word_page
from app.queries.answers import check_size, composed, scored, word_vectors
from app.queries.gathering import gather
from app.queries.route import OpenModel, QueryRoute
from nearword.model import contexts
from nearword.model.stored import Model, Term
from nearword.search.neighbors import Question, Search
from nearword.search.space import pair_scores, units
from nearword_client.schemas.common import Page, WordCount, WordsQuery
from nearword_client.schemas.queries import (
    MAX_NUMBERS,
    AnalogyQuery,
    Blank,
    BlankQuery,
    Neighbors,
    NeighborsQuery,
    OccursWithQuery,
    OddOneOut,
    OddOneOutQuery,
    Searching,
    Similarity,
    SimilarityQuery,
    Vectors,
    VectorsQuery,
)

router = APIRouter(prefix="/v1/models/{model}", tags=["queries"], route_class=QueryRoute)


def _neighbors(model: Model, terms: Sequence[Term], weights: Sequence[float], search: Searching) -> dict[str, Any]:
    question = Question([term.vector for term in terms], weights, [term.row for term in terms if term.row is not None])
    index = None if search.exact else model.index
    [found] = Search(model.space, index, search.k, search.metric).nearest([question])
    return {"composed": composed(terms), "neighbors": scored(model, found)}


def neighbors(model: OpenModel, query: Annotated[NeighborsQuery, Query()]) -> Any:
    """The words nearest to a word, best first, without the word itself."""
    return _neighbors(model, [model.term(query.word)], [1], query)


async def _gathered_neighbors(model: Model, query: NeighborsQuery) -> dict[str, Any]:
    term = model.term(query.word)
    found = await gather(model, term.question, query.k)
    return {"composed": composed([term]), "neighbors": scored(model, found)}


neighbors.gathered = _gathered_neighbors  # type: ignore[attr-defined]
router.get("/neighbors", response_model=Neighbors)(neighbors)


@router.get("/similarity", response_model=Similarity)
def similarity(model: OpenModel, query: Annotated[SimilarityQuery, Query()]) -> Any:
    a, b = model.term(query.a), model.term(query.b)
    return {"composed": composed([a, b]), "score": float(pair_scores(a.vector, b.vector, query.metric))}


@router.get("/vectors", response_model=Vectors)
def vectors(model: OpenModel, query: Annotated[VectorsQuery, Query()]) -> Any:
    """Vectors as trained, not scaled to length 1. An unknown word is `missing`, and fails no other."""
    return word_vectors(model, query.word)


@router.get("/analogy", response_model=Neighbors)
def analogy(model: OpenModel, query: Annotated[AnalogyQuery, Query()]) -> Any:
    """The words nearest to b - a + c, without a, b and c. With the cosine, the three are unit vectors."""
    return _neighbors(model, [model.term(word) for word in (query.a, query.b, query.c)], [-1, 1, 1], query)


@router.get("/odd-one-out", response_model=OddOneOut)
def odd_one_out(model: OpenModel, query: Annotated[OddOneOutQuery, Query()]) -> Any:
    """The word that is least like the mean of them all."""
    check_size(model, len(query.word), 10 * MAX_NUMBERS)
    terms = [model.term(word) for word in query.word]
    directions = units(np.array([term.vector for term in terms]))
    scores = sorted(zip(pair_scores(directions, directions.mean(0), "cosine").tolist(), query.word, strict=True))
    ranking = [{"word": word, "score": score} for score, word in scores]
    return {"composed": composed(terms), "word": scores[0][1], "scores": ranking}


@router.get("/occurs-with", response_model=Neighbors)
def occurs_with(model: OpenModel, query: Annotated[OccursWithQuery, Query()]) -> Any:
    """Words that are found near a word, where neighbours are those found in its place."""
    term = model.term(query.word)
    return {"composed": composed([term]), "neighbors": scored(model, contexts.occurs_with(model, term, query.k))}


@router.get("/blank", response_model=Blank)
def fill_blank(model: OpenModel, query: Annotated[BlankQuery, Query()]) -> Any:
    """The likeliest words amid a context."""
    terms = [term for term in map(model.find, query.context) if term] or [model.term(query.context[0])]
    unknown = [word for word in dict.fromkeys(query.context) if word not in {term.word for term in terms}]
    found = contexts.fill_blank(model, terms, query.k)
    return {"composed": composed(terms), "unknown": unknown, "neighbors": scored(model, found)}


@router.get("/words", response_model=Page[WordCount])
def list_model_words(model: OpenModel, query: Annotated[WordsQuery, Query()]) -> Any:
    """Most frequent first."""
    return word_page(model.words, model.counts, model.tokenizer, query)
