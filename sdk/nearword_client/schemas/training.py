"""Training requests: a class for each algorithm. A parameter that is left out follows the corpus."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from nearword_client.schemas.common import Corpora, Name, Reference, Request

Scalar = bool | int | float | str


class Range(Request):
    """A bound that is a number compares numbers. One that is a string compares text, which suits ISO dates."""

    gt: int | float | str | None = None
    gte: int | float | str | None = None
    lt: int | float | str | None = None
    lte: int | float | str | None = None


class _Training(Request):
    corpus: Corpora
    filter: dict[str, Scalar | list[Scalar] | Range] | None = Field(None, max_length=100)
    """Train on the documents whose metadata fields (or `name`) have this value, one of these, or one in this range."""
    model: Name
    """The name to publish under. A name in use gets a new version."""
    evaluate: list[Reference] | None = Field(None, max_length=100)
    """Datasets to score the model on before it is published."""
    min_count: int | None = Field(None, ge=1, le=2**53)
    """Rarer words are left out."""
    max_vocabulary: int | None = Field(None, ge=2, le=2**31)
    """Keep only this many of the most frequent words."""
    stop_words: Annotated[int, Field(ge=0, le=2**31)] | Annotated[list[str], Field(max_length=100_000)] | None = None
    """Words to leave out: a list, or the so many most frequent."""
    threads: int | None = Field(None, ge=1, le=256)
    """The worker's cores by default."""
    memory_limit: int | None = Field(None, ge=10**6, le=2**53)
    """Bytes for the job's data. Counts that do not fit go to disk, and the model is the same."""


class _Dense(_Training):
    dim: int | None = Field(None, ge=1, le=4096)
    seed: int | None = Field(None, ge=0, le=2**53)


class _Windowed(_Training):
    window: Annotated[int, Field(ge=1, le=1000)] | Literal["line"] | None = None
    """The most words on either side that count as context. `line` takes the whole line, as for baskets."""
    distance_weighting: Literal["none", "linear", "harmonic"] | None = None
    """What a word d places away counts: 1, (window + 1 - d) / window, or 1 / d."""


class _Sided(_Windowed):
    window_side: Literal["both", "left", "right"] | None = None


class _Descent(_Dense, _Windowed):
    epochs: int | None = Field(None, ge=1, le=10_000)
    learning_rate: float | None = Field(None, gt=0)


class _Predictive(_Descent):
    sample: float | None = Field(None, ge=0, le=1)
    """Words more frequent than about this share of the text are thinned out. 0 keeps all."""


class _NegativeSampling(_Predictive):
    distance_weighting: Literal["none", "linear"] | None = None
    """What a word d places away counts: 1, or (window + 1 - d) / window."""
    negative: int | None = Field(None, ge=1, le=200)
    """Negatives for each pair."""
    negative_exponent: float | None = Field(None, ge=-2, le=2)
    """Negatives are drawn by their count to this power."""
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
    subwords: Literal["ngrams", "characters", "bpe", "wordpiece", "sentencepiece"] | None = None
    """What words are composed of. The last three are learnt on the corpus."""
    units: int | None = Field(None, ge=2, le=1_000_000)
    """The most subword units to learn."""
    min_n: int | None = Field(None, ge=1, le=16)
    max_n: int | None = Field(None, ge=1, le=16)
    buckets: int | None = Field(None, ge=1, le=100_000_000)

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.min_n and self.max_n and self.min_n > self.max_n:
            raise ValueError("min_n is above max_n")
        if self.subwords not in (None, "ngrams") and (self.min_n or self.max_n or self.buckets):
            raise ValueError("min_n, max_n and buckets apply only to the subwords ngrams")
        if self.units and self.subwords in (None, "ngrams", "characters"):
            raise ValueError("units applies only to the subwords bpe, wordpiece and sentencepiece")
        return self


class Glove(_Descent):
    algorithm: Literal["glove"]
    x_max: float | None = Field(None, ge=1e-3, le=1e9)
    """Counts from here up have full weight."""
    smoothing: float | None = Field(None, ge=0, le=100)
    """Added to the count of every pair, seen or not. For small vocabularies."""


class _Ppmi(_Sided):
    context_smoothing: float | None = Field(None, gt=0, le=1)
    """Context counts are raised to this power."""
    shift: float | None = Field(None, ge=1, le=1e6)
    """The k whose logarithm is taken from every PMI."""


class _Svd(_Dense):
    singular_exponent: float | None = Field(None, ge=0, le=1)
    """Vectors are scaled by the singular values to this power."""
    power_iterations: int | None = Field(None, ge=1, le=100)


class PpmiSvd(_Ppmi, _Svd):
    algorithm: Literal["ppmi-svd"]


class SkipgramSoftmax(_Predictive):
    algorithm: Literal["skipgram-softmax"]


class CbowSoftmax(_Predictive):
    algorithm: Literal["cbow-softmax"]
    context: Literal["mean", "sum"] | None = None
    """How the context's vectors are combined."""


class RandomProjection(_Ppmi, _Dense):
    algorithm: Literal["random-projection"]


class Lsa(_Svd):
    algorithm: Literal["lsa"]
    weighting: Literal["raw", "log", "tfidf"] | None = None


class OneHot(_Training):
    algorithm: Literal["one-hot"]


class Counts(_Sided):
    algorithm: Literal["counts"]
    matrix: Literal["term-document", "word-word"] | None = None
    """`term-document`, unless a window is given."""

    @model_validator(mode="after")
    def _applicable(self) -> Self:
        if self.matrix == "term-document" and (self.window or self.window_side or self.distance_weighting):
            raise ValueError("window, window_side and distance_weighting apply only to the matrix word-word")
        return self


class TfIdf(_Training):
    algorithm: Literal["tfidf"]


class Ppmi(_Ppmi):
    algorithm: Literal["ppmi"]


_Predicting = Skipgram | Cbow | FastText | SkipgramSoftmax | CbowSoftmax
_Counting = Glove | PpmiSvd | RandomProjection | Lsa | OneHot | Counts | TfIdf | Ppmi
Training = Annotated[_Predicting | _Counting, Field(discriminator="algorithm")]
