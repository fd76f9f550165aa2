"""Models, their versions and their aliases."""

from typing import Any

from pydantic import Field

from nearword_client.schemas.common import Answer, Noted, Request, Stored, Tokenizer, VersionNumber, example


class Index(Answer):
    kind: str
    """`exact`, or the FAISS index that finds candidates."""
    recall_frequent: float
    """Recall@10 against exact search, measured on frequent words when the index was built."""
    recall_random: float


class Alignment(Answer):
    to: str
    anchors: int
    cosine: float
    """The mean, over the anchors, between their vectors in the two models."""


class Model(Stored):
    model_config = example(
        name="wiki",
        version=3,
        job="5f0c2b1d9e3a4c7b8a6d0e1f",
        created_at="2027-01-04T12:00:00Z",
        algorithm="skipgram",
        dim=100,
        vocabulary=74275,
        params={"dim": 100, "window": 5, "epochs": 5, "seed": 1},
        tokenizer={"kind": "words", "lowercase": True},
        corpus="wiki@1",
        corpus_hash="9a0364b9e99bb480dd25e1f0284c8555",
        losses=[2.5, 2.3, 2.2, 2.2, 2.1],
        left_out={"no_context": {"count": 1, "examples": ["footnotes"]}},
        index={"kind": "exact", "recall_frequent": 1, "recall_random": 1},
        aliases=["live"],
    )

    algorithm: str
    dim: int
    vocabulary: int
    sparse: bool = False
    """Whether its dimensions are named words or documents, most of them zero."""
    parent: str | None = None
    """The version that it was derived from."""
    alignment: Alignment | None = None
    period: str | None = None
    """Of its timeline."""
    params: dict[str, Any]
    """Every resolved parameter. A job given these and the same corpus makes the same bytes."""
    tokenizer: Tokenizer
    corpus: str | list[str] | None = None
    corpus_hash: str | None = None
    losses: list[float] = Field(default_factory=list)
    left_out: dict[str, Noted] = Field(default_factory=dict)
    """The words that got no vector, by reason."""
    changed: dict[str, Noted] = Field(default_factory=dict)
    """The words that an import respelt, a retrofit moved or more text added, by reason."""
    index: Index
    aliases: list[str] = Field(default_factory=list)


class AliasMove(Request):
    model_config = example(version=3, expected=2)

    version: VersionNumber
    expected: VersionNumber | None = None
    """Move the alias only if it points at this version now."""


class Alias(Answer):
    model_config = example(name="wiki", alias="live", version=3)

    name: str
    alias: str
    version: int
