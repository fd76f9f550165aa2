"""What a model handle can ask in bulk, with NumPy arrays for answers."""

import base64
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from nearword_client.errors import error_for
from nearword_client.queries import Queries, word_list
from nearword_client.schemas.batches import MatrixScores, PairScores, Results
from nearword_client.schemas.common import Problem
from nearword_client.schemas.queries import MAX_BATCH, MAX_NUMBERS, MAX_WORDS, Metric
from nearword_client.schemas.texts import Embeddings, Method, TextSimilarity, TextVectors
from nearword_client.steps import Call, Steps, operation, path

Floats = NDArray[np.float32]


class Embedded(NamedTuple):
    vectors: Floats  # NaN for a text in which no word has a vector
    unknown: list[list[str]]


def _term(term: Any) -> Any:
    """A word, a vector, a `(word or vector, weight)` pair as gensim has it, or the API's own form."""
    if isinstance(term, tuple) and len(term) == 2 and (isinstance(term[0], str) or np.ndim(term[0]) == 1):
        return {"word" if isinstance(term[0], str) else "vector": _term(term[0]), "weight": float(term[1])}
    if isinstance(term, Mapping):
        return {name: np.asarray(value).tolist() if name != "word" else value for name, value in term.items()}
    return term if isinstance(term, str) else np.asarray(term).tolist()


def _terms(terms: Any) -> list[Any]:
    is_one = isinstance(terms, str) or (isinstance(terms, np.ndarray) and terms.ndim == 1 and terms.dtype.kind == "f")
    return [_term(term) for term in ([terms] if is_one else terms)]


def _query(query: Any) -> dict[str, Any]:
    if isinstance(query, BaseModel):
        return query.model_dump()
    if isinstance(query, Mapping):
        return {side: _terms(terms) for side, terms in query.items()}
    return {"positive": [_term(query)]}


class Batches(Queries):
    @operation
    def search(self, /, queries: Iterable[Any], k: int = 10, **options: Any) -> Steps[Results]:
        """Each query is a word, a vector or `{"positive": ..., "negative": ...}`.

        `options` are the fields of `NeighborsBatch`. An unknown word sets only its own result's `error`.
        """
        options |= {name: word_list(options[name]) for name in ("allow", "deny") if options.get(name) is not None}
        asked = [_query(query) for query in ([queries] if isinstance(queries, str | Mapping) else queries)]
        return self._exchange.ask(Results, self._post("neighbors", queries=asked, k=k, **options))

    @operation
    def most_similar(
        self,
        /,
        positive: Any = (),
        negative: Any = (),
        topn: int = 10,
        restrict_vocab: int | None = None,
        **options: Any,
    ) -> Steps[list[tuple[str, float]]]:
        """As in gensim. `options` are those of `search`."""
        if isinstance(positive, str) and isinstance(negative, tuple) and not (negative or restrict_vocab or options):
            found = (yield from Queries.neighbors(self, positive, topn)).neighbors
        else:
            query, options = {"positive": positive, "negative": negative}, {"most_frequent": restrict_vocab} | options
            [result] = (yield from Batches.search(self, [query], topn, **options)).results
            if result.error:
                raise error_for(result.error)
            found = result.neighbors
        return [(each.word, each.score) for each in found]

    @operation
    def similarities(self, pairs: Iterable[Sequence[str]], *, metric: Metric = "cosine") -> Steps[Floats]:
        """NaN where a word is unknown."""
        call = self._post("similarity", pairs=[list(pair) for pair in pairs], metric=metric)
        return np.array((yield from self._exchange.ask(PairScores, call)).scores, np.float32)

    @operation
    def similarity_matrix(
        self, rows: Sequence[str], columns: Sequence[str] | None = None, *, metric: Metric = "cosine"
    ) -> Steps[Floats]:
        """NaN where a word is unknown."""
        others = None if columns is None else word_list(columns)
        call = self._post("similarity-matrix", rows=word_list(rows), columns=others, metric=metric)
        return np.array((yield from self._exchange.ask(MatrixScores, call)).scores, np.float32)

    @operation
    def vectors(self, words: Sequence[str], *, missing: Literal["raise", "nan"] = "raise") -> Steps[Floats]:
        """A row for each word."""
        words, parts = word_list(words), []
        size = min(MAX_WORDS, 10 * MAX_NUMBERS // self.info.dim)
        for some in (words[start : start + size] for start in range(0, len(words), size)):
            response = yield from self._exchange.send(self._post("vectors", words=some, format="binary"))
            body, cut = response.content, len(response.content) - len(some)
            if missing == "raise" and (at := body.find(2, cut)) >= 0:
                detail = f"{some[at - cut]!r} is not in {response.headers['nearword-model']}."
                raise error_for(Problem(title="Not Found", status=404, detail=detail, word=some[at - cut]))
            parts.append(np.frombuffer(body, "<f4", cut // 4).reshape(len(some), -1))
        return np.concatenate(parts) if parts else np.zeros((0, self.info.dim), np.float32)

    @operation
    def embed(self, texts: Sequence[str], method: Method = "mean") -> Steps[Embedded]:
        """A row for each text."""
        texts, found = word_list(texts), []
        size = min(MAX_BATCH, MAX_NUMBERS // self.info.dim)
        for start in range(0, len(texts), size):
            call = self._post("text-vectors", texts=texts[start : start + size], method=method)
            found += (yield from self._exchange.ask(TextVectors, call)).vectors
        dim = next((len(each.vector) for each in found if each.vector), self.info.dim)
        rows = np.array([each.vector or [np.nan] * dim for each in found], np.float32).reshape(-1, dim)
        return Embedded(rows, [each.unknown for each in found])

    @operation
    def text_similarity(
        self, a: str, b: str, method: Method = "mean", *, metric: Metric = "cosine"
    ) -> Steps[TextSimilarity]:
        return self._exchange.ask(TextSimilarity, self._post("text-similarity", a=a, b=b, method=method, metric=metric))

    @operation
    def embeddings(self, texts: Sequence[str], method: Method = "mean") -> Steps[Floats]:
        """Unit vectors, as OpenAI's clients get them. A text without a known word is an error."""
        model = self._asked if self._follow else self.info.reference
        request = {"model": f"{model}:{method}", "input": word_list(texts), "encoding_format": "base64"}
        answer = yield from self._exchange.ask(Embeddings, Call("POST", path("embeddings"), json=request))
        return np.array([np.frombuffer(base64.b64decode(str(each.embedding)), "<f4") for each in answer.data])
