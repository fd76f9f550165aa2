"""Many questions in one request."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from nearword_client.schemas.common import Answer, Name, Problem, Request, example
from nearword_client.schemas.queries import (
    MAX_BATCH,
    MAX_NEIGHBORS,
    MAX_NUMBERS,
    MAX_WORDS,
    Composing,
    FromModel,
    Metric,
    Neighbor,
    Searching,
    Word,
)

Vector = Annotated[list[Annotated[float, Field(ge=-1e12, le=1e12)]], Field(min_length=1)]
Words = Annotated[list[Word], Field(min_length=1, max_length=MAX_WORDS)]


class Weighted(Request):
    word: Word | None = None
    vector: Vector | None = None
    weight: float = Field(1, ge=-1000, le=1000)

    @model_validator(mode="after")
    def _one(self) -> Self:
        if (self.word is None) == (self.vector is None):
            raise ValueError("give either word or vector")
        return self


Terms = Annotated[list[Word | Vector | Weighted], Field(default_factory=list, max_length=1000)]


class Arithmetic(Request):
    """Each term is a word, a vector, or either with a weight."""

    positive: Terms
    negative: Terms

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if not self.positive and not self.negative:
            raise ValueError("a query needs at least 1 positive or negative term")
        return self


class NeighborsBatch(Searching):
    model_config = example(queries=[{"positive": ["king", "woman"], "negative": ["man"]}], k=5, most_frequent=30000)

    queries: list[Arithmetic] = Field(min_length=1, max_length=MAX_BATCH)
    method: Literal["3cosadd", "3cosmul"] = "3cosadd"
    allow: Words | None = None
    """Only these may be neighbours."""
    deny: list[Word] = Field(default_factory=list, max_length=MAX_WORDS)
    allow_set: Name | None = None
    """The same, from a stored word set."""
    deny_set: Name | None = None
    most_frequent: int | None = Field(None, ge=1, le=2**31)
    """Only the so many most frequent words may be neighbours."""
    min_score: float | None = None
    max_distance: float | None = Field(None, ge=0)
    """What `min_score` is to the other metrics, for `euclidean`."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if len(self.queries) * self.k > MAX_NEIGHBORS:
            raise ValueError(f"queries times k is at most {MAX_NEIGHBORS:,}")
        if self.method == "3cosmul" and self.metric != "cosine":
            raise ValueError("3cosmul needs the metric cosine")
        if (self.min_score if self.metric == "euclidean" else self.max_distance) is not None:
            raise ValueError("max_distance goes with the metric euclidean, and min_score with the others")
        return self


class Result(Answer):
    neighbors: list[Neighbor]
    composed: list[str]
    error: Problem | None
    """Why this query has no neighbours. The others are not affected."""


class Results(FromModel):
    model_config = example(
        model="wiki@3",
        results=[{"neighbors": [{"word": "queen", "score": 0.77}], "composed": [], "error": None}],
        ignored={"allow": 2},
    )

    results: list[Result]
    ignored: dict[str, int]
    """For each list or set in the request, how many of its entries the model does not know."""


class PairsQuery(Request):
    model_config = example(pairs=[["frog", "toad"], ["frog", "piano"]])

    pairs: list[tuple[Word, Word]] = Field(min_length=1, max_length=MAX_WORDS)
    metric: Metric = "cosine"


class MatrixQuery(Request):
    model_config = example(rows=["frog", "toad"], columns=["pond", "piano"])

    rows: Words
    columns: Words | None = None
    """The rows by default."""
    metric: Metric = "cosine"

    @model_validator(mode="after")
    def _bounded(self) -> Self:
        if len(self.rows) * len(self.columns or self.rows) > MAX_NUMBERS:
            raise ValueError(f"rows times columns is at most {MAX_NUMBERS:,}")
        return self


class PairScores(Composing):
    model_config = example(model="wiki@3", composed=[], unknown=["xyzzy"], scores=[0.83, None])

    scores: list[float | None]
    """Null where a word is unknown."""
    unknown: list[str]


class MatrixScores(Composing):
    model_config = example(model="wiki@3", composed=[], unknown=[], scores=[[0.61, 0.08], [0.58, 0.11]])

    scores: list[list[float | None]]
    """Null where a word is unknown."""
    unknown: list[str]


class VectorsBatch(Request):
    model_config = example(words=["frog", "toad"], format="json")

    words: Words
    format: Literal["json", "binary"] = "json"
    """`binary` is a little-endian float32 row for each word (NaN if it is missing), then a byte for each word:
    0 known, 1 composed, 2 missing."""
