from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Query

from app.paging import PageQuery, word_page
from app.queries.route import OpenModel, QueryRoute
from nearword.model.stored import Model, Term
from nearword.search.neighbors import Question, Search
from nearword.search.space import pair_scores
from nearword_client.schemas.common import Page, WordCount
from nearword_client.schemas.queries import (
    AnalogyQuery,
    Neighbors,
    NeighborsQuery,
    Searching,
    Similarity,
    SimilarityQuery,
    Vectors,
    VectorsQuery,
)

router = APIRouter(prefix="/v1/models/{model}", tags=["queries"], route_class=QueryRoute)


def composed(terms: Sequence[Term]) -> list[str]:
    return [term.word for term in terms if term.row is None]


def _neighbors(model: Model, terms: Sequence[Term], weights: Sequence[float], search: Searching) -> dict[str, Any]:
    question = Question([term.vector for term in terms], weights, [term.row for term in terms if term.row is not None])
    index = None if search.exact else model.index
    [(rows, scores)] = Search(model.space, index, search.k, search.metric).nearest([question])
    found = [{"word": word, "score": score} for word, score in zip(model.words.take(rows), scores, strict=True)]
    return {"composed": composed(terms), "neighbors": found}


@router.get("/neighbors", response_model=Neighbors)
def neighbors(model: OpenModel, query: Annotated[NeighborsQuery, Query()]) -> Any:
    """The words nearest to a word, best first, without the word itself."""
    return _neighbors(model, [model.term(query.word)], [1], query)


@router.get("/similarity", response_model=Similarity)
def similarity(model: OpenModel, query: Annotated[SimilarityQuery, Query()]) -> Any:
    a, b = model.term(query.a), model.term(query.b)
    return {"composed": composed([a, b]), "score": float(pair_scores(a.vector, b.vector, query.metric))}


@router.get("/vectors", response_model=Vectors)
def vectors(model: OpenModel, query: Annotated[VectorsQuery, Query()]) -> Any:
    """Vectors as trained, not scaled to length 1. An unknown word is `missing`, and fails no other."""
    terms = [(word, model.find(word)) for word in query.word]
    return {
        "vectors": [
            {"word": word, "vector": term and term.vector, "source": term.source if term else "missing"}
            for word, term in terms
        ]
    }


@router.get("/analogy", response_model=Neighbors)
def analogy(model: OpenModel, query: Annotated[AnalogyQuery, Query()]) -> Any:
    """The words nearest to b - a + c, without a, b and c. With the cosine, the three are unit vectors."""
    return _neighbors(model, [model.term(word) for word in (query.a, query.b, query.c)], [-1, 1, 1], query)


@router.get("/words", response_model=Page[WordCount])
def list_model_words(model: OpenModel, query: PageQuery) -> Any:
    """Most frequent first."""
    return word_page(model.words, model.counts, query)
