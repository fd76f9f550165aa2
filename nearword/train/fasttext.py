"""fastText: skip-gram in which a word's input vector is the mean of its own row and its n-grams' rows.

Bojanowski et al. 2017, "Enriching Word Vectors with Subword Information", section 3.2.
The C++ tool composes a word at each occurrence and adds the gradient to each of its rows. Here a word
is composed once a round and trained as in skip-gram; its summed gradient then reaches its rows, where
the words that share a row are merged as replicas are. Only buckets that hold an n-gram get a row.
Characters or learnt units can take the place of the n-grams.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from nearword.arrays import Array, Floats, Ids, Longs
from nearword.kernels.jit import kernel
from nearword.kernels.rows import add_row, address, aligned_rows, clear_row, fetch_row, scale_row
from nearword.kernels.simd import splat
from nearword.text import units
from nearword.text.ngrams import Ngrams
from nearword.text.word_ngrams import hash_words
from nearword.train import skipgram, word2vec
from nearword.train.replicas import Change, Drift, Matrix, add_together, find_drift, localise, merge, step_addresses
from nearword.train.text import Text
from nearword.train.trainer import Given, Progress, State, Training, Vectors
from nearword.workspace import Workspace, even_shares, shares

_OBJECTIVE = skipgram.OBJECTIVE._replace(shared=0.6)  # a noisy step reaches every word that shares an n-gram
_AHEAD = 8  # rows on their way from memory
_DRIFT_KEPT = 0.5  # of what the words of one n-gram agree on; see `replicas.py`


@dataclass(frozen=True)
class Settings(word2vec.Settings):
    subwords: str = "ngrams"
    min_n: int | None = None
    max_n: int | None = None
    buckets: int | None = None
    units: int | None = None


class Lists(NamedTuple):
    """List i is `items[starts[i]:starts[i + 1]]`."""

    starts: Longs
    items: Ids


def _with_own_rows(starts: Longs, rows: Ids) -> Lists:
    """Each word's own row, and then its subwords', which come after those of all words."""
    size = len(starts) - 1
    return Lists(starts + np.arange(size + 1), np.insert(rows + size, starts[:-1], np.arange(size)))


@kernel
def _compose(matrix: Floats, rows_of: Lists, words: Ids, out: Floats) -> None:
    stride = matrix.strides[0]
    for n in range(len(words)):
        ahead = words[min(n + 1, len(words) - 1)]
        for row in rows_of.items[rows_of.starts[ahead] : rows_of.starts[ahead + 1]]:
            fetch_row(address(matrix, row), stride)
        rows = rows_of.items[rows_of.starts[words[n]] : rows_of.starts[words[n] + 1]]
        clear_row(address(out, n), stride)
        for row in rows:
            add_row(address(out, n), splat(1.0), address(matrix, row), stride)
        scale_row(address(out, n), splat(1 / len(rows)), stride)


@kernel
def _spread(matrix: Floats, words_of: Lists, step_of: Longs, steps: Longs, drift: Drift) -> None:
    """Add to each row the steps of its words. `step_of` is a word's step by address, or 0."""
    stride = matrix.strides[0]
    for row in range(len(matrix)):
        ahead = min(row + _AHEAD, len(matrix) - 1)
        if step_of[words_of.items[words_of.starts[ahead]]]:
            fetch_row(address(matrix, ahead), stride)
            fetch_row(step_of[words_of.items[words_of.starts[ahead]]], stride)
        count = 0
        for word in words_of.items[words_of.starts[row] : words_of.starts[row + 1]]:
            steps[count] = step_of[np.uint32(word)]
            count += steps[count] != 0
        if count:
            add_together(address(matrix, row), steps, count, drift)


