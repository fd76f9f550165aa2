"""fastText `.bin`. A model without subwords becomes one without buckets."""

import struct
from collections.abc import Iterator

import numpy as np

from nearword.arrays import Floats
from nearword.errors import InputError
from nearword.formats.fasttext_layout import ARGUMENTS, CBOW, MAGIC, NEGATIVE_SAMPLING, SKIPGRAM, VERSION, Arguments
from nearword.formats.writing.export import Export
from nearword.model.subwords import Subwords, UnitSubwords
from nearword.text.ngrams import Ngrams
from nearword.workspace import slices


def _own_rows(export: Export, subwords: Subwords, words: list[str], part: slice) -> Floats:
    """A respelt word has other n-grams, so its own row makes up the difference."""
    rows: Floats = export.model.arrays["own_vectors"][part].copy()
    for n, word in enumerate(words[part]):
        if "\\x" in word or (export.changed and export.model.words.find(word) is None):
            hashes = subwords.ngrams.hashes(word)
            rows[n] = export.vectors[part.start + n] * (1 + len(hashes)) - subwords.total(hashes)
    return rows


def _bucket_rows(subwords: Subwords) -> Iterator[bytes]:
    dim = subwords.rows.shape[1]
    for part in slices(subwords.ngrams.buckets, 1 + (1 << 19) // dim):
        rows = np.zeros((part.stop - part.start, dim), np.float32)
        held = slice(*np.searchsorted(subwords.buckets, np.array([part.start, part.stop], np.int32)))
        rows[subwords.buckets[held] - part.start] = subwords.rows[held]
        yield rows.tobytes()


def _blocks(export: Export, words: list[str], subwords: Subwords | None) -> Iterator[bytes]:
    model, (size, dim) = export.model, export.vectors.shape
    counts = model.frequencies[:size].astype(np.int64)
    min_n, max_n, buckets = subwords.ngrams if subwords else Ngrams(0, 0, 0)
    usual = [model.setting(name, 5) for name in ("window", "epochs", "min_count", "negative")]
    kind = CBOW if model.info["algorithm"] == "cbow" else SKIPGRAM
    window, epochs, min_count, negative = (min(max(int(value), 1), 2**31 - 1) for value in usual)
    head = Arguments(
        dim, window, epochs, min_count, negative, 1, NEGATIVE_SAMPLING, kind, buckets, min_n, max_n, 100,
        model.setting("sample", 1e-4), size, size, 0, int(counts.sum()),
    )  # fmt: skip
    yield MAGIC + struct.pack("<i", VERSION) + ARGUMENTS.pack(*head) + struct.pack("<q", -1)
    for part in slices(size, 4096):
        entries = zip(words[part], counts[part].tolist(), strict=True)
        yield b"".join(word.encode() + struct.pack("<xqx", count) for word, count in entries)
    yield struct.pack("<xqq", size + buckets, dim)
    for part in export.parts():
        yield (_own_rows(export, subwords, words, part) if subwords else export.vectors[part]).tobytes()
    yield from _bucket_rows(subwords) if subwords else ()
    yield struct.pack("<xqq", size, dim)
    outputs = model.arrays.get("outputs")
    for part in export.parts():
        yield bytes(export.vectors[part].nbytes) if outputs is None else outputs[part].tobytes()


def write_fasttext(export: Export) -> Iterator[bytes]:
    if isinstance(subwords := export.model.subwords, UnitSubwords):
        raise InputError("fastText's format holds only n-grams, not this model's subwords. Use word2vec or nearword.")
    export.parts()  # refuses now what is too large
    return _blocks(export, export.unspaced(), subwords)
