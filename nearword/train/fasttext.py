"""fastText: skip-gram in which a word's input vector is the mean of its own row and its n-grams' rows.

Bojanowski et al. 2017, "Enriching Word Vectors with Subword Information", section 3.2.
The C++ tool composes a word at each occurrence and adds the gradient to each of its rows. Here a word
is composed once a round and trained as in skip-gram; its summed gradient then reaches its rows, where
the words that share a row are merged (`composed.py`). Only buckets that hold an n-gram get a row.
Characters or learnt units can take the place of the n-grams.
"""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from nearword.arrays import Array
from nearword.text import units
from nearword.text.ngrams import Ngrams
from nearword.text.word_ngrams import hash_words
from nearword.train import skipgram, word2vec
from nearword.train.composed import Composed
from nearword.train.defaults import epochs as usual_epochs
from nearword.train.replicas import localise
from nearword.train.text import Text
from nearword.train.trainer import Given, Progress, State, Training, Vectors
from nearword.workspace import Workspace

# More shared negatives, since a noisy step reaches every word that shares an n-gram. `composed.py` damps the drift.
_OBJECTIVE = skipgram.OBJECTIVE._replace(shared=0.6, held=2, kept=(0.5, 0.5))


@dataclass(frozen=True)
class Settings(word2vec.Settings):
    subwords: str = "ngrams"
    min_n: int | None = None
    max_n: int | None = None
    buckets: int | None = None
    units: int | None = None


def _haste(text: Text, settings: Given) -> float:
    """A factor on the rate of a run that is cut short. Steps that are heavy or repeat few words leave it no room."""
    start = text.tokens[:100_000]
    if len(text.words) < 5000 or np.mean(start[1:] == start[:-1]) > 0.1:
        return 1
    shortfall = min(usual_epochs(text.counts), 30_000_000 / len(text.tokens)) / settings["epochs"]
    room = 100 / (settings["window"] * settings["negative"])
    return float(max(min(shortfall**0.5, room, 1.75), 1))


def defaults(text: Text, given: Given, threads: int) -> Given:
    # Words learn from one another's subwords only between rounds, so rounds are shorter.
    usual = word2vec.defaults(text, given, threads, 0.05, shorter=4)
    usual["learning_rate"] = round(usual["learning_rate"] * _haste(text, usual | given), 3)
    if (kind := given.get("subwords", "ngrams")) != "ngrams":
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
    inputs = Composed(word2vec.random_rows(size + len(used), settings), starts, rows)
    own = yield from word2vec.train(text, settings, _OBJECTIVE, inputs, workspace, saved)
    composed = inputs.lend([np.arange(size, dtype=np.int32)], workspace)
    subwords: dict[str, Array]
    if files:
        subwords = {"unit_vectors": np.zeros((count, dim), np.float32)}
        subwords["unit_vectors"][used] = inputs.values[size:, :dim]
    else:
        subwords = {"buckets": used, "bucket_vectors": inputs.values[size:, :dim], "ngram_hashes": np.unique(hashes)}
    return Vectors(composed[:, :dim], own.trained, own.per_word | {"own_vectors": own.words}, subwords, files=files)
