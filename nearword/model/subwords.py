"""Vectors for words outside the vocabulary, from their character n-grams or other units."""

from dataclasses import dataclass

import numpy as np

from nearword.arrays import Array, Flags, Floats, Longs
from nearword.text.ngrams import Ngrams
from nearword.text.units import Units


def _find(ordered: Array, wanted: Array) -> tuple[Longs, Flags]:
    if not len(ordered):
        return np.zeros(len(wanted), np.int64), np.zeros(len(wanted), np.bool_)
    places = np.searchsorted(ordered, wanted.astype(ordered.dtype)).clip(max=len(ordered) - 1)
    return places, ordered[places] == wanted


@dataclass(frozen=True)
class Subwords:
    ngrams: Ngrams
    buckets: Array  # those that have a row, ascending; the others are zero
    rows: Floats
    seen: Array | None  # the whole hashes of the n-grams in training, ascending

    def split(self, word: str) -> list[str]:
        return self.ngrams.spellings(word)

    def total(self, hashes: Array) -> Floats:
        places, occupied = _find(self.buckets, hashes % self.ngrams.buckets)
        return np.asarray(self.rows[places[occupied]].sum(0))

    def compose(self, word: str) -> Floats | None:
        """The mean of the word's n-grams, as in fastText, or None if training saw none of them."""
        hashes = self.ngrams.hashes(word)
        if not len(hashes) or not len(self.buckets):
            return None
        # Buckets cannot tell: any long string of nonsense falls into some occupied one.
        if self.seen is not None and not _find(self.seen, hashes)[1].any():
            return None
        vector = self.total(hashes) / np.float32(len(hashes))
        return vector if vector.any() else None


@dataclass(frozen=True)
class UnitSubwords:
    units: Units
    rows: Floats  # zero for a unit that no word of the vocabulary has

    def split(self, word: str) -> list[str]:
        return self.units.split(word)

    def compose(self, word: str) -> Floats | None:
        """The mean of the word's trained units. SentencePiece's mark for a word's start says nothing by itself."""
        rows = self.units.rows(word.encode(errors="replace").decode())
        trained = [row for row in rows if self.rows[row].any()]
        return self.rows[trained].mean(0) if set(trained) - {self.units.ids.get("\u2581")} else None
