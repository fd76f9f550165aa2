"""A model folder, mapped. Trained and imported models are the same thing here."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from nearword.arrays import Array, Flags, Floats
from nearword.errors import UnknownWordError
from nearword.folder import map_array, verify
from nearword.model.subwords import Subwords
from nearword.search.index import Index
from nearword.search.space import Space, lengths
from nearword.text.ngrams import Ngrams
from nearword.text.tokenizer import Tokenizer
from nearword.words import Words


class Term(NamedTuple):
    word: str
    vector: Floats
    row: int | None  # None for a composed word

    @property
    def source(self) -> Literal["known", "composed"]:
        return "composed" if self.row is None else "known"


class Model:
    def __init__(self, folder: Path) -> None:
        """Every file is checked and mapped now, so the model outlives the deletion of its folder."""
        manifest = verify(folder)
        self.folder, self.info = folder, manifest["info"]
        self.bytes = sum((folder / name).stat().st_size for name in manifest["files"])
        self.arrays: dict[str, Array] = {path.stem: map_array(path) for path in folder.glob("*.npy")}
        self.words = Words(folder)
        self.tokenizer = Tokenizer(**self.info["tokenizer"])
        self.space = Space(self.arrays["vectors"], self.arrays["norms"])
        self.index = Index.open(folder, self.info["index"])

    @property
    def vectors(self) -> Floats:
        return self.space.vectors

    @cached_property
    def subwords(self) -> Subwords | None:
        if "buckets" not in self.arrays:
            return None
        ngrams = Ngrams(*(self.info["params"][name] for name in Ngrams._fields))
        return Subwords(ngrams, self.arrays["buckets"], self.arrays["bucket_vectors"], self.arrays.get("ngram_hashes"))

    @cached_property
    def output_space(self) -> Space:
        return Space(self.arrays["outputs"], lengths(self.arrays["outputs"]))

    @cached_property
    def frequencies(self) -> Array:
        """The counts, or where the model came without any, those that Zipf's law gives its order."""
        if "counts" in self.arrays:
            return self.arrays["counts"]
        return np.asarray(5 * len(self.words) / np.arange(1, len(self.words) + 1))

    def setting(self, name: str, default: float) -> float:
        value = self.info["params"].get(name)
        return value if isinstance(value, int | float) and abs(value) < 1e18 else default

    def row(self, word: str) -> int | None:
        """The word as stored, or else as the model's tokeniser would spell it."""
        row = self.words.find(word)
        return self.words.find(self.tokenizer.normalize(word)) if row is None else row

    def flags(self, words: Iterable[str]) -> tuple[Flags, int]:
        """Which rows are among these words, and how many distinct words have none."""
        rows, flags = [self.row(word) for word in set(words)], np.zeros(len(self.words), np.bool_)
        flags[[row for row in rows if row is not None]] = True
        return flags, rows.count(None)

    def find(self, word: str) -> Term | None:
        if (row := self.row(word)) is not None:
            return Term(word, self.vectors[row], row)
        vector = self.subwords.compose(self.tokenizer.normalize(word)) if self.subwords else None
        return None if vector is None else Term(word, vector, None)

    def term(self, word: str) -> Term:
        if (term := self.find(word)) is None:
            raise UnknownWordError(word)
        return term

    @property
    def counts(self) -> Array | None:
        return self.arrays.get("counts")
