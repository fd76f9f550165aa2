"""Training a timeline: a model for each period on common axes, and the noise of each word's position.

Each repeat splits a period's documents in two and trains a model on either half. Nothing changed between those, so
the distance between a word's two vectors is noise. Change is measured between halves too, of different periods:
distances between whole periods would not compare with that noise, since more text spreads vectors differently.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nearword.arrays import Floats, Longs
from nearword.change.aligning import rotated, rotation
from nearword.change.periods import Period, random_halves
from nearword.errors import InputError
from nearword.folder import seal
from nearword.model.trained import write_trained
from nearword.search.space import units
from nearword.train.algorithms import plan
from nearword.train.text import Census, Text
from nearword.train.trainer import Given, Progress, Vectors, finish
from nearword.words import write_words
from nearword.workspace import Workspace

_ANCHORS = 10_000


class _Space(NamedTuple):
    ids: Longs  # among the timeline's words, most frequent first
    vectors: Floats


def _turn(source: _Space, target: _Space) -> Floats:
    _, own, theirs = np.intersect1d(source.ids, target.ids, return_indices=True)
    if len(own) < (dim := source.vectors.shape[1]):
        raise InputError(f"it shares {len(own)} words with the next, too few to align {dim} dimensions. Lower dim.")
    best = np.argsort(np.maximum(own, theirs), kind="stable")[:_ANCHORS]
    return rotation(source.vectors[own[best]], target.vectors[theirs[best]])


def resolve_once(algorithm: str, periods: Sequence[Period], given: Given, workspace: Workspace) -> Given:
    smallest = min(periods, key=lambda period: period.census.counts.sum())
    return plan(algorithm, smallest.census, given, workspace).params


class Builder:
    """Periods are added from the last to the first, and each is turned to the axes of the one before."""

    def __init__(
        self,
        algorithm: str,
        params: Given,
        repeats: int,
        folder: Path,
        workspace: Workspace,
        report: Callable[[float], None],
    ) -> None:
        self._algorithm, self._params, self._repeats = algorithm, params, repeats
        self._folder, self._workspace, self._report = folder, workspace, report
        self._ids: dict[str, int] = {}
        self._later: _Space | None = None
        self._tokens = 0

    def _path(self, name: str, number: int) -> Path:
        return self._folder / f"{name}_{number}.npy"

    def _train(self, census: Census, params: Given) -> tuple[Text, Vectors]:
        chosen, size = plan(self._algorithm, census, params, self._workspace), int(census.counts.sum())

        def report(progress: Progress) -> None:
            self._report(self._tokens + size * progress.fraction * (progress.phase == "training"))

        vectors = finish(chosen.train(self._workspace), report)
        self._tokens += size
        return chosen.text, vectors

    def _half(self, census: Census, whole: _Space, words: dict[str, int], seed: int) -> Floats:
        """Unit vectors in the rows and on the axes of the whole period, zero for a word that the half lacks."""
        known = np.array([word in words for word in census.words])
        params = self._params | {"min_count": 1, "seed": seed, "stop_words": None}
        text, vectors = self._train(replace(census, counts=census.counts * known), params)
        rows = np.array([words[word] for word in text.words])[vectors.trained]
        half, out = _Space(whole.ids[rows], vectors.words[vectors.trained]), np.zeros_like(whole.vectors)
        out[rows] = units(rotated({"vectors": half.vectors}, _turn(half, whole), self._workspace)["vectors"])
        return out

    def _resample(self, number: int, period: Period, whole: _Space, words: list[str]) -> None:
        rows, seed = {word: row for row, word in enumerate(words)}, self._params["seed"]
        noise, centres = [], np.zeros_like(whole.vectors)
        samples = np.empty((2 * self._repeats, *centres.shape), np.int8)
        for repeat in range(self._repeats):
            halves = random_halves(period, [seed, number, repeat])
            pair = np.array([self._half(half, whole, rows, seed + 1 + 2 * repeat + n) for n, half in enumerate(halves)])
            noise.append(1 - np.vecdot(pair[0], pair[1]))
            centres += pair.sum(0) / len(samples)
            # Eight bits are enough to tell who is near.
            samples[2 * repeat : 2 * repeat + 2] = np.rint(pair * 127 / np.abs(pair).max(2, keepdims=True).clip(1e-9))
        means, variances = np.mean(noise, 0), np.var(noise, 0, ddof=1)
        usual = np.median(variances / np.maximum(means, 1e-6) ** 2)  # a few repeats can agree by luck
        np.save(self._path("noise", number), np.array([means, np.maximum(variances, usual * means**2)]))
        np.save(self._path("centres", number), centres)
        np.save(self._path("samples", number), samples)

    def add(self, number: int, period: Period, folder: Path, info: dict[str, Any]) -> dict[str, Any]:
        """Write the period's model to `folder`, and return its info."""
        try:
            text, vectors = self._train(period.census, self._params)
            words = [word for word, trained in zip(text.words, vectors.trained, strict=True) if trained]
            ids = np.array([self._ids.setdefault(word, len(self._ids)) for word in words])
            if self._later:
                turn = _turn(_Space(ids, vectors.words[vectors.trained]), self._later)
                parts = ({"vectors": vectors.words}, vectors.per_word, vectors.shared)
                own, per_word, shared = (rotated(each, turn, self._workspace) for each in parts)
                vectors = replace(vectors, words=own["vectors"], per_word=per_word, shared=shared)
            self._later = whole = _Space(ids, vectors.words[vectors.trained])
            for name, array in (
                ("ids", ids),
                ("vectors", units(whole.vectors)),
                ("counts", text.counts[vectors.trained]),
            ):
                np.save(self._path(name, number), array)
            self._resample(number, period, whole, words)
        except InputError as error:
            raise InputError(f"In the period {period.label}: {error}") from None
        info = info | {"algorithm": self._algorithm, "params": self._params, "losses": list(vectors.losses)}
        return write_trained(folder, text, vectors, info | {"period": period.label}, self._workspace)

    def seal(self, info: dict[str, Any]) -> None:
        write_words(self._folder, list(self._ids))
        seal(self._folder, info)
