"""Many words of one model at once. An unknown word's vector and scores are NaN."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

import numpy as np

from nearword.arrays import Array, Floats
from nearword.model.stored import Model
from nearword.search.space import Metric, all_scores, pair_scores
from nearword.workspace import slices

if TYPE_CHECKING:
    from nearword.search.sparse import SparseSpace

KNOWN, COMPOSED, MISSING = range(3)


class Stack:
    def __init__(self, model: Model, words: Sequence[str]) -> None:
        self._model, self._words = model, words
        self._sparse = cast("SparseSpace", model.space) if model.is_sparse else None
        rows = model.rows(words)
        others = [words[n] for n in np.flatnonzero(rows < 0).tolist()]
        self._others = {word: model.compose(word) for word in dict.fromkeys(others)}
        self.notes = {
            "composed": [word for word, term in self._others.items() if term],
            "unknown": [word for word, term in self._others.items() if not term],
        }
        self.rows, self.sources = rows.clip(0), np.full(len(rows), KNOWN, np.uint8)  # row 0 for a word that has none
        self.sources[rows < 0] = [COMPOSED if self._others[word] else MISSING for word in others]

    def vectors(self, part: slice) -> Floats:
        vectors: Floats = self._model.vectors[self.rows[part]]
        places = range(len(self.rows))[part]
        for n in np.flatnonzero(self.sources[part]).tolist():
            vectors[n] = term.vector if (term := self._others[self._words[places[n]]]) else np.nan
        return vectors

    def _pair_scores(self, a: slice, b: slice, metric: Metric) -> Array:
        if not self._sparse:
            return pair_scores(self.vectors(a), self.vectors(b), metric)
        is_missing = (self.sources[a] | self.sources[b]) > 0
        return np.where(is_missing, np.nan, self._sparse.pair_scores(self.rows[a], self.rows[b], metric))

    def pair_scores(self, metric: Metric) -> Array:
        """Of the first word with the second, the third with the fourth, and so on."""
        parts = [
            (slice(part.start, part.stop, 2), slice(part.start + 1, part.stop, 2))
            for part in slices(len(self.rows), 512)
        ]
        return np.concatenate([self._pair_scores(a, b, metric) for a, b in parts])

    def all_scores(self, count: int, metric: Metric) -> Array:
        """Of each of the first `count` words with each of the rest."""
        a, b = slice(count), slice(count, None)
        if not self._sparse:
            return all_scores(self.vectors(a), self.vectors(b), metric)
        is_missing = (self.sources[a, None] | self.sources[b]) > 0
        return np.ascontiguousarray(
            np.where(is_missing, np.nan, self._sparse.all_scores(self.rows[a], self.rows[b], metric))
        )
