"""GloVe's co-occurrence cells, laid out as a grid of blocks.

Word w belongs to part w % parts, and a block holds the cells between two parts. A block's rows fit the
processor's cache, and the blocks of one diagonal share no row. The matrix is symmetric, so only the
cells on and right of its diagonal are kept.
"""

from typing import NamedTuple

import numpy as np

from nearword.arrays import Array, Ids, Longs
from nearword.counts.cooccurrence import Window, count_rows
from nearword.counts.postings import Postings, index_positions
from nearword.counts.sparse import SparseRows
from nearword.kernels.jit import kernel
from nearword.kernels.random import below, derive_seed, random_bits
from nearword.train.defaults import clamp
from nearword.train.text import Text
from nearword.workspace import Workspace

_PART_WORDS = 1024
# `word` and `context` count within their parts.
CELL = np.dtype([("word", np.uint16), ("context", np.uint16), ("log", np.float32), ("weight", np.float32)])


class Grid(NamedTuple):
    """Block (a, b) is `cells[starts[a * parts + b]:starts[a * parts + b + 1]]`, shuffled."""

    cells: Array
    starts: Longs
    parts: int


@kernel
def _deal(rows: SparseRows, part: int, x_max: float, seed: int, starts: Longs, free: Longs, cells: Array) -> None:
    """Deal one part's rows into its blocks, each in a random order (an inside-out Fisher-Yates shuffle)."""
    parts = np.uint32(len(free))
    for row in range(len(rows.starts) - 1):
        for n in range(rows.starts[row], rows.starts[row + 1]):
            context, block = divmod(np.uint32(rows.columns[n]), parts)
            place = starts[block] + below(random_bits(seed, n), free[block] - starts[block] + 1)
            cells[free[block]] = cells[place]
            free[block] += 1
            cell, half = cells[place], np.sqrt(min(rows.values[n] / np.float32(x_max), np.float32(1)))
            cell.word, cell.context, cell.log = row, context, np.log(rows.values[n])
            cell.weight = half * np.sqrt(half)  # f(x) = min(x / x_max, 1) ^ 3/4
            if block == part and context == row:  # each cell is trained as itself and as its mirror image
                cell.weight *= 0.5


def _smoothed(rows: SparseRows, words: Longs, size: int, smoothing: float) -> SparseRows:
    """Add `smoothing` to every cell on and right of the diagonal, seen or not."""
    dense = np.full((len(words), size), smoothing, np.float32)
    dense[np.repeat(np.arange(len(words)), np.diff(rows.starts)), rows.columns] += rows.values
    upper = np.arange(size) >= words[:, None]
    return SparseRows(np.append(0, np.cumsum(size - words)), np.nonzero(upper)[1].astype(np.int32), dense[upper])


class _Counting(NamedTuple):
    tokens: Ids
    postings: Postings
    window: Window
    smoothing: float
    parts: int


def _count_part(counting: _Counting, part: int) -> tuple[SparseRows, Longs]:
    """A part's rows, and the size of each of its blocks."""
    size = len(counting.postings.starts) - 1
    words = np.arange(part, size, counting.parts)
    rows = count_rows(counting.tokens, counting.postings, words, counting.window, upper=True)
    if counting.smoothing:
        rows = _smoothed(rows, words, size, counting.smoothing)
    return rows, np.bincount(rows.columns % counting.parts, minlength=counting.parts)


def count_parts(size: int) -> int:
    return max(clamp(size // _PART_WORDS, 1, 256), -(-size // 2**16))


def build_grid(text: Text, window: Window, x_max: float, smoothing: float, seed: int, workspace: Workspace) -> Grid:
    parts = count_parts(len(text.words))
    counting = _Counting(text.tokens, index_positions(text.tokens, text.counts, workspace), window, smoothing, parts)
    counted = dict(
        enumerate(workspace.shard(_count_part, counting, range(parts), lambda got: (got[0].kept(workspace), got[1])))
    )
    del counting
    starts = np.append(0, np.cumsum([sizes for _, sizes in counted.values()]))
    cells = workspace.array(int(starts[-1]), CELL)

    def deal(part: int) -> None:
        own = starts[part * parts : (part + 1) * parts]
        _deal(counted.pop(part)[0], part, x_max, derive_seed(seed, part, 1), own, own.copy(), cells)

    workspace.map(deal, range(parts))
    return Grid(cells, starts, parts)
