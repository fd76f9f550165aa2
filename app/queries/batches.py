"""Many questions in one request. An unknown word fails only its own."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from fastapi import APIRouter, Response

from app.queries.answers import check_size, composed, scored, word_vectors
from app.queries.route import OpenModel, QueryRoute
from app.services import Services, Shared
from nearword.arrays import Flags, Floats
from nearword.errors import InputError, UnknownWordError
from nearword.model.stack import Stack
from nearword.model.stored import Model, Term
from nearword.search.cosmul import nearest_by_product
from nearword.search.neighbors import Found, Question, Search
from nearword.workspace import slices
from nearword_client.schemas.batches import (
    Arithmetic,
    MatrixQuery,
    MatrixScores,
    NeighborsBatch,
    PairScores,
    PairsQuery,
    Results,
    VectorsBatch,
    Weighted,
)
from nearword_client.schemas.queries import MAX_NUMBERS, Vectors

router = APIRouter(prefix="/v1/models/{model}", tags=["batches"], route_class=QueryRoute)
_BINARY = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


def _allowed(model: Model, query: NeighborsBatch, services: Services) -> tuple[Flags | None, dict[str, int]]:
    lists = {name: model.flags(words) for name in ("allow", "deny") if (words := getattr(query, name))}
    lists |= {
        name: services.masks.flags(model, of) for name in ("allow_set", "deny_set") if (of := getattr(query, name))
    }
    if not lists and query.most_frequent is None:
        return None, {}
    allowed = np.zeros(len(model.words), np.bool_)
    allowed[: query.most_frequent] = True
    for name, (flags, _) in lists.items():
        allowed &= flags if name.startswith("allow") else ~flags
    return allowed, {name: unknown for name, (_, unknown) in lists.items()}


def _question(model: Model, arithmetic: Arithmetic) -> tuple[Question, list[Term]]:
    vectors, weights, terms = list[Floats](), list[float](), list[Term]()
    for sign, items in ((1, arithmetic.positive), (-1, arithmetic.negative)):
        for item in items:
            what, weight = (item.word or item.vector or [], item.weight) if isinstance(item, Weighted) else (item, 1)
            if isinstance(what, str):
                terms.append(model.term(what))
            elif len(what) != model.vectors.shape[1]:
                raise InputError(f"A vector has {len(what)} numbers, but the model's have {model.vectors.shape[1]}.")
            vectors.append(terms[-1].vector if isinstance(what, str) else np.array(what, np.float32))
            weights.append(sign * weight)
    return Question(vectors, weights, [term.row for term in terms if term.row is not None]), terms


def _within(found: Found, query: NeighborsBatch) -> Found:
    if query.min_score is None and query.max_distance is None:
        return found
    low, high = (-np.inf, query.max_distance or 0) if query.min_score is None else (query.min_score, np.inf)
    count = sum(low <= score <= high for score in found.scores)
    return Found(found.rows[:count], found.scores[:count])


def _results(
    model: Model, some: Sequence[Arithmetic], query: NeighborsBatch, allowed: Flags | None
) -> list[dict[str, Any]]:
    check_size(model, sum(len(each.positive) + len(each.negative) for each in some), 10 * MAX_NUMBERS)
    results, asked = list[dict[str, Any]](), dict[int, Question]()
    for n, arithmetic in enumerate(some):
        try:
            asked[n], terms = _question(model, arithmetic)
            results.append({"neighbors": [], "composed": composed(terms), "error": None})
        except UnknownWordError as error:
            problem = {"type": "about:blank", "title": "Not Found", "status": 404, "detail": str(error)}
            results.append({"neighbors": [], "composed": [], "error": problem | {"word": error.word}})
    questions, index = list(asked.values()), None if query.exact else model.index
    if query.method == "3cosmul":
        answers = nearest_by_product(model.space, questions, query.k, allowed)
    else:
        answers = Search(model.space, index, query.k, query.metric, allowed).nearest(questions)
    for n, found in zip(asked, answers, strict=True):
        results[n]["neighbors"] = scored(model, _within(found, query))
    return results


@router.post("/neighbors", response_model=Results)
def neighbors_batch(model: OpenModel, query: NeighborsBatch, services: Shared) -> Any:
    """The words nearest to each weighted sum, without its own words. Filters leave k results if k exist."""
    allowed, ignored = _allowed(model, query, services)
    parts = [query.queries[part] for part in slices(len(query.queries), model.space.batch)]
    return {"results": [each for some in parts for each in _results(model, some, query, allowed)], "ignored": ignored}


@router.post("/similarity", response_model=PairScores)
def similarity_batch(model: OpenModel, query: PairsQuery) -> Any:
    stack = Stack(model, [word for pair in query.pairs for word in pair])
    return stack.notes | {"scores": stack.pair_scores(query.metric)}


@router.post("/similarity-matrix", response_model=MatrixScores)
def similarity_matrix(model: OpenModel, query: MatrixQuery) -> Any:
    stack = Stack(model, query.rows + (query.columns or query.rows))
    return stack.notes | {"scores": stack.all_scores(len(query.rows), query.metric)}


@router.post("/vectors", response_model=Vectors, responses={200: {"content": _BINARY}})
def vectors_batch(model: OpenModel, query: VectorsBatch) -> Any:
    if query.format == "json":
        return word_vectors(model, query.words)
    check_size(model, len(query.words), 10 * MAX_NUMBERS)
    stack = Stack(model, query.words)
    return Response(
        b"".join([stack.vectors(slice(None)).data, stack.sources.data]), media_type="application/octet-stream"
    )
