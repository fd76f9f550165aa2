"""A corpus folder, mapped."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import xxhash

from nearword.arrays import BREAK, Bytes
from nearword.folder import checksum, map_array, map_raw, verify
from nearword.text.tokenizer import Tokenizer
from nearword.words import Words
from nearword.workspace import slices


def content_hash(folder: Path) -> str:
    return xxhash.xxh3_128_hexdigest((checksum(folder / "words.txt") + checksum(folder / "tokens.i32")).encode())


class Corpus:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.info = verify(folder)["info"]
        self.bytes = (folder / "words.txt").stat().st_size  # all that a query reads
        self.words = Words(folder)
        self.tokenizer = Tokenizer(**self.info["tokenizer"])
        self.counts = map_array(folder / "counts.npy")
        self.tokens = map_raw(folder / "tokens.i32", "<i4")
        self._widths = map_raw(folder / "widths.u8", "u1") if self.info.get("phrases") else None
        self.text = map_raw(folder / "text.txt", "u1")

    def widths(self, part: slice) -> Bytes:
        """How many words of the text each token stands for: none for a BREAK, and several for a phrase."""
        return (self.tokens[part] != BREAK).astype(np.uint8) if self._widths is None else self._widths[part]

    def between(self, start: int, stop: int) -> Iterator[bytes]:
        """The text between two offsets, in blocks."""
        return (self.text[start:stop][part].tobytes() for part in slices(stop - start, 1 << 20))
