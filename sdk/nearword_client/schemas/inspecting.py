"""Looking inside a model: named dimensions, documents, tokens, and a step of training."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from nearword_client.schemas.common import Answer, Request, example
from nearword_client.schemas.queries import MAX_K, FromModel, Source, Word


class SliceQuery(Request):
    word: list[Word] = Field(default_factory=list, max_length=1000)
    """The 20 most frequent by default."""
    dimension: list[Word] = Field(default_factory=list, max_length=1000)
    """The first 20 by default."""


class Slice(FromModel):
    model_config = example(model="plays@1", words=["fool"], dimensions=["hamlet.txt", "lear.txt"], values=[[7, 120]])

    words: list[str]
    dimensions: list[str]
    values: list[list[float]]


class DimensionsQuery(Request):
    word: Word = Field(examples=["frog"])
    k: int = Field(10, ge=1, le=MAX_K)


class Dimension(Answer):
    dimension: str
    value: float


class Dimensions(FromModel):
    model_config = example(model="wiki@3", dimensions=[{"dimension": "poison", "value": 7.1}])

    dimensions: list[Dimension]


class ExplainQuery(Request):
    a: Word = Field(examples=["frog"])
    b: Word = Field(examples=["toad"])
    k: int = Field(10, ge=1, le=MAX_K)


class Explanation(Dimensions):
    """Each value is that dimension's part of the cosine. All of them add up to the score."""

    model_config = example(model="wiki@3", score=0.21, dimensions=[{"dimension": "tadpoles", "value": 0.02}])

    score: float


class DocumentsQuery(Request):
    model_config = example(text="A frog sat in the pond.", k=5)

    document: str | None = None
    """The name of one of the model's documents."""
    text: str | None = None
    k: int = Field(10, ge=1, le=MAX_K)

    @model_validator(mode="after")
    def _one(self) -> Self:
        if (self.document is None) == (self.text is None):
            raise ValueError("give either document or text")
        return self


class ScoredDocument(Answer):
    document: str
    score: float


class SimilarDocuments(FromModel):
    model_config = example(model="plays@1", documents=[{"document": "twelfth_night.txt", "score": 0.4}], unknown=[])

    documents: list[ScoredDocument]
    unknown: list[str]


class TokensQuery(Request):
    text: str = Field(max_length=10_000, examples=["Frogs sing"])


class Token(Answer):
    token: str
    source: Source
    units: list[str]
    """The subwords that it is composed of."""


class Tokens(FromModel):
    model_config = example(model="wiki@3", tokens=[{"token": "frogs", "source": "known", "units": ["frog", "##s"]}])

    tokens: list[Token]


class TraceQuery(Request):
    model_config = example(word="frog", context=["pond", "toad"], negatives=2)

    word: Word
    context: list[Word] = Field(min_length=1, max_length=100)
    negatives: Annotated[int, Field(ge=1, le=200)] | Annotated[list[Word], Field(max_length=200)] = 5
    """How many to draw for each pair, or the words themselves."""
    learning_rate: float = Field(0.025, gt=0, le=1000)
    seed: int = Field(1, ge=0, le=2**53)


class Prediction(Answer):
    word: str
    target: int
    """1 for the word that is there, and 0 for a negative."""
    dot: float
    sigmoid: float
    error: float
    """target - sigmoid. The word's output vector would move by learning_rate x error x the input vector."""


class Pair(Answer):
    inputs: list[str]
    outputs: list[Prediction]
    loss: float
    input_change: list[float]
    """What the step would add to each input's vector."""


class Trace(FromModel):
    model_config = example(
        model="wiki@3",
        pairs=[
            {
                "inputs": ["frog"],
                "outputs": [{"word": "pond", "target": 1, "dot": 0.2, "sigmoid": 0.55, "error": 0.45}],
                "loss": 0.6,
                "input_change": [0.002, -0.001],
            }
        ],
    )

    pairs: list[Pair]
