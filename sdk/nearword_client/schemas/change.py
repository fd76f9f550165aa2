"""Models that change: continuing, aligning and comparing them, and timelines."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from nearword_client.schemas.common import Answer, Corpora, Name, Noted, Reference, Request, Stored, example
from nearword_client.schemas.parameters import checked_params
from nearword_client.schemas.queries import Neighbor, Word

MAX_PERIODS = 50
_THEN, _NOW = [{"word": "cheerful", "score": 0.71}], [{"word": "lesbian", "score": 0.83}]


class Continuing(Request):
    model_config = example(corpus="news", name="wiki-news", freeze=False)

    corpus: Corpora
    name: Name
    """Of the model to make. The parent's own name makes it that name's newest version."""
    freeze: bool | None = None
    """Keep the old words' vectors as they are. By default they move, where the model can be trained further."""
    min_count: int | None = Field(None, ge=1, le=2**53)
    """New words that are rarer are left out."""
    epochs: int | None = Field(None, ge=1, le=10_000)
    learning_rate: float | None = Field(None, gt=0)
    seed: int | None = Field(None, ge=0, le=2**53)
    replicas: int | None = Field(None, ge=1, le=256)
    round_tokens: int | None = Field(None, ge=64, le=2**26)
    threads: int | None = Field(None, ge=1, le=256)


class Aligning(Request):
    model_config = example(to="wiki@1", name="news-aligned")

    to: Reference
    """The model whose axes it takes."""
    name: Name
    """Of the model to make."""
    anchors: int = Field(10_000, ge=2, le=2**31)
    """Fit the rotation on so many of the shared words, the most frequent."""


class CompareQuery(Request):
    other: Reference = Field(examples=["news"])
    word: Word = Field(examples=["frog"])
    k: int = Field(10, ge=1, le=1000)


class Comparison(Answer):
    model_config = example(
        model="then@1", other="now@1", neighbors=_THEN, other_neighbors=_NOW, shared=[], overlap=0, composed=[]
    )

    model: str
    other: str
    neighbors: list[Neighbor]
    other_neighbors: list[Neighbor]
    shared: list[str]
    overlap: float
    """The shared words, as a share of the longer list."""
    composed: list[str]
    """Those of the two models in which the word was composed from subwords."""


class TimelineRequest(Request):
    model_config = example(name="sotu-eras", corpus="sotu", by="year", cuts=[1900, 1950])

    name: Name
    """Of the timeline. Each period's model becomes a version of the model with this name."""
    corpus: Corpora
    """Without `by`, each corpus is a period, earliest first."""
    by: str | None = Field(None, max_length=200)
    """The documents' field that holds a number, such as the year, or an ISO date."""
    cuts: list[int | float | str] | None = Field(None, min_length=1, max_length=MAX_PERIODS - 1)
    """Where each period but the first begins."""
    periods: int | None = Field(None, ge=2, le=MAX_PERIODS)
    """In place of `cuts`, so many periods with about as much text each. 2 by default."""
    algorithm: Literal["skipgram", "cbow", "fasttext", "glove", "ppmi-svd"] = "skipgram"
    params: dict[str, Any] = Field(default_factory=dict, max_length=30)
    """The algorithm's. The rest follow the smallest period, and hold for all."""
    repeats: int = Field(3, ge=2, le=20)
    """How often each period's documents are split at random in two, and a model trained on either half."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        self.params = checked_params(self.algorithm, self.params)
        if (self.cuts or self.periods) and not self.by:
            raise ValueError("cuts and periods need `by`, the field that dates the documents")
        if self.cuts and self.periods:
            raise ValueError("give cuts or periods, not both")
        if not self.by and isinstance(self.corpus, list) and len(self.corpus) > MAX_PERIODS:
            raise ValueError(f"a timeline has at most {MAX_PERIODS} periods")
        return self


class Period(Answer):
    label: str
    documents: int
    tokens: int
    vocabulary: int


class Timeline(Stored):
    model_config = example(
        name="sotu-eras", version=1, job="5f0c2b1d9e3a4c7b8a6d0e1f", created_at="2027-01-04T12:00:00Z", corpus="sotu@1",
        algorithm="skipgram", params={"dim": 100}, repeats=3, models=["sotu-eras@1"], left_out={},
        periods=[{"label": "1790..1899", "documents": 111, "tokens": 1004312, "vocabulary": 7812}],
    )  # fmt: skip

    corpus: str | list[str]
    algorithm: str
    params: dict[str, Any]
    repeats: int
    periods: list[Period]
    models: list[str]
    """One for each period, all on the axes of the last."""
    left_out: dict[str, Noted]


class ChangesQuery(Request):
    then: str | None = Field(None, max_length=300)
    """A period's label, or its number from 1. The first by default."""
    now: str | None = Field(None, max_length=300)
    """The last by default."""
    k: int = Field(20, ge=1, le=1000)
    neighbors: int = Field(5, ge=0, le=100)
    min_count: int = Field(1, ge=1, le=2**53)
    """In both periods."""


class Change(Answer):
    word: str
    distance: float
    """1 - the mean cosine between its vectors then and now, over the resampled models."""
    floor: float
    """A distance that resampling alone seldom passes."""
    count_then: int
    count_now: int
    neighbors_then: list[Neighbor]
    neighbors_now: list[Neighbor]


class Changes(Answer):
    model_config = example(
        timeline="eras@1", then="1900..1949", now="1950..1999", compared=5120, above_floor=212,
        items=[
            {"word": "gay", "distance": 0.8, "floor": 0.3, "count_then": 54, "count_now": 412, "neighbors_then": _THEN,
             "neighbors_now": _NOW},
        ],
    )  # fmt: skip

    timeline: str
    then: str
    now: str
    compared: int
    """The words that both periods have."""
    above_floor: int
    items: list[Change]
    """Furthest above their floor first."""


class HistoryQuery(Request):
    word: Word = Field(examples=["gay"])
    k: int = Field(10, ge=1, le=100)


class RecurringNeighbor(Neighbor):
    recurrence: float
    """The share of the resampled models that also have it among the word's k nearest."""


class Point(Answer):
    word: str
    x: float
    y: float


class Stage(Answer):
    """A word in a period that has a vector for it."""

    period: str
    count: int
    distance: float | None
    """From the stage before."""
    floor: float | None
    neighbors: list[RecurringNeighbor]
    x: float
    y: float


class History(Answer):
    model_config = example(
        timeline="eras@1", word="gay", landmarks=[{"word": "cheerful", "x": -0.4, "y": 0.1}],
        stages=[
            {"period": "1900..1949", "count": 54, "distance": None, "floor": None, "x": -0.3, "y": 0.2,
             "neighbors": [_THEN[0] | {"recurrence": 0.83}]},
        ],
    )  # fmt: skip

    timeline: str
    word: str
    stages: list[Stage]
    landmarks: list[Point]
    """The neighbours in the stages' plane, each where it was last a neighbour."""
