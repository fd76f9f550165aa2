"""Looking inside a model."""

from typing import Annotated, Any, cast

from fastapi import APIRouter, Query

from app.queries.route import OpenModel, QueryRoute
from nearword.model.dimensions import dimension_names, matrix_slice, strongest
from nearword.model.tracing import trace_step
from nearword.search.neighbors import Found
from nearword.search.space import units
from nearword.words import Words
from nearword_client.schemas import inspecting as schemas

router = APIRouter(prefix="/v1/models/{model}", tags=["inside a model"], route_class=QueryRoute)
_CORNER = 20


def _labelled(labels: Words, found: Found, label: str = "dimension", value: str = "value") -> list[dict[str, Any]]:
    return [{label: name, value: score} for name, score in zip(labels.take(found.rows), found.scores, strict=True)]


@router.get("/matrix", response_model=schemas.Slice)
def matrix(model: OpenModel, query: Annotated[schemas.SliceQuery, Query()]) -> Any:
    """A labelled slice of a sparse model."""
    words = query.word or model.words.between(0, _CORNER)
    dimensions = query.dimension or dimension_names(model).between(0, _CORNER)
    return {"words": words, "dimensions": dimensions, "values": matrix_slice(model, words, dimensions)}


@router.get("/dimensions", response_model=schemas.Dimensions)
def dimensions(model: OpenModel, query: Annotated[schemas.DimensionsQuery, Query()]) -> Any:
    """A word's strongest dimensions in a sparse model."""
    return {"dimensions": _labelled(dimension_names(model), strongest(model.term(query.word).vector, query.k))}


@router.get("/explain", response_model=schemas.Explanation)
def explain(model: OpenModel, query: Annotated[schemas.ExplainQuery, Query()]) -> Any:
    """The dimensions that two words share in a sparse model, by their part in the cosine."""
    names, parts = dimension_names(model), units(model.term(query.a).vector) * units(model.term(query.b).vector)
    return {"score": float(parts.sum()), "dimensions": _labelled(names, strongest(parts, query.k))}


@router.post("/similar-documents", response_model=schemas.SimilarDocuments)
def similar_documents(model: OpenModel, query: schemas.DocumentsQuery) -> Any:
    """By the cosine, in a tfidf, lsa or term-document counts model."""
    from nearword.model.documents import like_document, like_text  # SciPy is slow to import

    if query.document is None:
        found, unknown = like_text(model, query.text or "", query.k)
    else:
        found, unknown = like_document(model, query.document, query.k), []
    return {"documents": _labelled(cast(Words, model.labels), found, "document", "score"), "unknown": unknown}


@router.get("/tokens", response_model=schemas.Tokens)
def tokens(model: OpenModel, query: Annotated[schemas.TokensQuery, Query()]) -> Any:
    """How the model splits a text into words, and each word into its subwords."""
    bags, found = model.split([query.text]), []
    for spelling in bags.spellings:
        token = spelling if model.words.find(spelling) is not None else model.tokenizer.normalize(spelling)
        source = term.source if (term := model.find(token)) else "missing"
        found.append({"token": token, "source": source, "units": model.subwords.split(token) if model.subwords else []})
    return {"tokens": [found[n] for n in bags.ids]}


@router.post("/trace", response_model=schemas.Trace)
def trace(model: OpenModel, query: schemas.TraceQuery) -> Any:
    """One step of negative sampling, number by number. The model does not change."""
    return {"pairs": trace_step(model, query.word, query.context, query.negatives, query.learning_rate, query.seed)}
