"""Making a model folder."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from nearword.arrays import Array
from nearword.errors import InputError
from nearword.folder import map_array, seal
from nearword.search.building import EXACT, build_index
from nearword.search.space import Space, lengths
from nearword.search.sparse import row_lengths, stored_matrix
from nearword.words import write_words
from nearword.workspace import Workspace


def save_arrays(folder: Path, arrays: Mapping[str, Array], workspace: Workspace) -> None:
    workspace.map(lambda name: np.save(folder / f"{name}.npy", np.ascontiguousarray(arrays[name])), arrays)


def finish_model(folder: Path, words: Sequence[str], info: dict[str, Any], workspace: Workspace) -> dict[str, Any]:
    """Add the words, the index and the manifest to a folder that holds the matrices. Returns the model's info."""
    arrays = {path.stem: map_array(path) for path in folder.glob("*.npy")}
    is_dense = "vectors" in arrays
    matrix = arrays["vectors"] if is_dense else stored_matrix(arrays, "row")
    norms = lengths(matrix) if is_dense else row_lengths(matrix)
    if len(unfit := np.flatnonzero(~(norms < 1e18))):  # NaN too; larger ones overflow a dot product
        raise InputError(f"The vector of {words[unfit[0]]!r} is not finite, or too large to compute with.")
    np.save(folder / "norms.npy", norms)
    write_words(folder, words)
    index = build_index(folder, Space(matrix, norms), workspace) if is_dense else EXACT
    info = info | {"dim": matrix.shape[1], "vocabulary": len(words), "sparse": not is_dense, "index": index}
    seal(folder, info)
    return info
