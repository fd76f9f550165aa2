"""What a planned run will hold in memory at its peak, estimated from the word counts.

The figures leave out the interpreter with its libraries, and the mapped corpus.
"""

from typing import Any, NamedTuple

import numpy as np

from nearword.arrays import Longs
from nearword.train.text import Text

_WORD_BYTES = 200  # a word's string, counts and tables
_FEWER_WORDS = "raise min_count or set max_vocabulary"


class Memory(NamedTuple):
    bytes: int
    advice: str  # a sentence on what to lower


class Need(NamedTuple):
    fixed: int
    spilling: int  # bytes that go to disk if they must
    advice: str


def _rows(count: float, dim: int) -> float:
    return count * 64 * -(-dim // 16)


def _need(text: Text, size: float, lower: str = "", spilling: float = 0) -> Need:
    advice = f"Lower {lower}, {_FEWER_WORDS}." if lower else f"{_FEWER_WORDS.capitalize()}."
    return Need(int(size) + _WORD_BYTES * len(text.words), int(spilling) + text.tokens.nbytes, advice)


def _distinct(expected: Any) -> Any:
    """The chance that something is seen, given how often it is expected."""
    return -np.expm1(-expected)


def cells(counts: Longs, contexts: int) -> float:
    """The pairs that would occur if each token had so many contexts drawn at random. Real text has fewer."""
    groups = np.round(2 * np.log2(counts)).astype(np.int64)
    sizes = np.bincount(groups)
    means = np.bincount(groups, counts) / np.maximum(sizes, 1)
    return float(sizes @ _distinct(np.outer(means, means) * contexts / counts.sum()) @ sizes)


def _word_word(text: Text, settings: Any) -> float:
    return 8 * cells(text.counts, settings.window * (2 if getattr(settings, "window_side", "both") == "both" else 1))


def word2vec(text: Text, settings: Any, subwords: float = 0) -> Need:
    size, share = len(text.words), min(settings.round_tokens / len(text.tokens), 1 / settings.replicas)
    words = _distinct(text.counts * share).sum()  # in one replica's chunk. Its negatives are as many again, at most
    rows = 3 * size + 2 * subwords + settings.replicas * (words + min(size, 1.5 * words))
    chunks = 10 * settings.replicas * share * len(text.tokens)
    return _need(text, _rows(rows, settings.dim) + chunks, "dim, replicas or round_tokens")


def fasttext(text: Text, settings: Any) -> Need:
    lengths = range(settings.min_n or 1, (settings.max_n or 1) + 1)
    uses = sum(max(len(word) + 3 - n, 0) for word in text.words[::16] for n in lengths) * 16
    subwords = min(uses / 4, settings.buckets) if settings.buckets else settings.units or 10_000
    need = word2vec(text, settings, subwords)
    return need._replace(fixed=need.fixed + 32 * uses)


def softmax(text: Text, settings: Any) -> Need:
    size = len(text.words)
    return _need(text, _rows(24 * size, settings.dim) + 4 * 2048 * size, "dim")


def glove(text: Text, settings: Any) -> Need:
    counted = 8 * len(text.words) ** 2 if settings.smoothing else _word_word(text, settings)
    at_hand = counted * min(1, max(2048 / len(text.words), 1 / 128))  # the parts that are being counted
    fixed = _rows(6 * len(text.words), settings.dim + 2) + at_hand
    return _need(text, fixed, "dim or window", 0.75 * counted + text.tokens.nbytes)


def factorised(text: Text, settings: Any) -> Need:
    counted = _word_word(text, settings)
    fixed = _rows(5 * len(text.words), settings.dim + 16) + counted / 8
    return _need(text, fixed, "dim or window", 2 * counted)


def lsa(text: Text, settings: Any) -> Need:
    rows = 4 * (len(text.words) + len(text.document_ends))
    return _need(text, _rows(rows, settings.dim + 16) + 20 * text.document_counts.sum(), "dim")


def sparse(text: Text, settings: Any) -> Need:
    if getattr(settings, "window", None):
        return _need(text, 3 * _word_word(text, settings), "window")
    return _need(text, 24 * int(text.document_counts.sum()))


def one_hot(text: Text, settings: Any) -> Need:
    return _need(text, 0)
