"""Sparse matrices as blocks of rows, which threads make and use without ever joining them."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from nearword.arrays import Array, Floats, Ids, Longs
from nearword.kernels.jit import kernel
from nearword.workspace import Workspace, even_shares


class SparseRows(NamedTuple):
    """Compressed sparse rows: row i is `columns` and `values` at `starts[i]:starts[i + 1]`."""

    starts: Longs
    columns: Ids
    values: Floats

    def trimmed(self) -> Self:
        """Give back the room that a kernel did not fill."""
        for array in (self.columns, self.values):
            array.resize(self.starts[-1], refcheck=False)
        return self

    def kept(self, workspace: Workspace) -> SparseRows:
        """These rows, in a file if the memory is used up."""
        return SparseRows(self.starts, *workspace.budget.keep(self.columns, self.values))

    def as_scipy(self, width: int) -> Any:
        starts = self.starts.astype(np.int32) if self.starts[-1] < 2**31 else self.starts  # or SciPy widens `columns`
        return csr_array((self.values, self.columns, starts), (len(starts) - 1, width))

    def sums(self) -> Array:
        sums = np.zeros(len(self.starts) - 1)
        _sum_rows(self, sums)
        return sums


@kernel
def _sum_rows(rows: SparseRows, sums: Array) -> None:
    for row in range(len(sums)):
        for value in rows.values[rows.starts[row] : rows.starts[row + 1]]:
            sums[row] += value


def row_ranges(blocks: Sequence[SparseRows]) -> list[slice]:
    ends = np.cumsum([len(block.starts) - 1 for block in blocks]).tolist()
    return [slice(end - len(block.starts) + 1, end) for block, end in zip(blocks, ends, strict=True)]


def as_scipy(blocks: Sequence[SparseRows], width: int) -> Any:
    starts = np.append(0, np.cumsum(np.concatenate([np.diff(block.starts) for block in blocks])))
    columns, values = (
        np.concatenate([each.columns for each in blocks]),
        np.concatenate([each.values for each in blocks]),
    )
    return SparseRows(starts, columns, values).as_scipy(width)


def as_blocks(matrix: Any) -> list[SparseRows]:
    """Blocks that share the cells of a SciPy CSR array."""
    starts, columns = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False)
    return [SparseRows(starts[part.start : part.stop + 1], columns, matrix.data) for part in even_shares(starts, 64)]
