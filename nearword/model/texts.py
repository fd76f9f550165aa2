"""A text's vector: a weighted mean of its words' vectors. It never depends on the other texts of a batch.

SIF is from Arora, Liang and Ma 2017, "A Simple but Tough-to-Beat Baseline for Sentence Embeddings". They remove
the first principal component of a set of sentences. Here it is the direction of the expected text vector,
which is what that component estimates.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from nearword.arrays import Array, Floats, Longs
from nearword.errors import InputError
from nearword.model.stack import COMPOSED, KNOWN, MISSING, Stack
from nearword.model.stored import Model
from nearword.search.space import units

Method = Literal["mean", "tfidf", "sif"]
_SIF = 1e-3
_common: WeakKeyDictionary[Model, tuple[float, Floats]] = WeakKeyDictionary()


class TextVector(NamedTuple):
    vector: Floats | None  # None if the text has no word with a vector
    tokens: int
    unknown: list[str]
    composed: list[str]


def _common_direction(model: Model) -> tuple[float, Floats]:
    """The number of tokens behind the model, and the direction that SIF removes."""
    if model not in _common:
        total = float(model.frequencies.sum())
        shares = (model.frequencies / total).astype(np.float32)
        _common[model] = total, units(model.space.mix(shares / (_SIF + shares)))
    return _common[model]


def _weights(model: Model, rows: Longs, method: Method) -> Array:
    """A row of -1 is a composed word, which training never saw."""
    if method == "sif":
        return _SIF / (_SIF + np.where(rows < 0, 0, model.frequencies[rows]) / _common_direction(model)[0])
    if method == "tfidf":
        if "document_counts" not in model.arrays:
            raise InputError("The model came without document frequencies, which tfidf needs. Use sif or mean.")
        documents = np.where(rows < 0, 0, model.arrays["document_counts"][rows])
        return np.asarray(np.log((1 + model.info["documents"]) / (1 + documents)) + 1)  # as scikit-learn smooths it
    return np.ones(len(rows))


def embed(model: Model, texts: Sequence[str], method: Method) -> list[TextVector]:
    spellings, ids, starts = model.split(texts)
    stack = Stack(model, spellings)
    rows, is_usable = np.where(stack.sources == KNOWN, stack.rows, -1), stack.sources != MISSING
    weights = (_weights(model, rows, method) * is_usable).astype(np.float32)
    known = (weights * (rows >= 0))[ids], stack.rows[ids].astype(np.int32), starts.astype(np.int32)
    sums = model.space.mix(sparse.csr_array(known, (len(texts), len(model.words))))
    if len(built := np.flatnonzero(stack.sources == COMPOSED)):
        bags = sparse.csr_array((weights[ids], ids, starts), (len(texts), len(spellings)))
        sums += bags[:, built] @ np.array([model.term(spellings[n]).vector for n in built])
    totals = np.diff(np.append(0, np.cumsum((is_usable if method == "sif" else weights)[ids], dtype=float))[starts])
    means = (sums / np.maximum(totals, 1e-30)[:, None]).astype(np.float32)
    if method == "sif":
        direction = _common_direction(model)[1]
        means -= np.vecdot(means, direction)[:, None] * direction

    results, odd = [], np.flatnonzero(rows[ids] < 0)
    odd_ids, cuts = ids[odd].tolist(), np.searchsorted(odd, starts).tolist()
    for n, (size, total) in enumerate(zip(np.diff(starts).tolist(), totals.tolist(), strict=True)):
        others = dict.fromkeys(odd_ids[cuts[n] : cuts[n + 1]])
        unknown, composed = ([spellings[i] for i in others if is_usable[i] != lacks] for lacks in (True, False))
        results.append(TextVector(means[n] if total > 1e-9 else None, size, unknown, composed))
    return results
