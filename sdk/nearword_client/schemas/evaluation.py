"""Datasets, the scores of models on them, and leaderboards."""

from typing import Literal

from pydantic import Field

from nearword_client.schemas.common import Answer, Noted, Paging, Reference, Request, Stored, example
from nearword_client.schemas.jobs import Uploading

Task = Literal["word-similarity", "analogy", "classification", "sentence-similarity", "duplicates"]
MAX_RANKED = 200
_MEASURE = {"value": 0.671, "low": 0.6, "high": 0.732}


class DatasetUpload(Uploading):
    task: Task | None = None
    """Told from the columns by default."""
    inputs: list[str] = Field(default_factory=list, max_length=4)
    """The columns of words or texts, by name or by number from 1. An analogy has four."""
    target: str | None = Field(None, max_length=200)
    """The column of scores or labels."""
    section: str | None = Field(None, max_length=200)
    """The column that groups analogies."""
    header: bool | None = None
    """Whether the first row names the columns."""
    delimiter: str | None = Field(None, pattern=r"^[^\r\n\"\x00]$")


class Measure(Answer):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float


class Dataset(Stored):
    model_config = example(
        name="simlex999", version=1, job="5f0c2b1d9e3a4c7b8a6d0e1f", created_at="2027-01-04T12:00:00Z",
        task="word-similarity", rows=999, inputs=["word1", "word2"], target="SimLex999", groups={}, baseline={},
        left_out={},
    )  # fmt: skip

    task: Task
    rows: int
    inputs: list[str]
    """The columns that were read as words or texts."""
    target: str | None
    groups: dict[str, int]
    """The rows of each label, or of each section of analogies."""
    baseline: dict[str, Measure]
    """For texts, what tf-idf scores without any vectors."""
    left_out: dict[str, Noted]


class Scoring(Request):
    most_frequent: int = Field(300_000, ge=1, le=2**31)
    """For words: only so many of the model's count as known, and as candidates."""
    ignore_case: bool = False
    """For words: the most frequent of the spellings that differ in case stands for all."""
    compose: bool = False
    """For word similarity: an unknown word gets a vector from its subwords."""
    method: Literal["mean", "tfidf", "sif"] = "mean"
    """For texts: how their words are weighted."""


class Evaluating(Scoring):
    model_config = example(datasets=["simlex999", "questions-words"])

    datasets: list[Reference] = Field(min_length=1, max_length=100)


class Section(Answer):
    name: str
    rows: int
    covered: int
    measures: dict[str, Measure]


class Miss(Answer):
    question: list[str]
    expected: str
    answer: str | None


class Evaluation(Answer):
    model_config = example(
        model="wiki@1", dataset="wordsim353@1", task="word-similarity", settings={"most_frequent": 300000}, rows=353,
        covered=351, coverage=0.994, measure="spearman", measures={"spearman": _MEASURE, "pearson": _MEASURE},
        unknown=["arafat"],
    )  # fmt: skip

    model: str
    dataset: str
    task: Task
    settings: dict[str, bool | int | str]
    rows: int
    covered: int
    """The rows that the model has vectors for. Only these are scored."""
    coverage: float
    measure: str
    """The one of `measures` that ranks."""
    measures: dict[str, Measure]
    reason: str | None = None
    """Why `measures` is empty."""
    baseline: dict[str, Measure] = Field(default_factory=dict)
    """What tf-idf scores, on all rows."""
    unknown: list[str] = Field(default_factory=list)
    """Some of the words that the model lacks."""
    sections: list[Section] = Field(default_factory=list)
    misses: list[Miss] = Field(default_factory=list)
    """A sample of the analogies that 3CosAdd got wrong."""

    @property
    def score(self) -> float | None:
        return self.measures[self.measure].value if self.measures else None


class EvaluationFilter(Paging):
    dataset: Reference | None = None


class LeaderboardQuery(Scoring):
    model: list[Reference] = Field(default_factory=list, max_length=MAX_RANKED)
    """By default, the 200 that were last evaluated with these settings."""
    measure: str | None = Field(None, max_length=40)
    """Rank by this one, such as `pearson` or `3cosmul`."""


class Standing(Answer):
    model: str
    score: Measure
    """On the common rows."""
    behind: Measure
    """The leader's score minus this one, paired row by row."""
    within_noise: bool
    """Whether the rows are too few to tell it from the leader. True of the leader."""
    tied_with: list[str]
    """Every model that it cannot be told from."""
    coverage: float
    """Of the whole dataset."""


class Leaderboard(Answer):
    model_config = example(
        dataset="wordsim353@1", measure="spearman", rows=353, common=351, baseline=None, unranked={},
        items=[
            {"model": "wiki@1", "score": _MEASURE, "behind": {"value": 0, "low": 0, "high": 0}, "within_noise": True,
             "tied_with": [], "coverage": 0.994},
        ],
    )  # fmt: skip

    dataset: str
    measure: str
    rows: int
    common: int
    """The rows that every ranked model covers."""
    baseline: Measure | None
    """What tf-idf scores, on all rows."""
    items: list[Standing]
    """Best first."""
    unranked: dict[str, str]
    """The models that could not be ranked, each with the reason."""
