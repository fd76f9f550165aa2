"""Vectors of whole texts."""

import base64
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

from fastapi import APIRouter, Response
from starlette.concurrency import run_in_threadpool

from app.queries.answers import check_size
from app.queries.route import OpenModel, QueryRoute, json_answer
from app.services import Shared
from nearword.arrays import Floats
from nearword.errors import InputError
from nearword.model.stored import Model
from nearword.notes import listed
from nearword.search.space import pair_scores, units
from nearword_client.schemas.texts import (
    Embeddings,
    EmbeddingsQuery,
    Method,
    TextPairQuery,
    TextSimilarity,
    TextsQuery,
    TextVectors,
)

if TYPE_CHECKING:
    from nearword.model.texts import TextVector

router = APIRouter(tags=["texts"])
_of_model = APIRouter(prefix="/v1/models/{model}", route_class=QueryRoute)


def _embed(model: Model, texts: Sequence[str], method: Method) -> list[TextVector]:
    from nearword.model.texts import embed  # loads Numba, which other queries do without

    check_size(model, len(texts))
    return embed(model, texts, method)


def _vector(text: TextVector, which: str) -> Floats:
    if text.vector is None:
        cause = f"none of its words ({listed(text.unknown, 5)}) is in the model" if text.tokens else "it has no words"
        raise InputError(f"Text {which} has no vector: {cause}.")
    return text.vector


@_of_model.post("/text-vectors", response_model=TextVectors)
def text_vectors(model: OpenModel, query: TextsQuery) -> Any:
    """A weighted mean of each text's word vectors, through the model's own tokeniser."""
    return {"vectors": [text._asdict() for text in _embed(model, query.texts, query.method)]}


@_of_model.post("/text-similarity", response_model=TextSimilarity)
def text_similarity(model: OpenModel, query: TextPairQuery) -> Any:
    a, b = _embed(model, [query.a, query.b], query.method)
    notes = {name: list(dict.fromkeys(getattr(a, name) + getattr(b, name))) for name in ("unknown", "composed")}
    return notes | {"score": float(pair_scores(_vector(a, "a"), _vector(b, "b"), query.metric))}


def _embeddings(reference: str, model: Model, query: EmbeddingsQuery) -> Response:
    if query.dimensions not in (None, model.vectors.shape[1]):
        raise InputError(f"{reference} has {model.vectors.shape[1]} dimensions, and cannot be cut to another number.")
    method = cast(Method, query.model.partition(":")[2] or "mean")
    texts, data = _embed(model, [query.input] if isinstance(query.input, str) else query.input, method), []
    for n, text in enumerate(texts):
        vector = units(_vector(text, str(n)))
        embedding = base64.b64encode(vector.data).decode() if query.encoding_format == "base64" else vector
        data.append({"object": "embedding", "index": n, "embedding": embedding, "unknown": text.unknown})
    usage = dict.fromkeys(("prompt_tokens", "total_tokens"), sum(text.tokens for text in texts))
    return json_answer(reference, {"object": "list", "data": data, "usage": usage})


@router.post("/v1/embeddings", response_model=Embeddings)
async def embeddings(query: EmbeddingsQuery, services: Shared) -> Response:
    """OpenAI's protocol. Vectors have length 1, as its clients assume."""
    return await run_in_threadpool(_embeddings, *await services.models.get(query.model.partition(":")[0]), query)


router.include_router(_of_model)
