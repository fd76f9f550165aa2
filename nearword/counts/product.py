"""The product of a sparse matrix and a dense one, which takes as long as its dense rows take to come from memory."""

from collections.abc import Sequence

import numpy as np

from nearword.arrays import Array, Floats
from nearword.counts.sparse import SparseRows, row_ranges
from nearword.kernels.jit import inlined, kernel
from nearword.kernels.rows import address, aligned_rows, fetch_row
from nearword.kernels.simd import BYTES, Address, Lanes, fma, load, load_rough, opaque, splat, store
from nearword.workspace import Workspace, slices

_AHEAD = 12  # dense rows on their way from memory


@inlined
def _part(is_rough: bool, at: Address) -> Lanes:
    return load_rough(at) if is_rough else load(at)


@inlined
def _add_rows(block: SparseRows, dense: Array, is_rough: bool, out: Floats) -> None:
    (starts, columns, values), stride, wider = block, dense.strides[0], 1 + is_rough
    for row in range(len(out)):
        target, n = address(out, row), starts[row]
        while n + 4 <= starts[row + 1]:  # four cells for each load and store of the target
            for ahead in columns[n + _AHEAD : n + _AHEAD + 4]:
                fetch_row(address(dense, ahead), stride)
            to, by, at = columns[n:], values[n:], 0
            p, q, r, s = address(dense, to[0]), address(dense, to[1]), address(dense, to[2]), address(dense, to[3])
            a, b, c, d = splat(by[0]), splat(by[1]), splat(by[2]), splat(by[3])
            while at < stride:
                x = fma(b, _part(is_rough, q + at), fma(a, _part(is_rough, p + at), load(target + wider * at)))
                store(target + wider * at, fma(d, _part(is_rough, s + at), fma(c, _part(is_rough, r + at), x)))
                at = opaque(at + BYTES // wider)
            n += 4
        for rest in range(n, starts[row + 1]):
            for at in range(0, stride, BYTES // wider):
                part = _part(is_rough, address(dense, columns[rest]) + at)
                store(target + wider * at, fma(splat(values[rest]), part, load(target + wider * at)))


@kernel
def _multiply(block: SparseRows, dense: Array, out: Floats) -> None:
    if dense.itemsize == 2:  # tested here, so that each loop is compiled for one kind
        _add_rows(block, dense, True, out)
    else:
        _add_rows(block, dense, False, out)


def rough(dense: Floats, workspace: Workspace) -> Array:
    """The matrix in bfloat16, for a product that reads half the bytes and is right to two or three digits."""
    halves: Array = aligned_rows(1, dense.size // 2)[0].view(np.uint16)[: dense.size].reshape(dense.shape)

    def round_off(part: slice) -> None:
        np.right_shift(dense[part].view(np.uint32) + 0x8000, 16, out=halves[part], casting="unsafe")

    workspace.map(round_off, slices(len(dense), 1024))
    return halves


def multiply(blocks: Sequence[SparseRows], dense: Array, workspace: Workspace) -> Floats:
    """`dense` comes from `aligned_rows` or `rough`."""
    ranges = row_ranges(blocks)
    out = aligned_rows(ranges[-1].stop, dense.shape[1])
    workspace.map(lambda n: _multiply(blocks[n], dense, out[ranges[n]]), range(len(blocks)))
    return out
