"""The rows nearest to a weighted sum of vectors.

The index is asked for a depth at which its recall was measured, and filters apply to what it finds. If
too few rows are left, the search goes deeper, and at last scans. So a filter costs time, never recall.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nearword.arrays import Array, Flags, Floats, Longs
from nearword.errors import InputError
from nearword.search.exact import scan
from nearword.search.index import Effort, Index
from nearword.search.space import Metric, Space, units
from nearword.workspace import slices

_SPARE = 4  # rows past k that are scored exactly, since a scan's rounding may swap near ties
_SHORT_LIST = 32  # an allow list under this fraction of the vocabulary is quicker to scan


class Question(NamedTuple):
    vectors: Sequence[Floats]
    weights: Sequence[float]
    excluded: Sequence[int]  # the rows of its own words

    def target(self, metric: Metric) -> Floats:
        """With the cosine, each vector counts as a unit vector (3CosAdd), and so does the sum."""
        if self.is_one_word:
            return units(self.vectors[0]) if metric == "cosine" else self.vectors[0]
        terms = np.array(self.vectors)
        total = np.einsum("i,ij->j", np.asarray(self.weights, float), units(terms) if metric == "cosine" else terms)
        size = np.linalg.norm(total)
        if not size < 1e18:
            raise InputError("The query's vector is too large to compute with.")
        return np.asarray(total / max(size, 1e-30) if metric == "cosine" else total, np.float32)

    @property
    def is_one_word(self) -> bool:
        return len(self.weights) == 1 and self.weights[0] == 1 and len(self.excluded) == 1


class Found(NamedTuple):
    rows: list[int]
    scores: list[float]


def ranked(rows: Longs, scores: Array, k: int, metric: Metric = "cosine") -> Found:
    """The best k. Of equal scores, the more frequent word comes first."""
    order = np.lexsort((rows, scores if metric == "euclidean" else -scores))[:k]
    return Found(rows[order].tolist(), scores[order].tolist())


def without(rows: Longs, excluded: Sequence[int]) -> Longs:
    return rows[rows != excluded[0]] if len(excluded) == 1 else rows[~np.isin(rows, excluded)]


class Search:
    """For the k nearest among the `allowed` rows, or among all. Without an index it is exact."""

    def __init__(self, space: Space, index: Index | None, k: int, metric: Metric, allowed: Flags | None = None) -> None:
        self._space, self._k, self._metric, self._allowed = space, k, metric, allowed
        self._share = 1 if allowed is None else np.count_nonzero(allowed) / len(allowed)
        self._index = index if metric == "cosine" and self._share * _SHORT_LIST > 1 else None

    def _efforts(self, index: Index, are_words: bool) -> list[Effort]:
        efforts = index.efforts if are_words else [index.everywhere()]
        return [effort for effort in efforts if effort.depth * self._share >= self._k]

    def _indexed(self, questions: Sequence[Question], targets: Floats) -> Iterator[tuple[int, Longs]]:
        """The candidates of each question that the index can answer."""
        for are_words in (True, False) if self._index else ():
            waiting = [n for n, question in enumerate(questions) if question.is_one_word == are_words]
            assert self._index
            for effort in self._efforts(self._index, are_words) if waiting else ():
                found, short = self._index.search(self._space, targets[waiting], effort), []
                for n, rows in zip(waiting, found, strict=True):
                    is_whole = rows[-1] >= 0
                    rows = without(rows if self._allowed is None else rows[self._allowed[rows]], questions[n].excluded)
                    if is_whole and len(rows) >= self._k:
                        yield n, rows[: self._k]
                    else:
                        short.append(n)
                if not (waiting := short):
                    break

    def _scanned(self, questions: Sequence[Question], targets: Floats) -> list[Longs]:
        among = len(self._space.norms) if self._allowed is None else np.flatnonzero(self._allowed)
        wanted = self._k + _SPARE + max(len(question.excluded) for question in questions)
        found = scan(self._space.merits(targets, self._metric), len(targets), among, wanted)
        return [without(rows, question.excluded) for rows, question in zip(found, questions, strict=True)]

    def _batch(self, questions: Sequence[Question]) -> Iterator[Found]:
        targets = np.array([question.target(self._metric) for question in questions])
        candidates = dict(self._indexed(questions, targets))
        if rest := [n for n in range(len(questions)) if n not in candidates]:
            candidates.update(zip(rest, self._scanned([questions[n] for n in rest], targets[rest]), strict=True))
        for n, target in enumerate(targets):
            rows = candidates[n]
            yield ranked(rows, self._space.scores(target, rows, self._metric), self._k, self._metric)

    def nearest(self, questions: Sequence[Question]) -> list[Found]:
        """Best first. Scores are exact, whatever found the rows."""
        return [found for part in slices(len(questions), self._space.batch) for found in self._batch(questions[part])]
