"""What a model handle can ask."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nearword_client.downloads import download
from nearword_client.schemas.common import WordCount
from nearword_client.schemas.models import Model
from nearword_client.schemas.queries import Metric, Neighbors, Similarity, Vectors, WordVector
from nearword_client.steps import Call, Exchange, Steps, operation, path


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

    @operation
    def refresh(self) -> Steps[Model]:
        """Move to the version that the name or alias means now."""
        self.info = yield from self._exchange.ask(Model, Call("GET", path("models", self._asked)))
        return self.info

    @operation
    def neighbors(self, word: str, k: int = 10, *, metric: Metric = "cosine", exact: bool = False) -> Steps[Neighbors]:
        params = {"word": word, "k": k, "metric": metric, "exact": exact}
        return self._exchange.ask(Neighbors, Call("GET", self._path("neighbors"), params))

    @operation
    def analogy(
        self, a: str, b: str, c: str, k: int = 10, *, metric: Metric = "cosine", exact: bool = False
    ) -> Steps[Neighbors]:
        """a is to b as c is to what?"""
        params = {"a": a, "b": b, "c": c, "k": k, "metric": metric, "exact": exact}
        return self._exchange.ask(Neighbors, Call("GET", self._path("analogy"), params))

    @operation
    def similarity(self, a: str, b: str, *, metric: Metric = "cosine") -> Steps[float]:
        call = Call("GET", self._path("similarity"), {"a": a, "b": b, "metric": metric})
        return (yield from self._exchange.ask(Similarity, call)).score

    @operation
    def lookup(self, words: Sequence[str]) -> Steps[list[WordVector]]:
        """Each word's vector, and whether it is known, composed or missing."""
        call = Call("GET", self._path("vectors"), {"word": list(words)})
        return (yield from self._exchange.ask(Vectors, call)).vectors

    @operation
    def words(self, limit: int | None = 100) -> Steps[list[WordCount]]:
        """Most frequent first."""
        return self._exchange.collect(WordCount, self._path("words"), limit)

    @operation
    def export(
        self, target: str | os.PathLike[str], format: str = "word2vec-binary", *, progress: bool | None = None
    ) -> Steps[Path]:
        yield from download(
            self._exchange, Call("GET", self._path("export"), {"format": format}), Path(target), progress
        )
        return Path(target)
