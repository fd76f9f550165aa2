"""How often each word occurs in each document."""

from typing import Any

import numpy as np

from nearword.arrays import BREAK, Ids, Longs
from nearword.counts.sparse import SparseRows
from nearword.counts.weighting import weighted
from nearword.kernels.jit import kernel


@kernel
def _count(tokens: Ids, document_ends: Longs, last: Longs, out: SparseRows) -> None:
    """`last` has each word's latest cell, and the document of that cell."""
    at = 0
    for document in range(len(document_ends)):
        for token in tokens[at : document_ends[document]]:
            if token != BREAK:
                cell = last[np.uint32(token)]
                cell[0] += cell[1] != document
                cell[1] = out.columns[cell[0]] = document
                cell[2] = cell[2] * (out.values[cell[0]] > 0) + 1  # a float32 would stop counting at 2**24
                out.values[cell[0]] = cell[2]
        at = document_ends[document]


def term_document(tokens: Ids, document_ends: Longs, document_counts: Longs, weighting: str) -> Any:
    """A SciPy CSR array of words by documents."""
    starts, last = np.append(0, np.cumsum(document_counts)), np.full((len(document_counts), 3), -1)
    last[:, 0] += starts[:-1]
    rows = SparseRows(starts, np.empty(starts[-1], np.int32), np.zeros(starts[-1], np.float32))
    _count(tokens, document_ends, last, rows)
    values = weighted(rows.values, document_counts / len(document_ends), weighting, document_counts)
    matrix = rows._replace(values=values).as_scipy(len(document_ends))
    matrix.eliminate_zeros()
    return matrix
