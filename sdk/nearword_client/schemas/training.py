"""Training requests: a class for each algorithm. A parameter that is left out follows the corpus."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from nearword_client.schemas.common import Name, Reference, Request

Scalar = bool | int | float | str


class Range(Request):
    """A bound that is a number compares numbers. One that is a string compares text, which suits ISO dates."""

    gt: int | float | str | None = None
    gte: int | float | str | None = None
    lt: int | float | str | None = None
    lte: int | float | str | None = None


class _Training(Request):
    corpus: Reference | Annotated[list[Reference], Field(min_length=1, max_length=1000)]
    filter: dict[str, Scalar | list[Scalar] | Range] | None = Field(None, max_length=100)
    """Train on the documents whose metadata fields (or `name`) have this value, one of these, or one in this range."""
    model: Name
    """The name to publish under. A name in use gets a new version."""
    dim: int | None = Field(None, ge=1, le=4096)
    window: int | None = Field(None, ge=1, le=1000)
    """The most words on either side that count as context."""
    min_count: int | None = Field(None, ge=1, le=2**53)
    """Rarer words are left out."""
    max_vocabulary: int | None = Field(None, ge=2, le=2**31)
    """Keep only this many of the most frequent words."""
    seed: int | None = Field(None, ge=0, le=2**53)
    threads: int | None = Field(None, ge=1, le=256)
    """The worker's cores by default."""


class _Descent(_Training):
    epochs: int | None = Field(None, ge=1, le=10_000)
    learning_rate: float | None = Field(None, gt=0)


class _NegativeSampling(_Descent):
    negative: int | None = Field(None, ge=1, le=200)
    """Negatives for each pair."""
    negative_exponent: float | None = Field(None, ge=-2, le=2)
    """Negatives are drawn by their count to this power."""
    sample: float | None = Field(None, ge=0, le=1)
    """Words more frequent than about this share of the text are thinned out. 0 keeps all."""
    replicas: int | None = Field(None, ge=1, le=256)
    """Copies of the model that train side by side between merges."""
    round_tokens: int | None = Field(None, ge=64, le=2**26)
    """The most tokens that a replica trains between merges."""


class Skipgram(_NegativeSampling):
    algorithm: Literal["skipgram"]


class Cbow(_NegativeSampling):
    algorithm: Literal["cbow"]


class FastText(_NegativeSampling):
    algorithm: Literal["fasttext"]
    min_n: int | None = Field(None, ge=1, le=16)
    max_n: int | None = Field(None, ge=1, le=16)
    buckets: int | None = Field(None, ge=1, le=100_000_000)

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.min_n and self.max_n and self.min_n > self.max_n:
            raise ValueError("min_n is above max_n")
        return self


class Glove(_Descent):
    algorithm: Literal["glove"]
    x_max: float | None = Field(None, ge=1e-3, le=1e9)
    """Counts from here up have full weight."""
    smoothing: float | None = Field(None, ge=0, le=100)
    """Added to the count of every pair, seen or not. For small vocabularies."""


class PpmiSvd(_Training):
    algorithm: Literal["ppmi-svd"]
    context_smoothing: float | None = Field(None, gt=0, le=1)
    """Context counts are raised to this power."""
    shift: float | None = Field(None, ge=1, le=1e6)
    """The k whose logarithm is taken from every PMI."""
    singular_exponent: float | None = Field(None, ge=0, le=1)
    """Vectors are scaled by the singular values to this power."""
    power_iterations: int | None = Field(None, ge=1, le=100)


Training = Annotated[Skipgram | Cbow | FastText | Glove | PpmiSvd, Field(discriminator="algorithm")]
