"""A second estimate of a new word's vector: the known words around it.

Without a model's output vectors, skip-gram must learn its own from the new text, and places new words roughly.
The mean of a word's contexts, less that of all words, errs in other ways (compare Khodak et al. 2018, "A La Carte
Embedding"). The direction halfway between the two is the better guess.
"""

import numpy as np

from nearword.arrays import Flags, Floats
from nearword.counts.cooccurrence import Window, count_rows
from nearword.counts.postings import index_positions
from nearword.search.space import lengths, units
from nearword.train.text import Text
from nearword.workspace import Workspace, slices


def turn_to_company(vectors: Floats, is_known: Flags, text: Text, window: Window, workspace: Workspace) -> None:
    """Turn the other rows halfway to their contexts. Their lengths stay."""
    new, postings = np.flatnonzero(~is_known), index_positions(text.tokens, text.counts, workspace)
    known, counts = vectors * is_known[:, None], text.counts * is_known
    usual = np.einsum("i,ij->j", counts / counts.sum(), known)

    def turn(part: slice) -> None:
        words = new[part]
        around = count_rows(text.tokens, postings, words, window).as_scipy(len(known))
        company = around @ known - np.outer(around @ is_known, usual)
        vectors[words] = units(units(vectors[words]) + units(company)) * lengths(vectors[words])[:, None]

    workspace.map(turn, slices(len(new), 1024))
