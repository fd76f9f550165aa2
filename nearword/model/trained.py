"""A trainer's result as a model folder."""

from itertools import compress
from pathlib import Path
from typing import Any

from nearword.arrays import Array
from nearword.errors import InputError
from nearword.model.writer import finish_model, save_arrays
from nearword.notes import Notes
from nearword.train.text import Text
from nearword.train.trainer import Vectors
from nearword.workspace import Workspace


def write_trained(
    folder: Path, text: Text, vectors: Vectors, info: dict[str, Any], workspace: Workspace
) -> dict[str, Any]:
    """Words that learnt nothing are left out, since their vectors would be noise."""
    trained = vectors.trained
    if trained.sum() < 2:
        raise InputError("Fewer than two words learnt anything. Add more text.")
    per_word: dict[str, Array] = {
        "vectors": vectors.words,
        "counts": text.counts,
        "document_counts": text.document_counts,
    }
    per_word |= vectors.per_word
    if not trained.all():
        per_word = {name: array[trained] for name, array in per_word.items()}
    save_arrays(folder, per_word | vectors.shared, workspace)
    notes = Notes()
    notes.add("no_context", text.isolated)
    notes.add("untrained", list(compress(text.words, ~trained)))
    info = info | {"documents": len(text.document_ends), "tokens": int(text.counts.sum()), "left_out": notes.by_reason}
    return finish_model(folder, list(compress(text.words, trained)), info, workspace)
