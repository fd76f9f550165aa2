"""A timeline's folder, mapped, and what it says about words."""

from pathlib import Path
from typing import Any

import numpy as np

from nearword.arrays import Array, Floats
from nearword.errors import InputError, UnknownWordError
from nearword.folder import folder_bytes, map_array, verify
from nearword.notes import listed
from nearword.search.neighbors import Found, Question, Search
from nearword.search.space import Space
from nearword.text.tokenizer import Tokenizer
from nearword.words import Words

_BLOCK = 4096
_DEVIATIONS = 3


class _Period:
    def __init__(self, folder: Path, number: int, label: str, size: int) -> None:
        names = ("ids", "vectors", "counts", "centres", "noise", "samples")
        self.ids, self.vectors, self.counts, self.centres, self.noise, self.samples = (
            map_array(folder / f"{name}_{number}.npy") for name in names
        )
        self.label, self.rows = label, np.full(size, -1)
        self.rows[self.ids] = np.arange(len(self.ids))
        self._space = Space(self.vectors, np.ones(len(self.ids), np.float32))

    def nearest(self, rows: list[int], k: int) -> list[Found]:
        questions = [Question([self.vectors[row]], [1], [row]) for row in rows]
        return Search(self._space, None, k, "cosine").nearest(questions) if k else [Found([], [])] * len(rows)

    def recurrence(self, row: int, others: list[int], k: int) -> Array:
        """For each of `others`, the share of the resampled models that have it among the k nearest of `row`."""
        votes = np.zeros(len(others))
        for sample in self.samples:
            query, cosines = sample[row].astype(np.float32), np.empty(len(sample), np.float32)
            for start in range(0, len(sample), _BLOCK):
                block = sample[start : start + _BLOCK].astype(np.float32)
                norms = np.sqrt(np.vecdot(block, block))
                cosines[start : start + _BLOCK] = np.where(norms > 0, block @ query / np.maximum(norms, 1), -np.inf)
            cosines[row] = -np.inf
            least = np.sort(cosines)[-min(k, len(cosines))]
            votes += query.any() & (cosines[others] >= least) & np.isfinite(cosines[others])
        return votes / len(self.samples)


def _moved(then: _Period, now: _Period, ids: Array) -> tuple[Floats, Floats]:
    """The words' distances and floors. The product of two means of unit vectors is the mean of all their cosines."""
    a, b = then.rows[ids], now.rows[ids]
    mean, variance = (then.noise[:, a] + now.noise[:, b]) / 2
    return np.maximum(1 - np.vecdot(then.centres[a], now.centres[b]), 0), mean + _DEVIATIONS * np.sqrt(variance) + 1e-5


def _plane(vectors: list[Floats]) -> list[list[float]]:
    centred = np.array(vectors) - np.mean(vectors, 0)
    points = centred @ np.linalg.svd(centred, full_matrices=False)[2][:2].T
    points = np.pad(points, ((0, 0), (0, 2 - points.shape[1])))
    return list((points * np.where(points[0] > 0, -1, 1)).tolist())  # time starts at the lower left


class Timeline:
    def __init__(self, folder: Path) -> None:
        self.info, self.bytes = verify(folder)["info"], folder_bytes(folder)
        self._words, self._tokenizer = Words(folder), Tokenizer(**self.info["tokenizer"])
        labels = [period["label"] for period in self.info["periods"]]
        self._periods = [_Period(folder, n, label, len(self._words)) for n, label in enumerate(labels)]

    def _period(self, name: str | None, default: int) -> _Period:
        named = {str(n): each for n, each in enumerate(self._periods, 1)} | {each.label: each for each in self._periods}
        if name is not None and name not in named:
            raise InputError(f"There is no period {name!r}. They are {listed([p.label for p in self._periods], 50)}.")
        return self._periods[default] if name is None else named[name]

    def _scored(self, period: _Period, found: Found) -> list[dict[str, Any]]:
        words = self._words.take(period.ids[found.rows].tolist())
        return [{"word": word, "score": score} for word, score in zip(words, found.scores, strict=True)]

    def changes(self, then: str | None, now: str | None, k: int, neighbors: int, min_count: int) -> dict[str, Any]:
        sides = {"then": self._period(then, 0), "now": self._period(now, -1)}
        if sides["then"] is sides["now"]:
            raise InputError(f"then and now are both the period {sides['now'].label}. Change takes two.")
        earlier, later = (each.ids[each.counts >= min_count] for each in sides.values())
        ids = np.intersect1d(earlier, later)
        distances, floors = _moved(sides["then"], sides["now"], ids)
        best = np.argsort(floors - distances, kind="stable")[:k]
        items = [
            {"word": self._words[ids[n]], "distance": float(distances[n]), "floor": float(floors[n])} for n in best
        ]
        for side, period in sides.items():
            rows = period.rows[ids[best]].tolist()
            for item, row, found in zip(items, rows, period.nearest(rows, neighbors), strict=True):
                item |= {f"count_{side}": int(period.counts[row]), f"neighbors_{side}": self._scored(period, found)}
        sizes = {"compared": len(ids), "above_floor": int(np.count_nonzero(distances > floors))}
        return {side: period.label for side, period in sides.items()} | sizes | {"items": items}

    def history(self, word: str, k: int) -> dict[str, Any]:
        if (number := self._words.find_spelt(word, self._tokenizer)) is None:
            raise UnknownWordError(word)
        periods, stages, landmarks = [each for each in self._periods if each.rows[number] >= 0], [], dict[str, Floats]()
        for before, period in zip([None, *periods], periods, strict=False):
            [near] = period.nearest([row := int(period.rows[number])], k)
            neighbors, recurrence = self._scored(period, near), period.recurrence(row, near.rows, k).tolist()
            landmarks |= {each["word"]: period.vectors[n] for each, n in zip(neighbors, near.rows, strict=True)}
            moved = [float(each[0]) for each in _moved(before, period, np.array([number]))] if before else [None, None]
            stage = {"period": period.label, "count": int(period.counts[row]), "distance": moved[0], "floor": moved[1]}
            stages.append(
                stage | {"neighbors": [n | {"recurrence": r} for n, r in zip(neighbors, recurrence, strict=True)]}
            )
        points = [
            {"x": x, "y": y} for x, y in _plane([*(p.vectors[p.rows[number]] for p in periods), *landmarks.values()])
        ]
        return {
            "word": self._words[number],
            "stages": [stage | point for stage, point in zip(stages, points, strict=False)],
            "landmarks": [{"word": each} | point for each, point in zip(landmarks, points[len(stages) :], strict=True)],
        }
