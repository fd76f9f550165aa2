"""Parts that several answers share."""

from collections.abc import Iterable
from typing import Any

from nearword.errors import LimitError
from nearword.model.stored import Model, Term
from nearword.search.neighbors import Found
from nearword_client.schemas.queries import MAX_NUMBERS


def composed(terms: Iterable[Term | None]) -> list[str]:
    return list(dict.fromkeys(term.word for term in terms if term and term.row is None))


def scored(model: Model, found: Found) -> list[dict[str, Any]]:
    return [
        {"word": word, "score": score} for word, score in zip(model.words.take(found.rows), found.scores, strict=True)
    ]


def check_size(model: Model, vectors: int, most: int = MAX_NUMBERS) -> None:
    if vectors * model.vectors.shape[1] > most:
        raise LimitError(
            f"An answer holds at most {most:,} numbers: ask for {most // model.vectors.shape[1]:,} vectors."
        )


def word_vectors(model: Model, words: list[str]) -> dict[str, Any]:
    check_size(model, len(words))
    terms = zip(words, map(model.find, words), strict=True)
    vectors = [
        {"word": word, "vector": term and term.vector, "source": term.source if term else "missing"}
        for word, term in terms
    ]
    return {"vectors": vectors}
