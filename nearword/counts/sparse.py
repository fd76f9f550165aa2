"""Sparse matrices as blocks of rows, which threads make and use without ever joining them."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from nearword.arrays import Array, Floats, Ids, Longs
from nearword.kernels.jit import kernel
from nearword.kernels.rows import add_row, address, aligned_rows, fetch_row
from nearword.kernels.simd import BYTES, fma, load, splat, store
from nearword.workspace import Workspace, even_shares

_AHEAD = 12  # dense rows on their way from memory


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


@kernel
def _multiply(block: SparseRows, dense: Floats, out: Floats) -> None:
    (starts, columns, values), stride = block, dense.strides[0]
    for row in range(len(out)):
        target, n = address(out, row), starts[row]
        while n + 4 <= starts[row + 1]:  # four cells for each load and store of the target
            for ahead in columns[n + _AHEAD : n + _AHEAD + 4]:
                fetch_row(address(dense, ahead), stride)
            at_n, by = columns[n:], values[n:]
            p, q, r, s = (
                address(dense, at_n[0]),
                address(dense, at_n[1]),
                address(dense, at_n[2]),
                address(dense, at_n[3]),
            )
            a, b, c, d = splat(by[0]), splat(by[1]), splat(by[2]), splat(by[3])
            for at in range(0, stride, BYTES):
                x = fma(b, load(q + at), fma(a, load(p + at), load(target + at)))
                store(target + at, fma(d, load(s + at), fma(c, load(r + at), x)))
            n += 4
        for rest in range(n, starts[row + 1]):
            add_row(target, splat(values[rest]), address(dense, columns[rest]), stride)


def multiply(blocks: Sequence[SparseRows], dense: Floats, workspace: Workspace) -> Floats:
    """The product of the sparse matrix and `dense`, which comes from `aligned_rows`."""
    ranges = row_ranges(blocks)
    out = aligned_rows(ranges[-1].stop, dense.shape[1])
    workspace.map(lambda n: _multiply(blocks[n], dense, out[ranges[n]]), range(len(blocks)))
    return out


def as_scipy(blocks: Sequence[SparseRows], width: int) -> Any:
    starts = np.append(0, np.cumsum(np.concatenate([np.diff(block.starts) for block in blocks])))
    columns, values = (np.concatenate([block[part] for block in blocks]) for part in (1, 2))
    starts = starts.astype(np.int32) if starts[-1] < 2**31 else starts
    return csr_array((values, columns, starts), (len(starts) - 1, width))


def as_blocks(matrix: Any) -> list[SparseRows]:
    """Blocks that share the cells of a SciPy CSR array."""
    starts, columns = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False)
    return [SparseRows(starts[part.start : part.stop + 1], columns, matrix.data) for part in even_shares(starts, 64)]
