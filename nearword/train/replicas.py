"""Private copies of the rows that a chunk touches, and the merge of what the copies learnt.

Threads that share a matrix without locks (Hogwild) fight over cache lines, and their result depends
on timing. Replicas share nothing while they train, and the merge takes them in a fixed order.

Per row, the changes d are summed and scaled by sum(|d|^2) / |sum(d)|^2, capped at 1. Unrelated changes
add up, as they would one after the other. Changes that agree are averaged, since their sum overshoots.

One direction needs more care. When a round shifts all output rows alike, every input row answers with a
shift of its own, in each replica that holds it. Added up over rounds these answers swing ever wider. So
the part of a change along that common drift is scaled apart from the rest, and by 1 / replicas at most.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nearword.arrays import Floats, Ids, Longs
from nearword.kernels.jit import inlined, kernel
from nearword.kernels.rows import add_row, address, aligned_rows, clear_row, copy_row, fetch_row
from nearword.kernels.simd import BYTES, Address, fma, load, splat, store, total
from nearword.workspace import Workspace

_AHEAD = 4  # rows on their way from memory


class Change(NamedTuple):
    rows: Ids  # ascending
    steps: Floats  # what to add to each


@kernel
def _number_rows(slots: Ids, uses: Ids, rows: Ids) -> int:
    for row in uses:
        slots[np.uint32(row)] = 1
    count = 0
    for row in range(len(slots)):
        rows[count] = row
        used, slots[row] = slots[row], count
        count += used
    for n in range(len(uses)):
        uses[n] = slots[np.uint32(uses[n])]
    return count


def localise(uses: Ids, size: int) -> Ids:
    """The distinct rows among `uses`, ascending. `uses` is rewritten as indices into them."""
    rows = np.empty(min(size, len(uses)) + 1, np.int32)
    return rows[: _number_rows(np.zeros(size, np.int32), uses, rows)]


@kernel
def _gather(matrix: Floats, rows: Ids, copy: Floats, subtract: bool) -> None:
    stride = matrix.strides[0]
    for n in range(len(rows)):
        fetch_row(address(matrix, rows[min(n + _AHEAD, len(rows) - 1)]), stride)
        if subtract:
            add_row(address(copy, n), splat(-1.0), address(matrix, rows[n]), stride)
        else:
            copy_row(address(copy, n), address(matrix, rows[n]), stride)


class Drift(NamedTuple):
    """The direction in which a round moved all rows at once, and how much of that to keep."""

    rows: Floats  # the unit direction, and a row of scratch
    kept: float

    def own(self) -> "Drift":
        """A copy for one thread."""
        rows = aligned_rows(*self.rows.shape)
        rows[0] = self.rows[0]
        return Drift(rows, self.kept)


def find_drift(changes: Sequence[Change], kept: float) -> Drift:
    rows = aligned_rows(2, changes[0].steps.shape[1])
    for change in changes:
        rows[0] += change.steps[:: 1 + len(change.steps) // 2048].sum(0)
    rows[0] /= max(float(np.sqrt(np.square(rows[0], dtype=np.float64).sum())), 1e-30)
    return Drift(rows, kept)


@inlined
def _scale(apart: float, together: float) -> float:
    return max(apart, 0.0) / together if together > max(apart, 1e-30) else 1.0


@inlined
def add_together(target: Address, steps: Longs, count: int, drift: Drift) -> None:
    """Add to the target row the merge of the first `count` steps, given by address."""
    direction, summed, stride = address(drift.rows, 0), address(drift.rows, 1), drift.rows.strides[0]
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
        together = splat(0.0)
        for at in range(0, stride, BYTES):
            together = fma(load(summed + at), load(summed + at), together)
        across = _scale(total(squares) - squares_along, total(together) - along**2)
        lengthwise = _scale(squares_along, along**2)
    a, b = splat(across), splat(along * (min(lengthwise, drift.kept) - across))
    for at in range(0, stride, BYTES):
        store(target + at, fma(a, load(summed + at), fma(b, load(direction + at), load(target + at))))


@kernel
def _merge(matrix: Floats, rows: Ids, steps: Longs, drift: Drift) -> None:
    """`rows` is sorted, and `steps` has the address of the step for each entry."""
    first, stride = 0, matrix.strides[0]
    while first < len(rows):
        count = 1
        while first + count < len(rows) and rows[first + count] == rows[first]:
            count += 1
        fetch_row(address(matrix, rows[min(first + 2 * _AHEAD, len(rows) - 1)]), stride)
        add_together(address(matrix, rows[first]), steps[first:], count, drift)
        first += count


def step_addresses(steps: Floats) -> Longs:
    return steps.ctypes.data + np.arange(len(steps)) * steps.strides[0]


def merge(matrix: Floats, changes: Sequence[Change], workspace: Workspace) -> None:
    """Add the changes to the matrix. Each thread takes a range of rows."""
    drift = find_drift(changes, 1 / len(changes))
    longest = max((change.rows for change in changes), key=len)
    cuts = [0, *(longest[len(longest) * n // workspace.threads] for n in range(1, workspace.threads)), len(matrix)]

    def merge_range(n: int) -> None:
        spans = [slice(*np.searchsorted(change.rows, np.array(cuts[n : n + 2], np.int32))) for change in changes]
        rows = np.concatenate([change.rows[span] for change, span in zip(changes, spans, strict=True)])
        steps = np.concatenate([step_addresses(c.steps[span]) for c, span in zip(changes, spans, strict=True)])
        order = np.argsort(rows, kind="stable")
        _merge(matrix, rows[order], steps[order], drift.own())

    workspace.map(merge_range, range(workspace.threads))


class Matrix:
    """Rows that replicas borrow, change and hand back."""

    def __init__(self, values: Floats) -> None:
        self.values = values
        self._room: dict[object, Floats] = {}

    def room(self, owner: object, count: int) -> Floats:
        """Memory that is kept from round to round, since fresh pages cost more than the copy."""
        if len(self._room.get(owner, ())) < count:
            self._room[owner] = aligned_rows(count + count // 4, self.values.shape[1])
        return self._room[owner][:count]

    def borrow(self, rows: Ids, replica: int) -> Floats:
        copy = self.room(replica, len(rows))
        _gather(self.values, rows, copy, False)
        return copy

    def change(self, rows: Ids, replica: int) -> Change:
        """What the replica did to the rows it borrowed."""
        copy = self.room(replica, len(rows))
        _gather(self.values, rows, copy, True)
        return Change(rows, copy)

    def merge(self, changes: Sequence[Change], workspace: Workspace) -> None:
        merge(self.values, changes, workspace)
