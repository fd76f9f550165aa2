"""A corpus folder, mapped."""

from collections.abc import Iterator
from pathlib import Path

from nearword.folder import map_array, map_raw, verify
from nearword.text.tokenizer import Tokenizer
from nearword.words import Words
from nearword.workspace import slices


class Corpus:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.info = verify(folder)["info"]
        self.bytes = (folder / "words.txt").stat().st_size  # all that a query reads
        self.words = Words(folder)
        self.tokenizer = Tokenizer(**self.info["tokenizer"])
        self.counts = map_array(folder / "counts.npy")
        self.tokens = map_raw(folder / "tokens.i32", "<i4")
        self.text = map_raw(folder / "text.txt", "u1")

    def between(self, start: int, stop: int) -> Iterator[bytes]:
        """The text between two offsets, in blocks."""
        return (self.text[start:stop][part].tobytes() for part in slices(stop - start, 1 << 20))
