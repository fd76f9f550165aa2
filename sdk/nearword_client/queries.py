"""What a model handle can ask in a single question, and its identity."""

import json
import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nearword_client.downloads import download
from nearword_client.schemas.common import WordCount
from nearword_client.schemas.files import Format
from nearword_client.schemas.models import Model
from nearword_client.schemas.queries import Blank, Metric, Neighbors, OddOneOut, Similarity, Vectors, WordVector
from nearword_client.steps import Call, Exchange, Steps, operation, path


def word_list(words: Sequence[str]) -> list[str]:
    """A lone string is one word, never its letters."""
    return [words] if isinstance(words, str) else list(words)


class Queries:
    def __init__(self, client: Any, info: Model, asked: str, follow: bool) -> None:
        self.info = info
        self._client, self._asked, self._follow = client, asked, follow
        self._exchange: Exchange = client._exchange

    def __repr__(self) -> str:
        return f"<{self.info.reference}: {self.info.algorithm}, {self.info.vocabulary:,} words x {self.info.dim}>"

    def __len__(self) -> int:
        return self.info.vocabulary

    def _path(self, *parts: str) -> str:
        return path("models", self._asked if self._follow else self.info.reference, *parts)

    def _get(self, route: str, **params: Any) -> Call:
        return Call("GET", self._path(route), params)

    def _post(self, route: str, **fields: Any) -> Call:
        return Call("POST", self._path(route), json=fields)

    @operation
    def refresh(self) -> Steps[Model]:
        """Move to the version that the name or alias means now."""
        self.info = yield from self._exchange.ask(Model, Call("GET", path("models", self._asked)))
        return self.info

    @operation
    def neighbors(self, word: str, k: int = 10, *, metric: Metric = "cosine", exact: bool = False) -> Steps[Neighbors]:
        return self._exchange.ask(Neighbors, self._get("neighbors", word=word, k=k, metric=metric, exact=exact))

    @operation
    def analogy(
        self, a: str, b: str, c: str, k: int = 10, *, metric: Metric = "cosine", exact: bool = False
    ) -> Steps[Neighbors]:
        """a is to b as c is to what?"""
        return self._exchange.ask(Neighbors, self._get("analogy", a=a, b=b, c=c, k=k, metric=metric, exact=exact))

    @operation
    def similarity(self, a: str, b: str, *, metric: Metric = "cosine") -> Steps[float]:
        return (yield from self._exchange.ask(Similarity, self._get("similarity", a=a, b=b, metric=metric))).score

    @operation
    def odd_one_out(self, words: Sequence[str]) -> Steps[OddOneOut]:
        return self._exchange.ask(OddOneOut, self._get("odd-one-out", word=word_list(words)))

    @operation
    def occurs_with(self, word: str, k: int = 10) -> Steps[Neighbors]:
        return self._exchange.ask(Neighbors, self._get("occurs-with", word=word, k=k))

    @operation
    def fill_blank(self, context: Sequence[str], k: int = 10) -> Steps[Blank]:
        """The likeliest words amid these."""
        return self._exchange.ask(Blank, self._get("blank", context=word_list(context), k=k))

    @operation
    def lookup(self, words: Sequence[str]) -> Steps[list[WordVector]]:
        """Each word's vector, and whether it is known, composed or missing."""
        words = word_list(words)
        call = self._get("vectors", word=words) if len(words) == 1 else self._post("vectors", words=words)
        return (yield from self._exchange.ask(Vectors, call)).vectors

    @operation
    def words(self, limit: int | None = 100, *, prefix: str = "") -> Steps[list[WordCount]]:
        """Most frequent first."""
        return self._exchange.collect(WordCount, path("models", self.info.reference, "words"), limit, prefix=prefix)

    @operation
    def export(
        self,
        /,
        target: str | os.PathLike[str],
        format: Format = "word2vec-binary",
        *,
        progress: bool | None = None,
        **options: Any,
    ) -> Steps[Path]:
        """`options` are the fields of `Export`. Warns if the format made some words change."""
        call = self._get("export", format=format, **options)
        response = yield from download(self._exchange, call, Path(target), progress)
        if note := json.loads(response.headers.get("nearword-changed", "null")):
            message = f"{format} cannot hold {note['count']} of the words as they are. Respelt: {note['examples']}"
            warnings.warn(message, stacklevel=4)
        return Path(target)
