"""Where each word occurs: a counting sort of a token stream's positions."""

from typing import NamedTuple

import numpy as np

from nearword.arrays import BREAK, Array, Ids, Longs
from nearword.kernels.jit import kernel
from nearword.workspace import Workspace


class Postings(NamedTuple):
    """Word w is at `positions[starts[w]:starts[w + 1]]`, ascending."""

    starts: Longs
    positions: Array


@kernel
def _place(tokens: Ids, free: Longs, positions: Array) -> None:
    for at in range(len(tokens)):
        if tokens[at] != BREAK:
            word = np.uint32(tokens[at])
            positions[np.uint64(free[word])] = at
            free[word] += 1


def position_type(length: int) -> type[np.integer]:
    return np.uint32 if length <= 2**32 else np.int64


def index_positions(tokens: Ids, counts: Longs, workspace: Workspace) -> Postings:
    starts = np.append(0, np.cumsum(counts))
    positions = workspace.array(int(starts[-1]), position_type(len(tokens)))
    _place(tokens, starts.copy(), positions)
    return Postings(starts, positions)
