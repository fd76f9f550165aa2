"""Stored sets of words, which filter neighbours."""

from pydantic import Field

from nearword_client.schemas.common import Answer, Request, example
from nearword_client.schemas.queries import Word


class WordSetContent(Request):
    model_config = example(words=["SKU-1", "SKU-7"])

    words: list[Word] = Field(max_length=10_000_000)


class WordSet(Answer):
    model_config = example(name="in-stock", size=2)

    name: str
    size: int


class WordSetWithWords(WordSet):
    model_config = example(name="in-stock", size=2, words=["SKU-1", "SKU-7"])

    words: list[str]
