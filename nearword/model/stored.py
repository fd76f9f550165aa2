"""A model folder, mapped. Trained and imported models are the same thing here."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from nearword.arrays import Array, Flags, Floats, Longs
from nearword.errors import UnknownWordError
from nearword.folder import folder_bytes, map_array, verify
from nearword.model.subwords import Subwords, UnitSubwords
from nearword.search.index import Index
from nearword.search.neighbors import Found, Question, Search
from nearword.search.space import Space, lengths
from nearword.text import units
from nearword.text.ngrams import Ngrams
from nearword.text.phrases import Phrases
from nearword.text.tokenizer import Tokenizer
from nearword.words import Words

if TYPE_CHECKING:
    from nearword.text.bags import Bags


class Term(NamedTuple):
    word: str
    vector: Floats
    row: int | None  # None for a composed word

    @property
    def source(self) -> Literal["known", "composed"]:
        return "composed" if self.row is None else "known"

    @property
    def question(self) -> Question:
        return Question([self.vector], [1], [] if self.row is None else [self.row])


def _sparse_space(arrays: dict[str, Array]) -> Space:
    from nearword.search.sparse import SparseSpace  # SciPy is slow to import, and dense models do without

    return SparseSpace.open(arrays)


class Model:
    def __init__(self, folder: Path) -> None:
        """Every file is checked and mapped now, so the model outlives the deletion of its folder."""
        self.folder, self.info, self.bytes = folder, verify(folder)["info"], folder_bytes(folder)
        self.arrays: dict[str, Array] = {path.stem: map_array(path) for path in folder.glob("*.npy")}
        self.words = Words(folder)
        self.tokenizer = Tokenizer(**self.info["tokenizer"])
        self.is_sparse = "vectors" not in self.arrays
        self.space = (
            _sparse_space(self.arrays) if self.is_sparse else Space(self.arrays["vectors"], self.arrays["norms"])
        )
        # The names of a sparse model's dimensions, or of the documents behind LSA.
        self.labels = Words(folder, "label") if "label_keys" in self.arrays else None
        self.subwords = self._open_subwords()
        self.phrases = Phrases.open(folder)
        if self.phrases:  # looking up a word will split it, so that is loaded now and not during a query
            self.split([""])
        self.index = Index.open(folder, self.info["index"])

    @property
    def vectors(self) -> Floats:
        return self.space.vectors

    def _open_subwords(self) -> Subwords | UnitSubwords | None:
        if "unit_vectors" in self.arrays:
            learnt = units.Units(self.info["params"]["subwords"], (self.folder / units.FILE).read_bytes())
            return UnitSubwords(learnt, self.arrays["unit_vectors"])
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
        row = self.words.find_spelt(word, self.tokenizer)
        if row is None and self.phrases:
            spellings, ids, _ = self.split([word])
            return (
                self.words.find("_".join(spellings[n] for n in ids))
                if len(ids) > 1 or "_" in "".join(spellings)
                else None
            )
        return row

    def rows(self, words: Sequence[str]) -> Longs:
        """The `row` of each, or -1."""
        rows, others = self.words.find_all(words), dict[str, int | None]()
        for n in np.flatnonzero(rows < 0).tolist():
            if words[n] not in others:
                others[words[n]] = self.row(words[n])
            rows[n] = -1 if (row := others[words[n]]) is None else row
        return rows

    def split(self, texts: Sequence[str]) -> Bags:
        """Texts as the model's corpus was split, with its phrases joined."""
        from nearword.text.bags import join_phrases, split_texts  # loads Numba, which most queries do without

        bags = split_texts(texts, self.tokenizer.kind)
        return join_phrases(bags, self.tokenizer, self.phrases, self.words) if self.phrases else bags

    def flags(self, words: Iterable[str]) -> tuple[Flags, int]:
        """Which rows are among these words, and how many distinct words have none."""
        rows, flags = self.rows(list(set(words))), np.zeros(len(self.words), np.bool_)
        flags[rows[rows >= 0]] = True
        return flags, int(np.count_nonzero(rows < 0))

    def find(self, word: str) -> Term | None:
        if (row := self.row(word)) is not None:
            return Term(word, self.vectors[row], row)
        return self.compose(word)

    def compose(self, word: str) -> Term | None:
        """From its subwords, if the model has any."""
        vector = self.subwords.compose(self.tokenizer.normalize(word)) if self.subwords else None
        return None if vector is None else Term(word, vector, None)

    def term(self, word: str) -> Term:
        if (term := self.find(word)) is None:
            raise UnknownWordError(word)
        return term

    def nearest(self, term: Term, k: int) -> Found:
        """By the cosine."""
        return Search(self.space, self.index, k, "cosine").nearest([term.question])[0]

    @property
    def counts(self) -> Array | None:
        return self.arrays.get("counts")
