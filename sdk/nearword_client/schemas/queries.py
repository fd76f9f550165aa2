"""Questions to a model, and its answers."""

from typing import Annotated, Literal

from pydantic import Field

from nearword_client.schemas.common import Answer, Request, example

MAX_K = 10_000
MAX_WORDS = 100_000  # in one request
MAX_BATCH = 10_000
MAX_NEIGHBORS = 1_000_000  # in one answer
MAX_NUMBERS = 10_000_000  # in one JSON answer; a binary one holds ten times as many

Word = Annotated[str, Field(min_length=1, max_length=1024)]
Metric = Literal["cosine", "euclidean", "dot"]
Source = Literal["known", "composed", "missing"]


class Searching(Request):
    k: int = Field(10, ge=1, le=MAX_K)
    metric: Metric = "cosine"
    """A Euclidean score is a distance, so the smallest comes first."""
    exact: bool = False
    """Scan every word, even where the model has an index."""


class NeighborsQuery(Searching):
    word: Word = Field(examples=["frog"])


class AnalogyQuery(Searching):
    """a is to b as c is to what?"""

    a: Word = Field(examples=["man"])
    b: Word = Field(examples=["king"])
    c: Word = Field(examples=["woman"])


class SimilarityQuery(Request):
    a: Word = Field(examples=["frog"])
    b: Word = Field(examples=["toad"])
    metric: Metric = "cosine"


class VectorsQuery(Request):
    word: list[Word] = Field(min_length=1, max_length=MAX_WORDS, examples=[["frog", "toad"]])


class OddOneOutQuery(Request):
    word: list[Word] = Field(min_length=3, max_length=1000, examples=[["frog", "toad", "piano"]])


class OccursWithQuery(Request):
    word: Word = Field(examples=["frog"])
    k: int = Field(10, ge=1, le=MAX_K)


class BlankQuery(Request):
    context: list[Word] = Field(min_length=1, max_length=1000, examples=[["cup", "of", "hot"]])
    """The words around the blank."""
    k: int = Field(10, ge=1, le=MAX_K)


class FromModel(Answer):
    model: str
    """The `name@version` that answered."""


class Composing(FromModel):
    composed: list[str]
    """The query's words that are not in the vocabulary, and were built from subwords."""


class Neighbor(Answer):
    word: str
    score: float


class Neighbors(Composing):
    model_config = example(model="wiki@3", composed=[], neighbors=[{"word": "toad", "score": 0.83}])

    neighbors: list[Neighbor]


class Similarity(Composing):
    model_config = example(model="wiki@3", composed=[], score=0.83)

    score: float


class OddOneOut(Composing):
    model_config = example(model="wiki@3", composed=[], word="piano", scores=[{"word": "piano", "score": 0.51}])

    word: str
    scores: list[Neighbor]
    """Each word's cosine with the mean of all, lowest first."""


class Blank(Neighbors):
    """Each score is a probability."""

    model_config = example(model="wiki@3", composed=[], unknown=[], neighbors=[{"word": "tea", "score": 0.08}])

    unknown: list[str]
    """Words of the context that have no vector, and were ignored."""


class WordVector(Answer):
    word: str
    vector: list[float] | None
    source: Source


class Vectors(FromModel):
    model_config = example(model="wiki@3", vectors=[{"word": "frog", "vector": [0.12, -0.4], "source": "known"}])

    vectors: list[WordVector]
