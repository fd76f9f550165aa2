"""Positive pointwise mutual information: max(0, log2(p(w, c) / (p(w) p(c)))).

With context smoothing (p(c) from counts to a power) and a shift (minus log2 k), both from
Levy, Goldberg and Dagan 2015, "Improving Distributional Similarity with Lessons Learned from Word Embeddings".
"""

import numpy as np

from nearword.arrays import Array, Floats
from nearword.counts.sparse import SparseRows
from nearword.kernels.jit import kernel


def ppmi_factors(word_totals: Array, context_totals: Array, smoothing: float, shift: float) -> tuple[Floats, Floats]:
    """Factors for each word and each context, whose product with a count is the ratio inside the logarithm."""
    contexts = np.maximum(context_totals, 1e-30) ** smoothing
    words = 1 / (np.maximum(word_totals, 1e-30) * shift)
    return words.astype(np.float32), (contexts.sum() / contexts).astype(np.float32)


@kernel
def _ratios_above_one(counts: SparseRows, row_factors: Floats, column_factors: Floats, out: SparseRows) -> None:
    used = 0
    for row in range(len(counts.starts) - 1):
        for n in range(counts.starts[row], counts.starts[row + 1]):
            column = counts.columns[n]
            ratio = counts.values[n] * row_factors[row] * column_factors[np.uint32(column)]
            out.columns[used], out.values[used] = column, ratio
            used += ratio > 1.000001  # independence, give or take rounding, is zero
        out.starts[row + 1] = used


def ppmi(counts: SparseRows, row_factors: Floats, column_factors: Floats) -> SparseRows:
    out = SparseRows(np.zeros_like(counts.starts), np.empty_like(counts.columns), np.empty_like(counts.values))
    _ratios_above_one(counts, row_factors, column_factors, out)
    np.log2(out.trimmed().values, out=out.values)
    return out
