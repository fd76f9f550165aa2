"""Words as points on a plane."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from nearword_client.schemas.common import Answer, Request, example
from nearword_client.schemas.queries import Composing, Word

MAX_POINTS = 10_000

Axis = Annotated[list[tuple[Word, Word]], Field(min_length=1, max_length=1000)]


class ProjectionQuery(Request):
    """Give one of `words`, `near` and `most_frequent`."""

    model_config = example(near="frog", k=50, method="pca")

    words: list[Word] | None = Field(None, min_length=1, max_length=MAX_POINTS)
    near: Word | None = None
    """This word, and then its k nearest."""
    k: int | None = Field(None, ge=1, lt=MAX_POINTS)
    """For `near`: 100 by default."""
    most_frequent: int | None = Field(None, ge=1, le=MAX_POINTS)
    """The so many most frequent words."""
    method: Literal["pca", "tsne", "axes"] = "pca"
    perplexity: float | None = Field(None, ge=1, le=100)
    """For `tsne`: about how many neighbours a word keeps close. 20 by default, and at most a third of the others."""
    seed: int = Field(1, ge=0, lt=2**32)
    """For `tsne` and `clusters`."""
    x: Axis | None = None
    """For `axes`: pairs of words. The axis leads from the first of each towards the second."""
    y: Axis | None = None
    """The same. By default, the direction across x in which the words differ most."""
    clusters: int | None = Field(None, ge=1, le=100)
    """Also sort the words into at most so many groups, by k-means."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if [self.words, self.near, self.most_frequent].count(None) != 2:
            raise ValueError("give one of words, near and most_frequent")
        if self.k and not self.near:
            raise ValueError("k applies only to near")
        if self.perplexity and self.method != "tsne":
            raise ValueError("perplexity applies only to the method tsne")
        if self.method == "axes" and not self.x:
            raise ValueError("the method axes needs x")
        if self.method != "axes" and (self.x or self.y):
            raise ValueError("x and y apply only to the method axes")
        return self


class PlacedWord(Answer):
    word: str
    x: float
    y: float
    count: int | None
    """In the corpus. Null for a composed word, and where the model has no counts."""
    cluster: int | None


class Projection(Composing):
    model_config = example(
        model="wiki@3",
        composed=[],
        unknown=[],
        points=[{"word": "frog", "x": 0.21, "y": -0.08, "count": 412, "cluster": None}],
        explained=[0.19, 0.11],
    )

    points: list[PlacedWord]
    """In the order asked, by nearness or by frequency. A word that is asked twice comes once."""
    unknown: list[str]
    """Those of `words` that have no vector, and so no point."""
    explained: list[float] | None
    """For `pca`: the share of the variance along x and along y."""
