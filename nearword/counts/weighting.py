"""The textbook's weights for a word in a document: tf = log10(count + 1), and idf = log10(N / df)."""

import numpy as np

from nearword.arrays import Array, Floats


def weighted(counts: Array, document_shares: Array, weighting: str, cells: Array | int = 1) -> Floats:
    """`weighting` is `raw`, `log` (tf) or `tfidf`. Each word has its df / N, and so many `cells` of the counts."""
    values = np.asarray(counts, np.float32)
    if weighting != "raw":
        values = values + np.float32(1)
        np.log10(values, out=values)
    if weighting == "tfidf":
        values *= np.repeat(-np.log10(document_shares).astype(np.float32), cells)
    return values
