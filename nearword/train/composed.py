"""A matrix of word and subword rows that lends out words, each the mean of its rows.

A word's step is added to each of its rows. The steps d that meet in a row are summed and scaled by
sum(|d|^2) / |sum(d)|^2, capped at 1: unrelated ones add up, and those that agree are averaged, since their sum
overshoots. The part that all words share would swing ever wider from round to round, so it is scaled apart.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from nearword.arrays import Floats, Ids, Longs
from nearword.kernels.jit import inlined, kernel
from nearword.kernels.rows import add_row, address, aligned_rows, clear_row, dot_rows, fetch_row, scale_row
from nearword.kernels.simd import BYTES, fma, load, splat, store
from nearword.train.merging import Change, Damping
from nearword.train.replicas import Matrix, localise
from nearword.workspace import Workspace, even_shares, shares

_AHEAD = 8  # rows on their way from memory
_DRIFT_KEPT = 0.5


class Lists(NamedTuple):
    """List i is `items[starts[i]:starts[i + 1]]`."""

    starts: Longs
    items: Ids


def _with_own_rows(starts: Longs, rows: Ids) -> Lists:
    """Each word's own row, and then its subwords', which come after those of all words."""
    size = len(starts) - 1
    return Lists(starts + np.arange(size + 1), np.insert(rows + size, starts[:-1], np.arange(size)))


@kernel
def _compose(matrix: Floats, rows_of: Lists, words: Ids, out: Floats) -> None:
    stride = matrix.strides[0]
    for n in range(len(words)):
        ahead = words[min(n + 1, len(words) - 1)]
        for row in rows_of.items[rows_of.starts[ahead] : rows_of.starts[ahead + 1]]:
            fetch_row(address(matrix, row), stride)
        rows = rows_of.items[rows_of.starts[words[n]] : rows_of.starts[words[n] + 1]]
        clear_row(address(out, words[n]), stride)
        for row in rows:
            add_row(address(out, words[n]), splat(1.0), address(matrix, row), stride)
        scale_row(address(out, words[n]), splat(1 / len(rows)), stride)


class _Steps(NamedTuple):
    """The first two fields have a line for each word."""

    addresses: Longs  # 0 for a word that did not move
    sizes: Floats  # the step's squared length, and its part along the drift
    drift: Floats  # the unit direction in which the round moved all words at once


def _find_drift(steps: Floats) -> Floats:
    drift = steps[:: 1 + len(steps) // 2048].sum(0).astype(float)
    return np.asarray(drift / max(float(np.linalg.norm(drift)), 1e-30), np.float32)


@kernel
def _list_steps(change: Change, steps: _Steps) -> None:
    stride = change.steps.strides[0]
    for n in range(len(change.rows)):
        word, step = change.rows[n], address(change.steps, n)
        steps.addresses[word] = step
        steps.sizes[word, 0] = dot_rows(step, step, stride)
        steps.sizes[word, 1] = dot_rows(step, address(steps.drift, 0), stride)


@inlined
def _scale(apart: float, together: float) -> float:
    return max(apart, 0.0) / together if together > max(apart, 1e-30) else 1.0


@kernel
def _spread(matrix: Floats, words_of: Lists, steps: _Steps, scratch: Floats) -> None:
    """Add to each row the merged steps of its words."""
    stride, items, drift = matrix.strides[0], words_of.items, address(steps.drift, 0)
    for row in range(len(matrix)):
        ahead = min(row + _AHEAD, len(matrix) - 1)
        if steps.addresses[items[words_of.starts[ahead]]]:
            fetch_row(address(matrix, ahead), stride)
        summed, count, squares, along, squares_along = 0, 0, 0.0, 0.0, 0.0
        for entry in range(words_of.starts[row], words_of.starts[row + 1]):
            coming = steps.addresses[np.uint32(items[min(entry + _AHEAD, len(items) - 1)])]
            if coming:
                fetch_row(coming, stride)
            word = np.uint32(items[np.uint64(entry)])
            step = steps.addresses[word]
            if step:
                if count:
                    for at in range(0, stride, BYTES):
                        store(address(scratch, 0) + at, load(summed + at) + load(step + at))
                summed, count = address(scratch, 0) if count else step, count + 1
                squares, along = squares + steps.sizes[word, 0], along + steps.sizes[word, 1]
                squares_along += steps.sizes[word, 1] ** 2
        if count:
            across = lengthwise = 1.0
            if count > 1:
                across = _scale(squares - squares_along, float(dot_rows(summed, summed, stride)) - along**2)
                lengthwise = _scale(squares_along, along**2)
            target, a, b = address(matrix, row), splat(across), splat(along * (min(lengthwise, _DRIFT_KEPT) - across))
            for at in range(0, stride, BYTES):
                store(target + at, fma(a, load(summed + at), fma(b, load(drift + at), load(target + at))))


class Composed(Matrix):
    def __init__(self, values: Floats, starts: Longs, subwords: Ids) -> None:
        """Word w has the subwords `subwords[starts[w]:starts[w + 1]]`."""
        super().__init__(values)
        self._rows_of, self._size = _with_own_rows(starts, subwords), len(starts) - 1
        by_row = sparse.csr_array((np.ones(len(self._rows_of.items), np.bool_), *reversed(self._rows_of))).tocsc()
        self._words_of = Lists(by_row.indptr.astype(np.int64), by_row.indices.astype(np.int32))

    def lend(self, wanted: Sequence[Ids], workspace: Workspace) -> Floats:
        words, lent = localise(np.concatenate(wanted), self._size), self.room("lent", self._size)
        parts = shares(len(words), workspace.parts(4 * len(words)))
        workspace.map(lambda part: _compose(self.values, self._rows_of, words[part], lent), parts)
        return lent

    def absorb(self, changes: Sequence[Change], damping: Damping, workspace: Workspace) -> None:
        change = self.combine(changes, damping, workspace)
        steps = _Steps(np.zeros(self._size, np.int64), np.empty((self._size, 2), np.float32), _find_drift(change.steps))
        parts = shares(len(change.rows), workspace.parts(len(change.rows)))
        workspace.map(lambda part: _list_steps(Change(change.rows[part], change.steps[part]), steps), parts)

        def spread(part: slice) -> None:
            words_of = self._words_of._replace(starts=self._words_of.starts[part.start : part.stop + 1])
            _spread(self.values[part], words_of, steps, aligned_rows(1, len(steps.drift)))

        workspace.map(spread, even_shares(self._words_of.starts, workspace.parts(len(self.values) // 2)))
