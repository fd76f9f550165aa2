"""Orthogonal Procrustes: the rotation that brings one model's vectors closest to another's.

Schönemann 1966, as Hamilton, Leskovec and Jurafsky 2016 apply it to word vectors. No cosine within a model changes.
"""

import shutil
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from nearword.arrays import Floats
from nearword.errors import InputError
from nearword.model.stored import Model
from nearword.model.writer import finish_model, save_arrays
from nearword.search.space import units
from nearword.text import phrases
from nearword.text import units as subword_units
from nearword.workspace import Workspace, slices

_IN_THE_SPACE = ("vectors", "outputs", "own_vectors", "bucket_vectors", "unit_vectors")
_OF_WORDS = ("counts", "document_counts", "biases", "buckets", "ngram_hashes")


def rotation(source: Floats, target: Floats) -> Floats:
    """Row i of each is the same word. Every word counts alike, whatever its vector's length."""
    with threadpool_limits(1):  # the same bytes on any number of cores
        left, _, right = np.linalg.svd(units(source).astype(float).T @ units(target).astype(float))
        return np.asarray(left @ right, np.float32)


def rotated(arrays: dict[str, Any], turn: Floats, workspace: Workspace) -> dict[str, Any]:
    """Those of a model's arrays that hold vectors are turned."""

    def apply(rows: Floats) -> Floats:
        out = np.empty(rows.shape, np.float32)
        workspace.map(lambda part: np.matmul(rows[part], turn, out=out[part]), slices(len(rows), 8192))
        return out

    with threadpool_limits(1):
        return {name: apply(array) if name in _IN_THE_SPACE else array for name, array in arrays.items()}


def copy_spelling(model: Model, folder: Path) -> None:
    """The files with which a model finds phrases and subwords."""
    for name in (phrases.FILE, subword_units.FILE):
        if (model.folder / name).exists():
            shutil.copyfile(model.folder / name, folder / name)


def align(
    model: Model, target: Model, anchors: int, folder: Path, info: dict[str, Any], workspace: Workspace
) -> dict[str, Any]:
    if model.is_sparse or target.is_sparse:
        raise InputError("Only dense models can be aligned.")
    if (dim := model.vectors.shape[1]) != target.vectors.shape[1]:
        raise InputError(f"The models have {dim} and {target.vectors.shape[1]} dimensions, and need the same.")
    words = model.words.all()
    shared = np.column_stack([np.arange(len(words)), rows := target.rows(words)])[rows >= 0]
    if min(len(shared), anchors) < dim:
        raise InputError(
            f"A rotation in {dim} dimensions takes at least {dim} words to fit. "
            f"The models share {len(shared):,}, and anchors is {anchors:,}."
        )
    own, theirs = shared[np.argsort(shared.max(1), kind="stable")[:anchors]].T
    turn = rotation(model.vectors[own], target.vectors[theirs])
    arrays = {name: model.arrays[name] for name in _IN_THE_SPACE + _OF_WORDS if name in model.arrays}
    save_arrays(folder, arrays := rotated(arrays, turn, workspace), workspace)
    copy_spelling(model, folder)
    fit = float(np.vecdot(units(arrays["vectors"][own]), units(target.vectors[theirs])).mean())
    alignment = {"to": info["to"], "anchors": len(own), "cosine": fit}
    return finish_model(
        folder, words, model.info | {"parent": info["parent"], "alignment": alignment, "period": None}, workspace
    )
