"""The textbook's weights for a word in a document: tf = log10(count + 1), and idf = log10(N / df)."""

import numpy as np

from nearword.arrays import Array, Floats


def weighted(counts: Array, document_shares: Array, weighting: str) -> Floats:
    """`document_shares` is df / N, and `weighting` is `raw`, `log` (tf) or `tfidf`."""
    values = counts if weighting == "raw" else np.log10(counts + 1)
    return np.asarray(values * -np.log10(document_shares) if weighting == "tfidf" else values, np.float32)
