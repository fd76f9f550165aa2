"""Some words of a model, as unit vectors to be placed."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nearword.arrays import Array
from nearword.errors import LimitError
from nearword.model.stack import KNOWN, Stack
from nearword.model.stored import Model
from nearword.projection.linear import Components, components, components_from_products
from nearword.search.space import units

# Either bounds an eigenproblem to a few seconds.
MAX_NUMBERS, MAX_SPARSE_WORDS = 10_240_000, 2000


class Cloud:
    def __init__(self, model: Model, words: Sequence[str]) -> None:
        """Unknown words are left out, unless all are: then the first is the error."""
        most = MAX_SPARSE_WORDS if model.is_sparse else MAX_NUMBERS // model.vectors.shape[1]
        if len(distinct := dict.fromkeys(words)) > most:
            raise LimitError(f"A projection of this model holds at most {most:,} words. Ask for fewer.")
        stack = Stack(model, list(distinct))
        self.notes, unknown = stack.notes, set(stack.notes["unknown"])
        self.words = [word for word in distinct if word not in unknown] or [model.term(words[0]).word]
        self._model, self._stack = model, Stack(model, self.words) if unknown else stack

    def _units(self) -> Array:
        return units(self._stack.vectors(slice(None)))

    def counts(self) -> list[Any]:
        if self._model.counts is None:
            return [None] * len(self.words)
        counts = zip(self._model.counts[self._stack.rows].tolist(), self._stack.sources.tolist(), strict=True)
        return [count if source == KNOWN else None for count, source in counts]

    def along(self, direction: Array) -> Array:
        """Each word's cosine with a unit vector."""
        if self._model.is_sparse:
            return self._model.space.scores(direction, self._stack.rows, "cosine")
        return np.asarray(self._units() @ direction)

    def components(self, count: int, without: Array | None = None) -> Components:
        """The principal components, or those of what is left `without` one direction."""
        if self._model.is_sparse:  # its rows are too long to be made dense
            cosines = Stack(self._model, self.words * 2).all_scores(len(self.words), "cosine")
            taken = 0 if without is None else np.outer(along := self.along(without), along)
            return components_from_products(cosines - taken, count)
        taken = 0 if without is None else np.outer(self.along(without), without)
        return components(self._units() - taken, count)