class _Composed(Matrix):
    """A matrix of word and n-gram rows, which lends out words."""

    def __init__(self, values: Floats, rows_of: Lists) -> None:
        super().__init__(values)
        self._rows_of, self._size = rows_of, len(rows_of.starts) - 1
        by_row = sparse.csr_array((np.ones(len(rows_of.items), np.bool_), *reversed(rows_of))).tocsc()
        self._words_of = Lists(by_row.indptr.astype(np.int64), by_row.indices.astype(np.int32))
        self._most_words = int(np.diff(by_row.indptr).max())

    def compose(self, words: Ids, out: Floats) -> None:
        _compose(self.values, self._rows_of, words, out)

    def borrow(self, rows: Ids, replica: int) -> Floats:
        start, copy = self.room(("start", replica), len(rows)), self.room(replica, len(rows))
        self.compose(rows, start)
        copy[:] = start
        return copy

    def change(self, rows: Ids, replica: int) -> Change:
        copy = self.room(replica, len(rows))
        copy -= self.room(("start", replica), len(rows))
        return Change(rows, copy)

    def merge(self, changes: Sequence[Change], workspace: Workspace) -> None:
        slots = np.concatenate([change.rows for change in changes])
        words = localise(slots, self._size)
        steps = self.room("merged", len(words))
        steps.fill(0)
        local = np.split(slots, np.cumsum([len(change.rows) for change in changes[:-1]]))
        merge(steps, [Change(rows, change.steps) for rows, change in zip(local, changes, strict=True)], workspace)
        step_of = np.zeros(self._size, np.int64)
        step_of[words] = step_addresses(steps)
        drift = find_drift([Change(words, steps)], _DRIFT_KEPT)

        def spread(part: slice) -> None:
            words_of = self._words_of._replace(starts=self._words_of.starts[part.start : part.stop + 1])
            scratch = np.empty(self._most_words + 1, np.int64), drift.own()
            _spread(self.values[part], words_of, step_of, *scratch)

        workspace.map(spread, even_shares(self._words_of.starts, 4 * workspace.threads))


def defaults(text: Text, given: Given, threads: int) -> Given:
    usual, kind = word2vec.defaults(text, threads), given.get("subwords", "ngrams")
    # Words learn from one another's subwords only between rounds, so rounds are shorter.
    usual |= {"round_tokens": usual["round_tokens"] // 4, "learning_rate": 0.05}
    if kind != "ngrams":
        return usual if kind == "characters" else usual | {"units": min(max(len(text.words) // 8, 100), 30_000)}
    return usual | {
        "min_n": min(3, given.get("max_n", 6)),
        "max_n": max(6, given.get("min_n", 3)),
        "buckets": 2_000_000,
    }


def train(text: Text, settings: Settings, workspace: Workspace, saved: State | None = None) -> Training:
    size, dim = len(text.words), settings.dim
    if settings.min_n and settings.max_n and settings.buckets:
        starts, hashes = hash_words(
            [word.encode() for word in text.words], Ngrams(settings.min_n, settings.max_n, settings.buckets)
        )
        rows, count, files = (hashes % settings.buckets).astype(np.int32), settings.buckets, {}
    else:
        yield Progress("learning subwords", 0)
        files = {
            units.FILE: units.learn_units(settings.subwords, text.words, text.counts.tolist(), settings.units or 0)
        }
        learnt = units.Units(settings.subwords, files[units.FILE])
        lists, count = [learnt.rows(word) for word in text.words], len(learnt.ids)
        starts, rows = np.cumsum([0, *map(len, lists)]), np.fromiter(chain.from_iterable(lists), np.int32)
    used = localise(rows, count)
    inputs = _Composed(word2vec.random_rows(size + len(used), settings), _with_own_rows(starts, rows))
    own = yield from word2vec.train(text, settings, _OBJECTIVE, inputs, workspace, saved)
    composed, words = aligned_rows(size, dim), np.arange(size, dtype=np.int32)
    workspace.map(lambda part: inputs.compose(words[part], composed[part]), shares(size, workspace.threads))
    subwords: dict[str, Array]
    if files:
        subwords = {"unit_vectors": np.zeros((count, dim), np.float32)}
        subwords["unit_vectors"][used] = inputs.values[size:, :dim]
    else:
        subwords = {"buckets": used, "bucket_vectors": inputs.values[size:, :dim], "ngram_hashes": np.unique(hashes)}
    return Vectors(composed[:, :dim], own.trained, own.per_word | {"own_vectors": own.words}, subwords, files=files)
