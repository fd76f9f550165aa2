"""Models as files: import and export."""

from typing import Literal, Self

from pydantic import Field, model_validator

from nearword_client.schemas.common import Request
from nearword_client.schemas.jobs import Uploading
from nearword_client.schemas.queries import Word

Format = Literal[
    "word2vec-binary",
    "word2vec-text",
    "glove",
    "fasttext",
    "safetensors",
    "npz",
    "projector",
    "neighbors-csv",
    "neighbors-parquet",
    "synonyms",
    "nearword",
]
_NEIGHBORS = ("neighbors-csv", "neighbors-parquet", "synonyms")


class ModelImport(Uploading):
    limit: int | None = Field(None, ge=1, le=2**31)
    """Take only the first so many words."""
    tokenizer: Literal["words", "whitespace", "characters"] | None = None
    """How texts are split for this model. `whitespace` by default."""
    lowercase: bool | None = None
    """Look for a word in lower case if it is not there as written."""


class Export(Request):
    format: Format = "word2vec-binary"
    limit: int | None = Field(None, ge=1, le=2**31)
    """Only the so many most frequent words."""
    k: int | None = Field(None, ge=1, le=1000)
    """Neighbours of each word: 10 by default."""
    min_score: float | None = Field(None, ge=-1, le=1)
    """The lowest cosine of a neighbour: 0.7 by default for synonyms."""
    min_count: int | None = Field(None, ge=1, le=2**53)
    """Rarer words neither have nor are neighbours."""
    deny: list[Word] = Field(default_factory=list, max_length=10_000)
    """Nor do these."""

    @model_validator(mode="after")
    def _applicable(self) -> Self:
        for name in ("k", "min_score", "min_count", "deny"):
            if getattr(self, name) not in (None, []) and self.format not in _NEIGHBORS:
                raise ValueError(f"{name} applies only to the formats {', '.join(_NEIGHBORS)}")
        if self.limit and self.format == "nearword":
            raise ValueError("limit does not apply to the format nearword, which holds a version whole")
        return self
