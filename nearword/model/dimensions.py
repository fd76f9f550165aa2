"""Questions about a sparse model's named dimensions."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from nearword.arrays import Floats
from nearword.errors import InputError
from nearword.model.stored import Model
from nearword.notes import listed
from nearword.search.neighbors import Found, ranked
from nearword.words import Words


def dimension_names(model: Model) -> Words:
    if not model.is_sparse:
        raise InputError("Only a sparse model has named dimensions: one-hot, counts, tfidf or ppmi.")
    return cast(Words, model.labels)


def find_label(model: Model, name: str) -> int:
    labels = cast(Words, model.labels)
    if (row := labels.find_spelt(name, model.tokenizer)) is not None:
        return row
    raise InputError(f"The model has no dimension or document {name!r}. Its first are {listed(labels.between(0, 3))}.")


def strongest(values: Floats, k: int) -> Found:
    used = np.flatnonzero(values)
    return ranked(used, values[used], k)


def matrix_slice(model: Model, words: Sequence[str], dimensions: Sequence[str]) -> list[Floats]:
    dimension_names(model)
    columns = [find_label(model, name) for name in dimensions]
    return [model.term(word).vector[columns] for word in words]
