"""Lexicons: WordNet, or a list of synonyms."""

from typing import Literal

from pydantic import Field

from nearword_client.schemas.common import Answer, Name, Noted, Reference, Request, Stored, example
from nearword_client.schemas.queries import Word

Pos = Literal["n", "v", "a", "r"]


class Lexicon(Stored):
    model_config = example(
        name="wordnet", version=1, job="5f0c2b1d9e3a4c7b8a6d0e1f", created_at="2027-01-04T12:00:00Z",
        format="wordnet", synsets=117659, words=147306, left_out={},
    )  # fmt: skip

    format: str
    synsets: int
    words: int
    left_out: dict[str, Noted]


class SensesQuery(Request):
    word: Word = Field(examples=["frog"])
    """A word in any inflection, or a synset's id such as `panda.n.01`."""
    pos: Pos | None = None
    """Noun, verb, adjective or adverb."""


class Synset(Answer):
    id: str
    pos: str
    lemmas: list[str]
    gloss: str
    hypernyms: list[str]
    """The ids of its hypernym, of that one's, and so on to the top."""


class Senses(Answer):
    model_config = example(
        lexicon="wordnet@1",
        synsets=[
            {"id": "frog.n.01", "pos": "n", "lemmas": ["frog", "toad"], "gloss": "...", "hypernyms": ["amphibian.n.03"]}
        ],
        synonyms=["toad"],
        antonyms=[],
    )

    lexicon: str
    synsets: list[Synset]
    synonyms: list[str]
    antonyms: list[str]


class PathQuery(Request):
    a: Word = Field(examples=["frog"])
    b: Word = Field(examples=["toad"])
    pos: Pos | None = None


class PathSimilarity(Answer):
    model_config = example(lexicon="wordnet@1", score=0.2, a="dog.n.01", b="cat.n.01")

    lexicon: str
    score: float | None
    """Of the closest two senses. Null if no path joins any."""
    a: str | None
    b: str | None


class Retrofitting(Request):
    model_config = example(name="wiki-wordnet", lexicon="wordnet", strength=0.5)

    name: Name
    """Of the model to make."""
    lexicon: Reference
    strength: float = Field(0.5, gt=0, le=100)
    """How much a word's synonyms count, against 1 for its own vector."""
