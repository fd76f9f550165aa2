"""Products of a list of matrix rows with four hidden vectors, a register tile at a time.

A tile is TILE rows by four vectors, so its cells fill one register. A row is loaded once for all four
vectors, which is what makes this several times faster than one dot product after another.
`rows` lists addresses, in whole tiles. `cells` is a matrix with a line for each listed row and four columns.
"""

import numpy as np

from nearword.arrays import Floats, Longs
from nearword.kernels.jit import inlined
from nearword.kernels.rows import CACHE_LINE, address, aligned_rows
from nearword.kernels.simd import (
    BYTES,
    LANES,
    Address,
    Four,
    Lanes,
    cycled,
    fma,
    load,
    load_one,
    opaque,
    prefetch,
    splat,
    store,
    subtotals,
    totals,
)

TILE = LANES // 4
type Quartet = tuple[Address, Address, Address, Address]
type Tiles = tuple[int, int, int]  # the first row of each, as the arguments of a range
type Strip = tuple[Four, Four]  # two registers' worth of columns, of four vectors


def new_cells(size: int) -> Floats:
    return aligned_rows(1, 4 * size)[0, : 4 * size].reshape(size, 4)


@inlined
def column_totals(tile: Lanes, scratch: Address) -> Lanes:
    """Each column's sum, on every line of a tile. The four sums are left at `scratch` too."""
    store(scratch, tile)
    sums = cycled(scratch)
    for line in range(1, TILE):
        sums = sums + cycled(scratch + 16 * line)
    store(scratch, sums)
    return sums


@inlined
def quartet(matrix: Floats, first: int) -> Quartet:
    """Four rows in a row."""
    at, stride = address(matrix, first), matrix.strides[0]
    return at, at + stride, at + 2 * stride, at + 3 * stride


@inlined
def _load_four(vectors: Quartet, at: int) -> Four:
    return load(vectors[0] + at), load(vectors[1] + at), load(vectors[2] + at), load(vectors[3] + at)


@inlined
def _tile(rows: Longs, k: int) -> Quartet:
    return rows[np.uint64(k)], rows[np.uint64(k + 1)], rows[np.uint64(k + TILE - 2)], rows[np.uint64(k + TILE - 1)]


@inlined
def _line(cells: Floats, k: int) -> Four:
    at = np.int64(cells.ctypes.data) + 16 * np.int64(k)
    return splat(load_one(at)), splat(load_one(at + 4)), splat(load_one(at + 8)), splat(load_one(at + 12))


@inlined
def _accumulate(x: Lanes, factors: Four, sums: Four) -> Four:
    return (
        fma(x, factors[0], sums[0]),
        fma(x, factors[1], sums[1]),
        fma(x, factors[2], sums[2]),
        fma(x, factors[3], sums[3]),
    )


@inlined
def _plus_mix(x: Lanes, factors: Four, vectors: Four) -> Lanes:
    for j in range(4):
        x = fma(factors[j], vectors[j], x)
    return x


@inlined
def dots(rows: Longs, k: int, vectors: Quartet, stride: int) -> Lanes:
    """rows[k + i] . vectors[j], in lane 4 i + j."""
    (p, q, r, s), zero = _tile(rows, k), splat(0.0)
    a = b = c = d = (zero, zero, zero, zero)
    at = 0
    while at < stride:
        h = _load_four(vectors, at)
        a, b = _accumulate(load(p + at), h, a), _accumulate(load(q + at), h, b)
        if TILE == 4:
            c, d = _accumulate(load(r + at), h, c), _accumulate(load(s + at), h, d)
        at = opaque(at + BYTES)
    return totals(subtotals(a), subtotals(b), subtotals(c), subtotals(d))


@inlined
def _sweep(rows: Longs, tiles: Tiles, cells: Floats, at: int, given: Strip, parts: tuple[bool, bool, bool]) -> Strip:
    """In a strip of columns: the sums of cells[k, j] rows[k], while rows[k] += cells[k, j] given[j].

    `parts` says whether to do the first, the second, and a second register: constants, whose tests compile away.
    """
    (k, stop, apart), (takes, gives, is_wide), zero = tiles, parts, splat(0.0)
    low = high = (zero, zero, zero, zero)
    while k < stop:
        tile = _tile(rows, k)
        for i in range(TILE):
            row, factors = tile[i] + at, _line(cells, k + i)
            x, y = load(row), load(row + BYTES * is_wide)
            if takes:
                low, high = _accumulate(x, factors, low), _accumulate(y, factors, high) if is_wide else high
            if gives:
                store(row, _plus_mix(x, factors, given[0]))
            if gives and is_wide:
                store(row + BYTES, _plus_mix(y, factors, given[1]))
        k += apart
    return low, high


@inlined
def _strip(
    rows: Longs, tiles: Tiles, cells: Floats, at: int, stride: int, given: Strip, parts: tuple[bool, bool]
) -> Strip:
    if at + BYTES < stride:
        return _sweep(rows, tiles, cells, at, given, (parts[0], parts[1], True))
    return _sweep(rows, tiles, cells, at, given, (parts[0], parts[1], False))


@inlined
def _load_strip(vectors: Quartet, at: int, stride: int) -> Strip:
    return _load_four(vectors, at), _load_four(vectors, min(at + BYTES, stride - BYTES))


@inlined
def exchange(rows: Longs, tiles: Tiles, cells: Floats, vectors: Quartet, stride: int, coming: Longs) -> None:
    """vectors[j] += cells[k, j] rows[k], and rows[k] += cells[k, j] vectors[j]. `coming` rows load meanwhile."""
    for at in range(0, stride, 2 * BYTES):
        for n in range(len(coming)):
            for line in range(0, 2 * BYTES, CACHE_LINE):
                prefetch(coming[n] + min(at + line, stride - 4))
        low, high = _strip(rows, tiles, cells, at, stride, _load_strip(vectors, at, stride), (True, True))
        for j in range(4):  # one by one, since two may be the same row
            store(vectors[j] + at, load(vectors[j] + at) + low[j])
            if at + BYTES < stride:
                store(vectors[j] + at + BYTES, load(vectors[j] + at + BYTES) + high[j])


@inlined
def gather(rows: Longs, size: int, cells: Floats, vectors: Quartet, copies: Quartet, stride: int) -> None:
    """vectors[j] = copies[j] = the sum of cells[k, j] rows[k]."""
    for at in range(0, stride, 2 * BYTES):
        low, high = _strip(rows, (0, size, TILE), cells, at, stride, _load_strip(vectors, at, stride), (True, False))
        for j in range(4):
            for row in (vectors[j] + at, copies[j] + at):
                store(row, low[j])
                if at + BYTES < stride:
                    store(row + BYTES, high[j])


@inlined
def _minus(a: Four, b: Four) -> Four:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]


@inlined
def scatter(rows: Longs, size: int, cells: Floats, vectors: Quartet, copies: Quartet, stride: int) -> None:
    """rows[k] += cells[k, j] (vectors[j] - copies[j])."""
    for at in range(0, stride, 2 * BYTES):
        new, old = _load_strip(vectors, at, stride), _load_strip(copies, at, stride)
        _strip(
            rows, (0, size, TILE), cells, at, stride, (_minus(new[0], old[0]), _minus(new[1], old[1])), (False, True)
        )
