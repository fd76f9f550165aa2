"""Words in their corpus, and phrases."""

from typing import Literal

from pydantic import Field

from nearword_client.schemas.common import Answer, Name, Page, Paging, Request, example
from nearword_client.schemas.queries import MAX_K, Word


class ConcordanceQuery(Paging):
    word: Word = Field(examples=["frog"])
    width: int = Field(40, ge=0, le=2000)
    """Characters on either side."""
    limit: int = Field(20, ge=1, le=10_000)


class Occurrence(Answer):
    model_config = example(left="A small ", word="Frog", right=" sat in the pond.", document="17", number=16)

    left: str
    word: str
    right: str
    document: str
    number: int
    """The document's."""


class Concordance(Page[Occurrence]):
    total: int


class CollocatesQuery(Request):
    word: Word = Field(examples=["frog"])
    by: Literal["count", "ppmi"] = "ppmi"
    window: int = Field(5, ge=1, le=1000)
    window_side: Literal["both", "left", "right"] = "both"
    min_count: int | None = Field(None, ge=1, le=2**53)
    """Of the pair. By default 1, and for `ppmi` up to 5 on large corpora, since chance favours rare words."""
    k: int = Field(20, ge=1, le=MAX_K)


class Collocate(Answer):
    word: str
    count: int
    ppmi: float


class Collocates(Answer):
    model_config = example(corpus="wiki@1", collocates=[{"word": "poison", "count": 21, "ppmi": 8.7}])

    corpus: str
    collocates: list[Collocate]


class RatiosQuery(Request):
    a: Word = Field(examples=["frog"])
    b: Word = Field(examples=["toad"])
    probe: list[Word] = Field(default_factory=list, max_length=1000)
    """By default, the k words that lean most to each side."""
    window: int = Field(10, ge=1, le=1000)
    k: int = Field(10, ge=1, le=MAX_K)


class Ratio(Answer):
    word: str
    given_a: float
    given_b: float
    ratio: float | None
    """Null if the word is never near b."""


class Ratios(Answer):
    model_config = example(corpus="wiki@1", ratios=[{"word": "solid", "given_a": 2e-4, "given_b": 2e-5, "ratio": 10}])

    corpus: str
    ratios: list[Ratio]


class Phrasing(Request):
    model_config = example(name="wiki-phrases", scoring="npmi", passes=2)

    name: Name
    """Of the corpus to make."""
    scoring: Literal["count", "npmi"] | None = None
    """`count` by default."""
    min_count: int | None = Field(None, ge=1, le=2**53)
    """5 by default."""
    threshold: float | None = Field(None, ge=0)
    """Pairs that score higher are joined: by default 10 for `count`, and 0.5 for `npmi`."""
    passes: int | None = Field(None, ge=1, le=7)
    """Each can double a phrase's length. 1 by default."""


class Phrase(Answer):
    model_config = example(phrase="new_york", count=9204, score=71.3, found_in_pass=1)

    phrase: str
    count: int
    score: float
    found_in_pass: int
