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
from nearword.kernels.simd import BYTES, Address, fma, load, splat, store, total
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


def _find_drift(steps: Floats) -> Floats:
    """The direction in which a round moved all words at once."""
    drift = steps[:: 1 + len(steps) // 2048].sum(0)
    return np.asarray(drift / max(float(np.sqrt(np.square(drift, dtype=np.float64).sum())), 1e-30))


@inlined
def _scale(apart: float, together: float) -> float:
    return max(apart, 0.0) / together if together > max(apart, 1e-30) else 1.0


@inlined
def _add_together(target: Address, steps: Longs, count: int, drift: Floats) -> None:
    """Add to the target row the merge of the first `count` steps, given by address. `drift[1]` is scratch."""
    direction, summed, stride = address(drift, 0), address(drift, 1), drift.strides[0]
    clear_row(summed, stride)
    squares, along, squares_along = splat(0.0), 0.0, 0.0
    for n in range(count):
        products = splat(0.0)
        for at in range(0, stride, BYTES):
            step = load(steps[n] + at)
            squares, products = fma(step, step, squares), fma(step, load(direction + at), products)
            store(summed + at, load(summed + at) + step)
        along, squares_along = along + total(products), squares_along + total(products) ** 2
    across = lengthwise = 1.0
    if count > 1:
        across = _scale(total(squares) - squares_along, float(dot_rows(summed, summed, stride)) - along**2)
        lengthwise = _scale(squares_along, along**2)
    a, b = splat(across), splat(along * (min(lengthwise, _DRIFT_KEPT) - across))
    for at in range(0, stride, BYTES):
        store(target + at, fma(a, load(summed + at), fma(b, load(direction + at), load(target + at))))


@kernel
def _spread(matrix: Floats, words_of: Lists, step_of: Longs, steps: Longs, drift: Floats) -> None:
    """Add to each row the steps of its words. `step_of` is a word's step by address, or 0."""
    stride = matrix.strides[0]
    for row in range(len(matrix)):
        ahead = min(row + _AHEAD, len(matrix) - 1)
        if step_of[words_of.items[words_of.starts[ahead]]]:
            fetch_row(address(matrix, ahead), stride)
            fetch_row(step_of[words_of.items[words_of.starts[ahead]]], stride)
        count = 0
        for word in words_of.items[words_of.starts[row] : words_of.starts[row + 1]]:
            steps[count] = step_of[np.uint32(word)]
            count += steps[count] != 0
        if count:
            _add_together(address(matrix, row), steps, count, drift)


class Composed(Matrix):
    def __init__(self, values: Floats, starts: Longs, subwords: Ids) -> None:
        """Word w has the subwords `subwords[starts[w]:starts[w + 1]]`."""
        super().__init__(values)
        self._rows_of, self._size = _with_own_rows(starts, subwords), len(starts) - 1
        by_row = sparse.csr_array((np.ones(len(self._rows_of.items), np.bool_), *reversed(self._rows_of))).tocsc()
        self._words_of = Lists(by_row.indptr.astype(np.int64), by_row.indices.astype(np.int32))
        self._most_words = int(np.diff(by_row.indptr).max())

    def lend(self, wanted: Sequence[Ids], workspace: Workspace) -> Floats:
        words, lent = localise(np.concatenate(wanted), self._size), self.room("lent", self._size)
        parts = shares(len(words), 4 * workspace.threads - 3)
        workspace.map(lambda part: _compose(self.values, self._rows_of, words[part], lent), parts)
        return lent

    def absorb(self, changes: Sequence[Change], damping: Damping, workspace: Workspace) -> None:
        words, steps = self.combine(changes, damping, workspace)
        step_of, direction = np.zeros(self._size, np.int64), _find_drift(steps)
        step_of[words] = steps.ctypes.data + np.arange(len(steps)) * steps.strides[0]

        def spread(part: slice) -> None:
            words_of = self._words_of._replace(starts=self._words_of.starts[part.start : part.stop + 1])
            drift = aligned_rows(2, len(direction))
            drift[0] = direction
            _spread(self.values[part], words_of, step_of, np.empty(self._most_words + 1, np.int64), drift)

        workspace.map(spread, even_shares(self._words_of.starts, 4 * workspace.threads))
