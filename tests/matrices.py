"""Plain NumPy, to hold the kernels to."""

import numpy as np
from scipy import sparse

from nearword.arrays import BREAK
from nearword.counts.sparse import SparseRows


def dense(rows, width):
    return sparse.csr_array((rows.values, rows.columns, rows.starts), (len(rows.starts) - 1, width)).toarray()


def sparse_rows(matrix):
    rows = sparse.csr_array(np.asarray(matrix, np.float32))
    return SparseRows(rows.indptr.astype(np.int64), rows.indices.astype(np.int32), rows.data)


def cooccurrences(text, weights):
    counts, lines = np.zeros((len(text.words),) * 2), np.cumsum(text.tokens == BREAK)
    for at, word in enumerate(text.tokens):
        for other, weight in zip(range(at + 1, len(lines)), weights, strict=False):
            if word != BREAK and lines[other] == lines[at]:
                counts[word, text.tokens[other]] += weight
    return counts + counts.T


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
