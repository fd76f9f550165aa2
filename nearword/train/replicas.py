"""Private copies of the rows that a chunk touches.

Threads that share a matrix without locks (Hogwild) fight over cache lines, and their result depends
on timing. Replicas share nothing while they train, and `merging.py` takes them in a fixed order.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nearword.arrays import Floats, Ids
from nearword.kernels.jit import kernel
from nearword.kernels.rows import add_row, address, aligned_rows, copy_row, fetch_row
from nearword.kernels.simd import splat
from nearword.train.merging import Change, Damping, merge
from nearword.workspace import Workspace

_AHEAD = 8  # rows on their way from memory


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


class Matrix:
    """Rows that replicas borrow, change and hand back."""

    def __init__(self, values: Floats) -> None:
        self.values = values
        self._room: dict[object, Floats] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_room": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy on another machine has rows of its own."""
        vars(self).update(state, values=aligned_rows(*state["values"].shape))
        self.values[:] = state["values"]

    def room(self, owner: object, count: int) -> Floats:
        """Memory that is kept from round to round, since fresh pages cost more than the copy."""
        if owner not in self._room or len(self._room[owner]) < count:
            self._room[owner] = aligned_rows(min(8 * count, len(self.values)), self.values.shape[1])  # free until used
        return self._room[owner][:count]

    def free_room(self) -> None:
        self._room.clear()

    def lend(self, wanted: Sequence[Ids], workspace: Workspace) -> Floats:
        """A matrix that has at least the wanted rows."""
        return self.values

    def borrow(self, lent: Floats, rows: Ids, replica: int) -> Floats:
        copy = self.room(replica, len(rows))
        _gather(lent, rows, copy, False)
        return copy

    def change(self, lent: Floats, rows: Ids, replica: int) -> Change:
        """What the replica did to the rows it borrowed."""
        copy = self.room(replica, len(rows))
        _gather(lent, rows, copy, True)
        return Change(rows, copy)

    def combine(self, changes: Sequence[Change], damping: Damping, workspace: Workspace) -> Change:
        """The changes as one. Absorbing that gives the same bytes as absorbing them."""
        slots = np.concatenate([change.rows for change in changes])
        rows = localise(slots, len(damping.shares))
        steps = self.room("combined", len(rows))
        steps.fill(0)
        local = np.split(slots, np.cumsum([len(change.rows) for change in changes[:-1]]))
        renumbered = [Change(own, change.steps) for own, change in zip(local, changes, strict=True)]
        merge(steps, renumbered, damping._replace(shares=damping.shares[rows]), workspace)
        return Change(rows, steps)

    def absorb(self, changes: Sequence[Change], damping: Damping, workspace: Workspace) -> None:
        merge(self.values, changes, damping, workspace)
