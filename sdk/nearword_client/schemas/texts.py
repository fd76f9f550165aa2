"""Vectors of whole texts, in Nearword's own terms and in OpenAI's."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from nearword_client.schemas.common import REFERENCE, Answer, Request, example
from nearword_client.schemas.queries import MAX_BATCH, FromModel, Metric

Method = Literal["mean", "tfidf", "sif"]
Texts = Annotated[list[str], Field(min_length=1, max_length=MAX_BATCH)]


class TextsQuery(Request):
    model_config = example(texts=["A frog sat in the pond."], method="sif")

    texts: Texts
    method: Method = "mean"


class TextPairQuery(Request):
    model_config = example(a="A frog sat in the pond.", b="Toads live near water.", method="sif")

    a: str
    b: str
    method: Method = "mean"
    metric: Metric = "cosine"


class TextVector(Answer):
    vector: list[float] | None
    """Null if no word of the text has a vector."""
    tokens: int
    unknown: list[str]
    composed: list[str]


class TextVectors(FromModel):
    model_config = example(
        model="wiki@3", vectors=[{"vector": [0.1, -0.4], "tokens": 6, "unknown": [], "composed": []}]
    )

    vectors: list[TextVector]


class TextSimilarity(FromModel):
    model_config = example(model="wiki@3", score=0.71, unknown=[], composed=[])

    score: float
    unknown: list[str]
    composed: list[str]


class EmbeddingsQuery(Request):
    model_config = example(model="wiki", input=["A frog sat in the pond."])

    model: str = Field(pattern=f"^{REFERENCE}(:(mean|tfidf|sif))?$")
    """A model, then optionally `:mean`, `:tfidf` or `:sif`."""
    input: str | Texts
    encoding_format: Literal["float", "base64"] | None = None
    dimensions: int | None = None
    """Must be the model's own."""
    user: str | None = None

    @field_validator("input", mode="before")
    @classmethod
    def _is_text(cls, value: object) -> object:
        if isinstance(value, list) and value and isinstance(value[0], int | list):
            raise ValueError("send text, not another model's token ids (LangChain: check_embedding_ctx_length=False)")
        return value


class Embedding(Answer):
    object: Literal["embedding"]
    index: int
    embedding: list[float] | str
    unknown: list[str]


class Embeddings(FromModel):
    model_config = example(
        object="list",
        model="wiki@3",
        data=[{"object": "embedding", "index": 0, "embedding": [0.6, -0.8], "unknown": []}],
        usage={"prompt_tokens": 6, "total_tokens": 6},
    )

    object: Literal["list"]
    data: list[Embedding]
    usage: dict[str, int]
