"""Nearword's own archive: a tar of a model's folder.

The sender is not trusted. Matrices are checked, and the word table and the index are built anew.
"""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from nearword.arrays import Array
from nearword.errors import DamagedError, InputError
from nearword.files.entry import Entry, parsing
from nearword.folder import MANIFEST, map_array, verify
from nearword.formats.reading.collecting import Collector, check_dim
from nearword.model.writer import save_arrays
from nearword.search.sparse import sparse_arrays, stored_matrix
from nearword.text import phrases, units
from nearword.text.ngrams import Ngrams
from nearword.text.tokenizer import Tokenizer
from nearword.words import write_words
from nearword.workspace import Workspace, slices

_FILE = re.compile(r"[a-z_]{1,40}\.(npy|txt|json|faiss|bin)")
# What a model may hold: each array's type and shape, in words, dimensions, buckets, hashes, labels and units.
_ARRAYS: dict[str, tuple[type, str]] = {
    "vectors": (np.float32, "wd"),
    "outputs": (np.float32, "wd"),
    "own_vectors": (np.float32, "wd"),
    "biases": (np.float32, "w2"),
    "counts": (np.int64, "w"),
    "document_counts": (np.int64, "w"),
    "buckets": (np.int32, "b"),
    "bucket_vectors": (np.float32, "bd"),
    "ngram_hashes": (np.uint32, "h"),
    "unit_vectors": (np.float32, "ud"),
    "document_vectors": (np.float32, "ld"),
    "to_documents": (np.float32, "d"),
}


def is_archive(names: Iterable[str]) -> bool:
    return {MANIFEST, "words.txt", "norms.npy"} <= {name.rpartition("/")[2] for name in names}


def _require(condition: object, what: str) -> None:
    if not condition:
        raise InputError(f"The Nearword archive is damaged: {what}.")


def _distinct_lines(path: Path) -> list[str]:
    lines = path.read_bytes().decode().split("\n")[:-1]
    _require(len(set(lines)) == len(lines) and "" not in lines, f"a line of {path.name} is empty or repeated")
    return lines


def _checked_sparse(unpacked: Path, shape: tuple[int, int]) -> dict[str, Array]:
    matrix = stored_matrix({path.stem: map_array(path) for path in unpacked.glob("*.npy")}, "row").copy()
    matrix.check_format(full_check=True)
    _require(matrix.shape == shape and matrix.dtype == np.float32, "its matrix has another size or type")
    return sparse_arrays(matrix)


def _check_arrays(folder: Path, sizes: dict[str, int], info: dict[str, Any]) -> None:
    present = {path.stem for path in folder.glob("*.npy")}
    for name in present:
        array, (kind, axes) = map_array(folder / f"{name}.npy"), _ARRAYS[name]
        _require(
            array.dtype == kind and array.ndim == len(axes) and array.flags.c_contiguous, f"{name} has another type"
        )
        for axis, size in zip(axes, array.shape, strict=True):
            _require(sizes.setdefault(axis, size) == size, f"{name} has another size")
        for part in slices(len(array), 4096):
            _require((np.abs(array[part]) < 1e15).all(), f"{name} is not finite")
            _require("counts" not in name or array[part].min() > 0, f"{name} is not positive")
    check_dim(sizes["d"] if "vectors" in present else 1)
    Tokenizer(**info["tokenizer"])
    _require(info["tokenizer"]["kind"] in ("words", "whitespace", "characters"), "its tokeniser is unknown")
    _require("document_counts" not in present or info["documents"] > 0, "it has no number of documents")
    if subwords := present & {"buckets", "bucket_vectors"}:
        ngrams = Ngrams(*(info["params"][name] for name in Ngrams._fields))
        is_sound = all(type(value) is int for value in ngrams) and 0 <= ngrams.min_n <= ngrams.max_n <= 64
        _require(
            len(subwords) == 2 and "own_vectors" in present and is_sound and 0 < ngrams.buckets < 2**31,
            "its subwords are incomplete",
        )
        buckets = map_array(folder / "buckets.npy")
        _require((np.diff(buckets, prepend=-1, append=ngrams.buckets) > 0).all(), "its buckets are out of order")


def read_archive(entries: Iterable[Entry], collector: Collector, scratch: Path) -> dict[str, Any]:
    """Returns the model's info."""
    (unpacked := scratch / "archive").mkdir()
    for entry in entries:
        _require(_FILE.fullmatch(name := entry.name.rpartition("/")[2]), f"it holds {entry.label}")
        with (unpacked / name).open("wb") as file:
            shutil.copyfileobj(entry.stream, file, 1 << 20)
        collector.tick()
    with parsing("the upload", "a Nearword archive"):
        try:
            manifest = verify(unpacked)
        except DamagedError as error:
            raise InputError(f"The Nearword archive cannot be used: {error}.") from None
        folder, info, files = collector.folder, manifest["info"], manifest["files"]
        collector.words = dict.fromkeys(_distinct_lines(unpacked / "words.txt"))
        labels = _distinct_lines(unpacked / "labels.txt") if "labels.txt" in files else []
        sizes = {"w": len(collector.words), "l": len(labels), "2": 2}
        for name in files.keys() & {*(f"{name}.npy" for name in _ARRAYS), units.FILE, phrases.FILE}:
            (unpacked / name).rename(folder / name)
        phrases.Phrases.open(folder)
        if "unit_vectors.npy" in files:
            sizes["u"] = len(units.Units(info["params"]["subwords"], (folder / units.FILE).read_bytes()).ids)
        _check_arrays(folder, sizes, info)
        if "vectors.npy" not in files:
            save_arrays(folder, _checked_sparse(unpacked, (sizes["w"], len(labels))), Workspace())
        if labels:
            write_words(folder, labels, "label")
        # Its corpus is not this server's, even if one has the same name. The hash still says which it was.
        return dict(info) | {"corpus": None, "parent": None}
