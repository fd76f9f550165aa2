"""A list of words on disk, looked up where it is mapped: opening costs nothing and processes share it."""

import mmap
import operator
import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from nearword.arrays import Longs
from nearword.folder import map_array
from nearword.text.tokenizer import Tokenizer


def write_words(folder: Path, words: Sequence[str], stem: str = "word") -> None:
    """Store distinct words, none of which holds a line feed."""
    text = ("\n".join(words) + "\n").encode()
    (folder / f"{stem}s.txt").write_bytes(text)
    ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n")) + 1
    np.save(folder / f"{stem}_offsets.npy", np.append(0, ends))
    hashes = np.fromiter(map(zlib.crc32, text.split(b"\n")), np.uint64, len(words))
    np.save(folder / f"{stem}_keys.npy", np.sort(hashes << np.uint64(32) | np.arange(len(words), dtype=np.uint64)))


class Words:
    def __init__(self, folder: Path, stem: str = "word") -> None:
        with (folder / f"{stem}s.txt").open("rb") as file:
            self._text = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._offsets = map_array(folder / f"{stem}_offsets.npy").data
        self._keys = map_array(folder / f"{stem}_keys.npy").data  # sorted: a word's CRC-32, then its row

    def __len__(self) -> int:
        return len(self._keys)

    def _bytes(self, row: int) -> bytes:
        return self._text[self._offsets[row] : self._offsets[row + 1] - 1]

    def __getitem__(self, row: int) -> str:
        return self._bytes(row).decode()

    def take(self, rows: Iterable[int]) -> list[str]:
        text, offsets = self._text, self._offsets
        return [text[offsets[row] : offsets[row + 1] - 1].decode() for row in rows]

    def between(self, start: int, stop: int) -> list[str]:
        first, last = (self._offsets[min(row, len(self))] for row in (start, stop))
        return self._text[first:last].decode().split("\n")[:-1]

    def all(self) -> list[str]:
        return self.between(0, len(self))

    def starting_with(self, prefix: str, row: int = 0) -> Iterator[int]:
        """The rows of such words, ascending, from `row` on."""
        wanted = prefix.encode(errors="surrogatepass")
        if "\n" in prefix or row >= len(self):
            return
        if self._bytes(row).startswith(wanted):
            yield row
        at = self._offsets[row]
        while 0 < (at := self._text.find(b"\n" + wanted, at) + 1) < len(self._text):
            yield (row := bisect_left(self._offsets, at, row))

    def find(self, word: str) -> int | None:
        wanted = word.encode(errors="surrogatepass")
        code = zlib.crc32(wanted)
        for at in range(bisect_left(self._keys, code << 32), len(self._keys)):
            found, row = divmod(self._keys[at], 1 << 32)
            if found != code:
                break
            if self._bytes(row) == wanted:
                return row
        return None

    def find_spelt(self, word: str, tokenizer: Tokenizer) -> int | None:
        """The word as it is, or else as the tokeniser would spell it."""
        row = self.find(word)
        return self.find(tokenizer.normalize(word)) if row is None else row

    def find_all(self, words: Sequence[str]) -> Longs:
        """`find` for many words at once, several times faster. An unknown word has -1."""
        wanted, keys = [word.encode(errors="surrogatepass") for word in words], np.asarray(self._keys)
        codes = np.fromiter(map(zlib.crc32, wanted), np.uint64, len(wanted))
        nearest = keys.take(np.searchsorted(keys, codes << 32), mode="clip")
        rows: Longs = (nearest & 0xFFFFFFFF).astype(np.int64)
        starts, ends = (np.asarray(self._offsets)[[rows, rows + 1]] - [[0], [1]]).tolist()
        stored = map(self._text.__getitem__, map(slice, starts, ends, strict=True))
        rows[np.fromiter(map(operator.ne, stored, wanted, strict=True), np.bool_, len(wanted))] = -1
        for n in np.flatnonzero((rows < 0) & (nearest >> 32 == codes)).tolist():  # two words share a code
            rows[n] = -1 if (row := self.find(words[n])) is None else row
        return rows
