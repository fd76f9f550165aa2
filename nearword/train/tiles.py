"""Products of a list of matrix rows with four hidden vectors, a register tile at a time.

A tile is TILE rows by four vectors, so its cells fill one register. A row is loaded once for all four
vectors, which is what makes this several times faster than one dot product after another.
`cells` is a matrix with a line for each listed row and four columns.
"""

import numpy as np

from nearword.arrays import Floats, Longs
from nearword.kernels.jit import inlined
from nearword.kernels.simd import BYTES, LANES, Address, Lanes, fma, fold, load, splat, store

TILE = LANES // 4
Four = tuple[Lanes, Lanes, Lanes, Lanes]


@inlined
def _load_four(at: Address, stride: int) -> Four:
    return load(at), load(at + stride), load(at + 2 * stride), load(at + 3 * stride)


@inlined
def _store_four(at: Address, stride: int, values: Four) -> None:
    for j in range(4):
        store(at + j * stride, values[j])


@inlined
def _line(cells: Floats, k: int) -> Four:
    n = np.uint64(k)
    return splat(cells[n, 0]), splat(cells[n, 1]), splat(cells[n, 2]), splat(cells[n, 3])


@inlined
def _accumulate(row: Address, factors: Four, sums: Four) -> Four:
    x = load(row)
    return (
        fma(x, factors[0], sums[0]),
        fma(x, factors[1], sums[1]),
        fma(x, factors[2], sums[2]),
        fma(x, factors[3], sums[3]),
    )


@inlined
def _add_mix(row: Address, factors: Four, vectors: Four) -> None:
    x = fma(factors[1], vectors[1], fma(factors[0], vectors[0], load(row)))
    store(row, fma(factors[3], vectors[3], fma(factors[2], vectors[2], x)))


@inlined
def _addresses(rows: Longs, k: int) -> tuple[Address, Address, Address, Address]:
    n = np.uint64(k)
    tile = rows[n:]
    return tile[0], tile[1], tile[TILE - 2], tile[TILE - 1]


@inlined
def _totals(a: Four, b: Four) -> Lanes:
    return fold(fold(fold(a[0], a[1]), fold(a[2], a[3])), fold(fold(b[0], b[1]), fold(b[2], b[3])))


@inlined
def dots(rows: Longs, k: int, vectors: Address, stride: int) -> Lanes:
    """rows[k + i] . vectors[j], in lane 4 i + j."""
    p, q, r, s = _addresses(rows, k)
    zero = splat(0.0)
    a = b = c = d = (zero, zero, zero, zero)
    for at in range(0, stride, BYTES):
        h = _load_four(vectors + at, stride)
        a, b = _accumulate(p + at, h, a), _accumulate(q + at, h, b)
        if TILE == 4:
            c, d = _accumulate(r + at, h, c), _accumulate(s + at, h, d)
    return fold(_totals(a, b), _totals(c, d)) if TILE == 4 else _totals(a, b)


@inlined
def exchange(rows: Longs, k: int, cells: Floats, sums: Address, vectors: Address, stride: int) -> None:
    """For the tile at k: sums[j] += cells[i, j] rows[i], then rows[i] += cells[i, j] vectors[j].

    Either half is skipped if its address is 0. Callers pass that as a constant, so the test compiles away.
    """
    tile = _addresses(rows, k)
    factors = _line(cells, k), _line(cells, k + 1), _line(cells, k + TILE - 2), _line(cells, k + TILE - 1)
    total = h = factors[0]
    for at in range(0, stride, BYTES):
        if sums:
            total = _load_four(sums + at, stride)
        if vectors:
            h = _load_four(vectors + at, stride)
        for i in range(TILE):
            if sums:
                total = _accumulate(tile[i] + at, factors[i], total)
            if vectors:
                _add_mix(tile[i] + at, factors[i], h)
        if sums:
            _store_four(sums + at, stride, total)
