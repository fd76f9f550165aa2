"""fastText `.bin`. A word's vector is the mean of its own row and its n-grams' rows."""

import io
import struct
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from nearword.arrays import Floats, Ids
from nearword.errors import InputError
from nearword.folder import map_array
from nearword.formats.fasttext_layout import ARGUMENTS, MAGIC, NEGATIVE_SAMPLING, SUPERVISED, VERSION, Arguments
from nearword.formats.reading.collecting import Collector, GrowingMatrix, check_dim
from nearword.text.ngrams import Ngrams
from nearword.text.word_ngrams import hash_words
from nearword.workspace import slices

_LONGEST_NGRAM = 64


def _is_plausible(head: Arguments) -> bool:
    counts = head.words > 0 and head.labels >= 0 and head.entries == head.words + head.labels
    ngrams = head.buckets >= 0 and 0 <= head.min_n <= _LONGEST_NGRAM and 0 <= head.max_n <= _LONGEST_NGRAM
    return counts and ngrams and 1 <= head.loss <= 4 and 1 <= head.model <= 3


def is_fasttext(head: bytes) -> bool:
    return head.startswith(MAGIC) or (
        len(head) > ARGUMENTS.size and _is_plausible(Arguments(*ARGUMENTS.unpack_from(head)))
    )


class _File:
    def __init__(self, stream: io.BufferedReader[Any], collector: Collector) -> None:
        self._stream, self._collector = stream, collector
        self._is_new = stream.peek().startswith(MAGIC)
        version = struct.unpack("<ii", self._exactly(8))[1] if self._is_new else 11
        if version > VERSION:
            raise InputError(f"The fastText file has version {version}, and Nearword reads up to {VERSION}.")
        head = Arguments(*ARGUMENTS.unpack(self._exactly(ARGUMENTS.size)))
        if not _is_plausible(head):
            raise InputError("The fastText file's header is damaged.")
        check_dim(head.dim)
        self._pruned = struct.unpack("<q", self._exactly(8))[0] if self._is_new else -1
        self.head = head._replace(max_n=0) if version < 12 and head.model == SUPERVISED else head

    def _exactly(self, size: int) -> bytes:
        if len(data := self._stream.read(size)) < size:
            raise InputError("The fastText file ends too early. Was the download cut short?")
        return data

    def entry(self) -> tuple[bytes, int]:
        word = bytearray(self._exactly(10))  # the shortest entry: NUL, a count and a type
        while (end := word.find(0)) < 0:
            word += self._exactly(10)
            self._collector.limits.check("max_token_bytes", len(word) - 10, "A word has too many bytes")
        word += self._exactly(end + 10 - len(word))
        return bytes(word[:end]), struct.unpack_from("<q", word, end + 1)[0]

    def begin_matrix(self, rows: int) -> None:
        if self._pruned >= 0 or (self._is_new and self._exactly(1) != b"\0"):
            raise InputError("The fastText model is quantised (.ftz). Import the .bin or .vec that it was made from.")
        if struct.unpack("<qq", self._exactly(16)) != (rows, self.head.dim):
            raise InputError("The fastText file is damaged: a matrix does not have the size that the header gives.")

    def rows(self, count: int) -> Iterator[tuple[slice, Floats]]:
        size = 1 + (1 << 20) // self.head.dim
        for start in range(0, count, size):
            part = slice(start, min(start + size, count))
            rows = np.frombuffer(self._exactly(4 * self.head.dim * (part.stop - start)), "<f4")
            if not (np.abs(rows) < 1e15).all():
                raise InputError("The fastText file holds a number that is not finite, or too large.")
            self._collector.tick()
            yield part, rows.reshape(-1, self.head.dim)


def _compose(words: list[bytes], ngrams: Ngrams, buckets: Ids, collector: Collector) -> None:
    own, shared = (map_array(collector.folder / f"{name}.npy") for name in ("own_vectors", "bucket_vectors"))
    for part in slices(len(words), 8192):
        starts, hashes = hash_words(words[part], ngrams)
        wanted = hashes % ngrams.buckets
        places = np.searchsorted(buckets, wanted).clip(max=len(buckets) - 1)
        picks = sparse.csr_array(
            ((buckets[places] == wanted).astype(np.float32), places, starts), (len(starts) - 1, len(buckets))
        )
        collector.append((own[part] + picks @ shared) / (1 + np.diff(starts)[:, None]).astype(np.float32))


def read_fasttext(stream: io.BufferedReader[Any], collector: Collector) -> dict[str, Any]:
    """Returns the model's parameters."""
    file, folder = _File(stream, collector), collector.folder
    head = file.head
    collector.limits.check("max_distinct_words", head.entries, "The file has too many words")
    entries = [file.entry() for _ in range(head.entries)]
    collector.left_out.add("labels", [word.decode(errors="replace") for word, _ in entries[head.words :]])
    kept = collector.take([word for word, _ in entries[: head.words]])
    entries = [entries[n] for n in np.flatnonzero(kept)]
    np.save(folder / "counts.npy", np.array([count for _, count in entries], np.int64).clip(1, 2**53))

    file.begin_matrix(head.words + head.buckets)
    has_ngrams = head.buckets > 0 and head.max_n >= max(head.min_n, 1)
    add = GrowingMatrix(folder / "own_vectors.npy", head.dim).add if has_ngrams else collector.append
    for part, rows in file.rows(head.words):
        add(rows[kept[part]])
    shared, occupied = GrowingMatrix(folder / "bucket_vectors.npy", head.dim) if has_ngrams else None, []
    for part, rows in file.rows(head.buckets):
        if shared:
            is_used = np.asarray(rows.any(1))
            is_used[0] |= part.start == 0  # never none at all
            shared.add(rows[is_used])
            occupied.append(part.start + np.flatnonzero(is_used))
    ngrams = Ngrams(head.min_n, head.max_n, head.buckets)
    if has_ngrams:
        np.save(folder / "buckets.npy", buckets := np.concatenate(occupied).astype(np.int32))
        _compose([word for word, _ in entries], ngrams, buckets, collector)

    if head.model != SUPERVISED and head.loss == NEGATIVE_SAMPLING:
        file.begin_matrix(head.words)
        outputs, is_trained = GrowingMatrix(folder / "outputs.npy", head.dim), False
        for part, rows in file.rows(head.words):
            outputs.add(rows[kept[part]])
            is_trained |= bool(rows.any())
        if not is_trained:
            (folder / "outputs.npy").unlink()
    usual = {name: getattr(head, name) for name in ("window", "epochs", "min_count", "negative")}
    return usual | (ngrams._asdict() if has_ngrams else {})
