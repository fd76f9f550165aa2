"""The positions around four neighbouring centres."""

import numpy as np

from nearword.arrays import Ids, Longs
from nearword.kernels.jit import inlined
from nearword.kernels.rows import address
from nearword.kernels.simd import Lanes, cycled, same, stretched
from nearword.train.sampling import Chunk


def distances(window: int) -> Longs:
    """From each centre, a line for each position: from `window` before the first centre to a tile past the windows."""
    return np.abs(np.arange(-window, window + 8)[:, None] - np.arange(4))


@inlined
def reach(chunk: Chunk, at: int, left: int, right: int) -> tuple[int, int]:
    """The positions in [left, right) that share a line with a centre. Short lines then cost few rows."""
    lines, first, last = chunk.lines, chunk.lines[at], chunk.lines[min(at + 3, chunk.last - 1)]
    if lines[np.uint64(left)] != first:
        left = at
        while lines[np.uint64(left - 1)] == first:
            left -= 1
    if lines[np.uint64(right - 1)] != last:
        right = min(at + 4, chunk.last)
        while lines[np.uint64(right)] == last:
            right += 1
    return left, right


@inlined
def centre_lines(chunk: Chunk, at: int, scratch: Ids) -> Lanes:
    """The line of each centre, as a tile's columns. One past the chunk's end has -1, which pairs with nothing."""
    if at + 4 <= chunk.last:
        return cycled(address(chunk.lines, at))
    for j in range(4):
        scratch[j] = chunk.lines[at + j] if at + j < chunk.last else -1
    return cycled(address(scratch, 0))


@inlined
def same_line(chunk: Chunk, position: int, centres: Lanes) -> Lanes:
    """The tile from `position` on: 1 where a position is on a centre's line."""
    return same(stretched(address(chunk.lines, position)), centres)
