"""Encoders: pretrained BERT- and RoBERTa-family models, whose vector of a word depends on its sentence."""

from pydantic import Field

from nearword_client.schemas.common import Answer, Name, Request, Stored, example
from nearword_client.schemas.queries import MAX_K, Neighbor, Word

MAX_TEXT = 1_000_000
_USE = {"text": "She ate an apple.", "word": "apple"}


class Registration(Request):
    model_config = example(name="bert", source="distilbert/distilbert-base-uncased")

    name: Name
    source: str = Field(max_length=1000)
    """A hub name or a folder, as the server's NEARWORD_ALLOWED_ENCODERS lists it."""


class Encoder(Stored):
    model_config = example(
        name="bert", version=1, job="5f0c2b1d9e3a4c7b8a6d0e1f", created_at="2027-01-04T12:00:00Z",
        source="distilbert/distilbert-base-uncased", family="distilbert", dim=768, layers=6, window=512,
        fills_masks=True,
    )  # fmt: skip

    source: str
    family: str
    dim: int
    layers: int
    window: int
    """The tokens that it reads at once."""
    fills_masks: bool


class Use(Request):
    """A word in a text."""

    model_config = example(**_USE)

    text: str = Field(max_length=MAX_TEXT)
    word: Word
    occurrence: int = Field(1, ge=1)
    layer: int = -1
    """0 is the embeddings, and -1 the last."""


class UsesQuery(Request):
    model_config = example(a=_USE, b={"text": "Apple sells phones.", "word": "apple"})

    a: Use
    b: Use


class MaskQuery(Request):
    model_config = example(text="She ate an [MASK].", k=5)

    text: str = Field(max_length=MAX_TEXT)
    k: int = Field(10, ge=1, le=MAX_K)


class UseVector(Answer):
    model_config = example(encoder="bert@1", vector=[0.12, -0.4], tokens=["apple"], window=[0, 17])

    encoder: str
    vector: list[float]
    tokens: list[str]
    window: list[int]
    """From and to which character the text was read: all of it, or what fits around the word."""


class UsesSimilarity(Answer):
    model_config = example(encoder="bert@1", score=0.41, windows=[[0, 17], [0, 19]])

    encoder: str
    score: float
    windows: list[list[int]]


class Filled(Answer):
    model_config = example(encoder="bert@1", words=[{"word": "apple", "score": 0.6}], window=[0, 18])

    encoder: str
    words: list[Neighbor]
    window: list[int]
