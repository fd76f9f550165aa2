"""Collects the words and vectors of a file into a model folder, as they are read."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from nearword.arrays import Flags, Floats
from nearword.errors import InputError
from nearword.limits import Limits
from nearword.notes import Notes

MOST_DIMENSIONS = 65_536


def check_dim(dim: int) -> None:
    if not 1 <= dim <= MOST_DIMENSIONS:
        raise InputError(f"The file's vectors have {dim:,} dimensions, and must have from 1 to {MOST_DIMENSIONS:,}.")


class GrowingMatrix:
    """An `.npy` file whose number of rows is not known in advance."""

    def __init__(self, path: Path, dim: int) -> None:
        self._path, self._dim, self._rows = path, dim, 0
        path.write_bytes(self._header())

    def _header(self) -> bytes:
        header = io.BytesIO()  # NumPy leaves room in it for the first axis to grow
        np.lib.format.write_array_header_1_0(
            header, {"descr": "<f4", "fortran_order": False, "shape": (self._rows, self._dim)}
        )
        return header.getvalue()

    def add(self, rows: Floats) -> None:
        self._rows += len(rows)
        with self._path.open("r+b") as file:
            file.write(self._header())
            file.seek(0, io.SEEK_END)
            file.write(np.ascontiguousarray(rows).reshape(-1).data)


class Collector:
    def __init__(
        self, folder: Path, limit: int | None, encoding: str | None, limits: Limits, tick: Callable[[], object]
    ) -> None:
        self.folder, self.limits, self.tick, self.encoding = folder, limits, tick, encoding or "utf-8"
        self.words: dict[str, None] = {}
        self.left_out, self.changed = Notes(), Notes()
        self.limit = limit or 2**62
        self.rows_seen = 0
        self._matrix: GrowingMatrix | None = None

    @property
    def is_full(self) -> bool:
        return len(self.words) >= self.limit

    def _spelt(self, raw: bytes) -> str:
        if len(raw) > self.limits.max_token_bytes:
            raise self.limits.refusal("max_token_bytes", f"The word that starts {raw[:40]!r} has too many bytes")
        try:
            word = raw.decode(self.encoding)
            word.encode()
        except UnicodeError:
            word = raw.decode("utf-8", "backslashreplace")
            self.changed.add("escaped_bytes", [word])
        if "\n" in word:
            word = word.replace("\n", "\\x0a")
            self.changed.add("escaped_bytes", [word])
        return word

    def take(self, raw_words: Sequence[bytes]) -> Flags:
        """Note these words, and say which to keep. Of two equal words the first wins."""
        kept, words = np.zeros(len(raw_words), np.bool_), self.words
        for n, raw in enumerate(raw_words):
            if len(words) >= self.limit:
                break
            word = self._spelt(raw)
            if not word:
                self.left_out.add("empty_words", [f"row {self.rows_seen + n + 1}"])
            elif word in words:
                self.left_out.add("duplicates", [word])
            else:
                words[word], kept[n] = None, True
        self.rows_seen += len(raw_words)
        self.limits.check("max_distinct_words", len(words), "The file has too many words")
        return kept

    def append(self, vectors: Floats) -> None:
        self._matrix = self._matrix or GrowingMatrix(self.folder / "vectors.npy", vectors.shape[1])
        self._matrix.add(vectors)
        self.tick()

    def add(self, raw_words: Sequence[bytes], vectors: Floats) -> None:
        kept = self.take(raw_words)
        self.append(vectors if kept.all() else vectors[kept])

    def check_count(self, stated: int) -> None:
        """GloVe's `-write-header` leaves its last row, `<unk>`, out of the count."""
        has_unk = self.rows_seen == stated + 1 and next(reversed(self.words), "") == "<unk>"
        if self.rows_seen != stated and not has_unk and not self.is_full:
            cause = "Was the download cut short?" if self.rows_seen < stated else "Were two files joined?"
            raise InputError(f"The header promises {stated:,} words, but the file holds {self.rows_seen:,}. {cause}")
