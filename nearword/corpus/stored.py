"""A corpus folder, mapped."""

from pathlib import Path

from nearword.folder import map_array, map_raw, verify
from nearword.words import Words


class Corpus:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.info = verify(folder)["info"]
        self.bytes = (folder / "words.txt").stat().st_size  # all that a query reads
        self.words = Words(folder)
        self.counts = map_array(folder / "counts.npy")
        self.tokens = map_raw(folder / "tokens.i32", "<i4")
