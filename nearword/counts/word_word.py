"""A text's word-word matrix: counted, and weighted by PPMI."""

from dataclasses import dataclass

import numpy as np

from nearword.arrays import Ids, Longs
from nearword.counts.cooccurrence import Window, count_blocks
from nearword.counts.postings import index_positions
from nearword.counts.ppmi import ppmi, ppmi_factors
from nearword.counts.sparse import SparseRows, row_ranges
from nearword.errors import InputError
from nearword.workspace import Workspace


@dataclass(frozen=True)
class PpmiSettings:
    window: int
    window_side: str
    distance_weighting: str
    context_smoothing: float
    shift: float


class Ppmi:
    def __init__(self, tokens: Ids, counts: Longs, settings: PpmiSettings, workspace: Workspace) -> None:
        window = Window.of(settings.window, settings.distance_weighting, settings.window_side)
        postings, self._workspace = index_positions(tokens, counts, workspace), workspace
        self._rows = self._columns = count_blocks(tokens, postings, window, workspace)
        totals = [np.concatenate(workspace.map(SparseRows.sums, self._rows))] * 2
        if settings.window_side != "both":  # the transpose is what the other side sees
            self._columns = count_blocks(tokens, postings, Window(window.right, window.left), workspace)
            totals[1] = np.concatenate(workspace.map(SparseRows.sums, self._columns))
        del postings
        self._factors = ppmi_factors(totals[0], totals[1], settings.context_smoothing, settings.shift)

    def blocks(self, transposed: bool = False) -> list[SparseRows]:
        counts, (own, other) = (self._columns, self._factors[::-1]) if transposed else (self._rows, self._factors)
        ranges = row_ranges(counts)
        blocks = self._workspace.map(
            lambda n: ppmi(counts[n], own[ranges[n]], other).kept(self._workspace), range(len(counts))
        )
        if not any(len(block.values) for block in blocks):
            raise InputError("No two words occur together more often than chance. Lower shift or add more text.")
        return blocks
