"""Measures of rows' outcomes, with their 95% intervals.

Each measure also gives every row's influence on it (the infinitesimal jackknife). Influences give the standard
error of a score, and of the difference between two models on the same rows, with no resampling.
"""

import io
import math
from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np
from scipy import special

from nearword.arrays import Array, Flags

Interval = dict[str, float]


class Outcomes(NamedTuple):
    """What a model made of each row. `first` is NaN in a row that it does not cover."""

    gold: Array
    cluster: Array  # rows of one cluster are not independent
    first: Array
    second: Array

    @property
    def covered(self) -> Flags:
        return np.asarray(~np.isnan(self.first))

    def among(self, rows: Flags) -> Outcomes:
        return Outcomes._make(each[rows] for each in self)

    def to_bytes(self) -> bytes:
        np.savez_compressed(file := io.BytesIO(), **self._asdict())
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(**np.load(io.BytesIO(data), allow_pickle=False))


class Estimate(NamedTuple):
    value: float
    errors: Array  # a term for each cluster, whose squares sum to the variance
    is_correlation: bool
    rows: int

    def interval(self) -> Interval:
        """Fisher's for a correlation, and Wilson's for a share, at the size that the standard error implies."""
        value, variance, z = self.value, float(self.errors @ self.errors), quantile(len(self.errors))
        if self.is_correlation:
            if self.rows <= 3:
                return {"value": value, "low": -1, "high": 1}
            inner = min(max(value, -0.999999), 0.999999)
            reach = z * max(math.sqrt(variance) / (1 - inner**2), (self.rows - 3) ** -0.5)
            low, high = (math.tanh(math.atanh(inner) + side * reach) for side in (-1, 1))
        else:
            size = value * (1 - value) / variance if variance > 1e-20 and 0 < value < 1 else len(self.errors)
            middle, reach = value + z * z / (2 * size), z * math.sqrt(value * (1 - value) / size + (z / size) ** 2 / 4)
            low, high = (min(max((middle + side * reach) / (1 + z * z / size), 0), 1) for side in (-1, 1))
        return {"value": value, "low": min(low, value), "high": max(high, value)}


def quantile(clusters: int) -> float:
    return float(special.stdtrit(max(clusters - 1, 1), 0.975))


def _above(values: Array, weights: Array) -> Array:
    """For each value, the weight of the larger ones and half that of the equal ones."""
    places = np.unique(values, return_inverse=True)[1]
    sums = np.bincount(places, weights)
    return np.asarray((sums.sum() - np.cumsum(sums) + sums / 2)[places])


def _pearson(x: Array, y: Array) -> tuple[float, Array]:
    x, y = ((each - each.mean()) / each.std() for each in (x, y))
    r = float(np.clip(np.mean(x * y), -1, 1))
    return r, x * y - r * (x * x + y * y) / 2


def _spearman(x: Array, y: Array) -> tuple[float, Array]:
    ranks = [-_above(each, np.ones(len(x))) for each in (x, y)]
    r, influence = _pearson(*ranks)
    scaled = [(each - each.mean()) / each.std() for each in ranks]
    for own, other in ((0, 1), (1, 0)):  # a row also raises the ranks of the rows above it
        influence += _above(ranks[own], (scaled[other] - r * scaled[own]) / ranks[own].std())
    return r, influence


def _accuracy(gold: Array, answers: Array) -> tuple[float, Array]:
    return float(np.mean(gold == answers)), (gold == answers).astype(float)


def _macro_f1(gold: Array, answers: Array) -> tuple[float, Array]:
    labels, both = np.unique([gold, answers], return_inverse=True)
    (gold, answers), hits = both.reshape(2, -1), gold == answers
    sizes = np.bincount(both.ravel())
    f1 = 2 * np.bincount(gold, hits, len(labels)) / sizes
    influence = (2 * hits - f1[gold]) / sizes[gold] - f1[answers] / sizes[answers]
    return float(f1.mean()), influence * len(gold) / len(labels)


def _auc(gold: Array, scores: Array) -> tuple[float, Array]:
    """DeLong et al. 1988."""
    share = gold.mean()
    wins = np.where(gold, 1 - _above(scores, 1 - gold) / (1 - gold).sum(), _above(scores, gold) / gold.sum())
    auc = float(wins[gold == 1].mean())
    return auc, (wins - auc) / np.where(gold, share, 1 - share)


Measuring = tuple[Callable[[Array, Array], tuple[float, Array]], str]  # and which of the outcomes it reads
_CORRELATIONS: dict[str, Measuring] = {"spearman": (_spearman, "first"), "pearson": (_pearson, "first")}
MEASURES: dict[str, dict[str, Measuring]] = {  # the first of a task ranks
    "word-similarity": _CORRELATIONS,
    "sentence-similarity": _CORRELATIONS,
    "analogy": {"3cosadd": (_accuracy, "first"), "3cosmul": (_accuracy, "second")},
    "classification": {"accuracy": (_accuracy, "first"), "macro_f1": (_macro_f1, "first")},
    "duplicates": {"auc": (_auc, "first"), "accuracy": (_accuracy, "second")},
}


def main_measure(task: str) -> str:
    return next(iter(MEASURES[task]))


def why_no_score(task: str, outcomes: Outcomes) -> str | None:
    if not len(outcomes.gold):
        return "No row is covered."
    if task != "analogy" and np.ptp(outcomes.gold) == 0:
        return "The covered rows all have the same score or label."
    if task.endswith("similarity") and np.ptp(outcomes.first) < 1e-6:
        return "The model gives all covered pairs the same similarity."
    return None


def estimate(task: str, name: str, outcomes: Outcomes) -> Estimate:
    function, field = MEASURES[task][name]
    value, influence = function(outcomes.gold.astype(float), getattr(outcomes, field).astype(float))
    sums = np.bincount(np.unique(outcomes.cluster, return_inverse=True)[1], influence - influence.mean())
    errors = sums / len(influence) * math.sqrt(len(sums) / max(len(sums) - 1, 1))
    return Estimate(value, errors, name in _CORRELATIONS, len(influence))


def measure_all(task: str, outcomes: Outcomes) -> dict[str, Interval]:
    """On the covered rows. Empty if they allow no score."""
    outcomes = outcomes.among(outcomes.covered)
    return {} if why_no_score(task, outcomes) else {n: estimate(task, n, outcomes).interval() for n in MEASURES[task]}
