"""3CosMul: the product of the cosines with the positive words over that with the negative ones.

Levy and Goldberg 2014, "Linguistic Regularities in Sparse and Explicit Word Representations", equation 4.
Cosines are moved to [0, 1], and a weight is an exponent. No index ranks by this, so it scans.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from nearword.arrays import Flags, Floats, Longs
from nearword.search.exact import scan
from nearword.search.neighbors import Found, Question, ranked, without
from nearword.search.space import Space, units
from nearword.workspace import slices

_EPSILON = 1e-6  # gensim's


def _combined(cosines: Floats, weights: Floats) -> Floats:
    logs = np.log(np.maximum((1 + cosines) / 2, 1e-30))
    return np.asarray(np.exp(weights.clip(min=0) @ logs) / (np.exp(-weights.clip(max=0) @ logs) + _EPSILON))


def _batch(space: Space, questions: Sequence[Question], k: int, among: int | Longs) -> Iterator[Found]:
    terms = units(np.array([vector for question in questions for vector in question.vectors]))
    owners = np.repeat(np.arange(len(questions)), [len(question.weights) for question in questions])
    weights = np.zeros((len(questions), len(terms)), np.float32)
    weights[owners, np.arange(len(terms))] = np.concatenate([question.weights for question in questions])
    wanted = k + max(len(question.excluded) for question in questions)
    cosines = space.merits(terms, "cosine")
    found = scan(lambda rows: _combined(cosines(rows), weights), len(questions), among, wanted, len(terms))
    for n, question in enumerate(questions):
        rows, own = without(found[n], question.excluded), owners == n
        yield ranked(rows, _combined(space.merits(terms[own], "cosine")(rows), weights[n, own]), k)


def nearest_by_product(space: Space, questions: Sequence[Question], k: int, allowed: Flags | None) -> list[Found]:
    among = len(space.norms) if allowed is None else np.flatnonzero(allowed)
    size = max(1, space.batch // max((len(question.weights) for question in questions), default=1))
    return [found for part in slices(len(questions), size) for found in _batch(space, questions[part], k, among)]
