"""Answering many analogies at once, by 3CosAdd and 3CosMul (Levy and Goldberg 2014, equations 3 and 4).

Both are functions of three cosines, and a dataset has far fewer words than questions. So each word's cosines
are computed once, a block of the vocabulary at a time, and every question reads its three rows of the block.
"""

from collections.abc import Iterator

import numpy as np

from nearword.arrays import Floats, Longs
from nearword.kernels.jit import inlined, kernel
from nearword.search.space import Space, units
from nearword.workspace import Workspace, shares, slices

_BLOCK = 512
_EPSILON = np.float32(2e-6)  # gensim's, for cosines that are moved to [0, 2]


@inlined
def _sum(a: np.float32, b: np.float32, c: np.float32) -> np.float32:
    return b - a + c


@inlined
def _product(a: np.float32, b: np.float32, c: np.float32) -> np.float32:
    return b * c / (a + _EPSILON)


@kernel
def _improve(cosines: Floats, words: Longs, slots: Longs, own: Longs, merits: Floats, answers: Longs) -> None:
    """`cosines` are plus 1, with a row for each slot and a column for each of `words`."""
    for n in range(len(slots)):
        a, b, c = cosines[slots[n, 0]], cosines[slots[n, 1]], cosines[slots[n, 2]]
        by_sum, by_product, better = merits[n, 0], merits[n, 1], np.int32(0)
        for at in range(len(words)):  # in vector registers; few blocks hold a better word
            better |= (_sum(a[at], b[at], c[at]) > by_sum) | (_product(a[at], b[at], c[at]) > by_product)
        if not better:
            continue
        for at in range(len(words)):
            if words[at] != own[n, 0] and words[at] != own[n, 1] and words[at] != own[n, 2]:
                both = _sum(a[at], b[at], c[at]), _product(a[at], b[at], c[at])
                for method in range(2):
                    if both[method] > merits[n, method]:
                        merits[n, method], answers[n, method] = both[method], words[at]


def _batches(questions: Longs, most_words: int) -> Iterator[slice]:
    start, seen = 0, set[int]()
    for n, question in enumerate(questions.tolist()):
        if len(seen) >= most_words:
            yield slice(start, n)
            start, seen = n, set()
        seen.update(question)
    yield slice(start, len(questions))


def _answer(space: Space, questions: Longs, candidates: Longs) -> Longs:
    rows, slots = np.unique(questions, return_inverse=True)
    cosines = space.merits(units(space.vectors[rows]), "cosine")
    merits, answers = np.full((len(questions), 2), -9, np.float32), np.full((len(questions), 2), -1)
    for part in slices(len(candidates), _BLOCK):
        block = np.ascontiguousarray(cosines(part), np.float32)
        block += 1
        _improve(np.maximum(block, 0, out=block), candidates[part], slots.reshape(-1, 3), questions, merits, answers)
    return answers


def answer_analogies(space: Space, questions: Longs, candidates: Longs, workspace: Workspace) -> Longs:
    """For each (a, b, c), the best other row by either method, or -1. Row i answers as `candidates[i]`."""
    questions = np.ascontiguousarray(questions)
    batches = [
        questions[share][part]
        for share in shares(len(questions), 4)
        for part in _batches(questions[share], 2 * space.batch)
    ]
    answers = workspace.map(lambda batch: _answer(space, batch, candidates), batches)
    return np.concatenate([np.empty((0, 2), np.int64), *answers])
