"""A trainer's result as a model folder."""

from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from nearword.arrays import Array
from nearword.errors import InputError
from nearword.model.writer import finish_model, save_arrays
from nearword.notes import Notes
from nearword.search.sparse import sparse_arrays
from nearword.train.text import Text
from nearword.train.trainer import Vectors
from nearword.words import write_words
from nearword.workspace import Workspace


def write_trained(
    folder: Path, text: Text, vectors: Vectors, info: dict[str, Any], workspace: Workspace
) -> dict[str, Any]:
    """Words that learnt nothing are left out, since their vectors would be noise."""
    trained = vectors.trained
    is_dense = isinstance(vectors.words, np.ndarray)
    if is_dense and trained.sum() < 2:
        raise InputError("Fewer than two words learnt anything. Add more text.")
    per_word: dict[str, Array] = {"counts": text.counts, "document_counts": text.document_counts} | vectors.per_word
    per_word |= {"vectors": vectors.words} if is_dense else {}
    if not trained.all():
        per_word = {name: array[trained] for name, array in per_word.items()}
    save_arrays(folder, per_word | vectors.shared | ({} if is_dense else sparse_arrays(vectors.words)), workspace)
    if vectors.labels:
        write_words(folder, vectors.labels, "label")
    for name, content in vectors.files.items():
        (folder / name).write_bytes(content)
    notes = Notes()
    notes.add("no_context", text.isolated)
    notes.add("untrained", list(compress(text.words, ~trained)))
    info = info | {"documents": len(text.document_ends), "tokens": int(text.counts.sum()), "left_out": notes.by_reason}
    return finish_model(folder, list(compress(text.words, trained)), info, workspace)
