"""Nearword's own archive: a tar of a model's folder.

The sender is not trusted. Matrices are checked, and the word table and the index are built anew.
"""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from nearword.errors import DamagedError, InputError
from nearword.files.unpacking import Entry, parsing
from nearword.folder import MANIFEST, map_array, verify
from nearword.formats.reading.collecting import Collector, check_dim
from nearword.text.ngrams import Ngrams
from nearword.text.tokenizer import Tokenizer
from nearword.workspace import slices

_FILE = re.compile(r"[a-z_]{1,40}\.(npy|txt|json|faiss)")
# What a model may hold: each array's type and shape, in words, dimensions, buckets and hashes.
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
}


def is_archive(names: Iterable[str]) -> bool:
    return {MANIFEST, "words.txt", "vectors.npy"} <= {name.rpartition("/")[2] for name in names}


def _require(condition: object, what: str) -> None:
    if not condition:
        raise InputError(f"The Nearword archive is damaged: {what}.")


def _check_arrays(folder: Path, count: int, info: dict[str, Any]) -> None:
    sizes, present = {"w": count, "2": 2}, {path.stem for path in folder.glob("*.npy")}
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
    check_dim(sizes["d"])
    Tokenizer(**info["tokenizer"])
    _require(info["tokenizer"]["kind"] in ("words", "whitespace", "characters"), "its tokeniser is unknown")
    _require("document_counts" not in present or info["documents"] > 0, "it has no number of documents")
    if subwords := present & {"buckets", "bucket_vectors", "own_vectors"}:
        ngrams = Ngrams(*(info["params"][name] for name in Ngrams._fields))
        is_sound = all(type(value) is int for value in ngrams) and 0 <= ngrams.min_n <= ngrams.max_n <= 64
        _require(len(subwords) == 3 and is_sound and 0 < ngrams.buckets < 2**31, "its subwords are incomplete")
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
        words = (unpacked / "words.txt").read_bytes().decode().split("\n")[:-1]
        collector.words = dict.fromkeys(words)
        _require(len(collector.words) == len(words) and "" not in collector.words, "a word is empty or repeated")
        for name in _ARRAYS:
            if f"{name}.npy" in manifest["files"]:
                (unpacked / f"{name}.npy").rename(collector.folder / f"{name}.npy")
        _check_arrays(collector.folder, len(words), manifest["info"])
        # Its corpus is not this server's, even if one has the same name. The hash still says which it was.
        return dict(manifest["info"]) | {"corpus": None}
