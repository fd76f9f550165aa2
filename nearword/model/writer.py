"""Making a model folder."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from nearword.arrays import Array
from nearword.errors import InputError
from nearword.folder import map_array, seal
from nearword.search.building import build_index
from nearword.search.space import Space, lengths
from nearword.words import write_words
from nearword.workspace import Workspace


def save_arrays(folder: Path, arrays: Mapping[str, Array], workspace: Workspace) -> None:
    workspace.map(lambda name: np.save(folder / f"{name}.npy", np.ascontiguousarray(arrays[name])), arrays)


def finish_model(folder: Path, words: Sequence[str], info: dict[str, Any], workspace: Workspace) -> dict[str, Any]:
    """Add the words, the index and the manifest to a folder that holds the matrices. Returns the model's info."""
    vectors = map_array(folder / "vectors.npy")
    norms = lengths(vectors)
    if len(unfit := np.flatnonzero(~(norms < 1e18))):  # NaN too; larger ones overflow a dot product
        raise InputError(f"The vector of {words[unfit[0]]!r} is not finite, or too large to compute with.")
    np.save(folder / "norms.npy", norms)
    write_words(folder, words)
    index = build_index(folder, Space(vectors, norms), workspace)
    info = info | {"dim": vectors.shape[1], "vocabulary": len(words), "index": index}
    seal(folder, info)
    return info
