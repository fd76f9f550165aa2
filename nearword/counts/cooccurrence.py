"""Word-word counts without a hash table.

One word's windows are summed in a dense row that stays in cache. Rows are independent of one another,
so they can be counted in any order, on any thread or machine, to the same bytes.
"""

from typing import NamedTuple

import numpy as np

from nearword.arrays import BREAK, Array, Floats, Ids, Longs
from nearword.counts.postings import Postings
from nearword.counts.sparse import SparseRows
from nearword.kernels.jit import inlined, kernel
from nearword.kernels.rows import address
from nearword.kernels.simd import prefetch
from nearword.workspace import Workspace, even_shares

_AHEAD = 16  # occurrences whose surroundings are on their way from memory


class Window(NamedTuple):
    """What a context word counts at distance 1, 2, ... on each side. Weights are positive."""

    left: Array
    right: Array

    @classmethod
    def of(cls, size: int, weighting: str = "none", side: str = "both") -> Window:
        distances = np.arange(1.0, size + 1)
        weights = {"none": np.ones(size), "linear": (size + 1 - distances) / size, "harmonic": 1 / distances}[weighting]
        return cls(weights[: size * (side != "right")], weights[: size * (side != "left")])


@inlined
def _add_side(tokens: Ids, at: np.int64, step: int, weights: Array, row: Array, seen: Ids, used: int) -> int:
    for weight in weights:
        at += step
        if tokens[at] == BREAK:  # the stream ends with one, which index -1 also finds
            break
        other = np.uint32(tokens[at])
        seen[np.uint64(used)] = other
        used += row[other] == 0
        row[other] += weight
    return used


@kernel
def _count(
    tokens: Ids, postings: Postings, words: Longs, window: Window, upper: bool, out: SparseRows, row: Array
) -> None:
    starts, positions = postings
    used = 0
    for n in range(len(words)):
        word, seen = words[n], used
        for k in range(starts[word], starts[word + 1]):
            ahead = address(tokens, positions[min(k + _AHEAD, len(positions) - 1)])
            prefetch(ahead - 32)
            prefetch(ahead + 32)
            seen = _add_side(tokens, np.int64(positions[k]), -1, window.left, row, out.columns, seen)
            seen = _add_side(tokens, np.int64(positions[k]), 1, window.right, row, out.columns, seen)
        for k in range(used, seen):
            other = out.columns[k]
            out.columns[used], out.values[used], row[other] = other, row[other], 0
            used += other >= word or not upper
        out.starts[n + 1] = used


def _count_range(shared: tuple[Ids, Postings, Window], part: slice) -> SparseRows:
    tokens, postings, window = shared
    return count_rows(tokens, postings, np.arange(part.start, part.stop), window)


def count_blocks(tokens: Ids, postings: Postings, window: Window, workspace: Workspace) -> list[SparseRows]:
    """The whole matrix, as blocks of rows."""
    parts = even_shares(postings.starts, 64)
    return workspace.shard(_count_range, (tokens, postings, window), parts, lambda rows: rows.kept(workspace))


def count_rows(tokens: Ids, postings: Postings, words: Longs, window: Window, upper: bool = False) -> SparseRows:
    """The rows of `words`, with columns in no order. `upper` drops the cells left of the diagonal."""
    size = len(postings.starts) - 1
    occurrences = postings.starts[words + 1] - postings.starts[words]
    room = int(np.minimum(occurrences * (len(window.left) + len(window.right)), size).sum()) + 1
    values: Floats = np.empty(room, np.float32)
    out = SparseRows(np.zeros(len(words) + 1, np.int64), np.empty(room, np.int32), values)
    _count(tokens, postings, words, window, upper, out, np.zeros(size))
    return out.trimmed()
