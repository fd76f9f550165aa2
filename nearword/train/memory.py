"""What a planned run will hold in memory at its peak, estimated from the word counts.

The figures leave out the interpreter with its libraries, and arrays in files, which the system can page out.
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


def _rows(count: float, dim: int) -> float:
    return count * 64 * -(-dim // 16)


def _memory(text: Text, size: float, lower: str = "") -> Memory:
    advice = f"Lower {lower}, {_FEWER_WORDS}." if lower else f"{_FEWER_WORDS.capitalize()}."
    return Memory(int(size) + _WORD_BYTES * len(text.words), advice)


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


def word2vec(text: Text, settings: Any, subwords: float = 0) -> Memory:
    size, share = len(text.words), min(settings.round_tokens / len(text.tokens), 1 / settings.replicas)
    touched = _distinct(text.counts * share).sum() + min(size, settings.round_tokens)
    rows = 3 * size + 2 * subwords + 1.25 * settings.replicas * touched
    return _memory(text, _rows(rows, settings.dim), "dim, replicas or round_tokens")


def fasttext(text: Text, settings: Any) -> Memory:
    lengths = range(settings.min_n or 1, (settings.max_n or 1) + 1)
    uses = sum(max(len(word) + 3 - n, 0) for word in text.words[::16] for n in lengths) * 16
    subwords = min(uses / 3, settings.buckets) if settings.buckets else settings.units or 10_000
    memory = word2vec(text, settings, subwords)
    return memory._replace(bytes=memory.bytes + 32 * uses)


def softmax(text: Text, settings: Any) -> Memory:
    size = len(text.words)
    return _memory(text, _rows(24 * size, settings.dim) + 4 * 2048 * size, "dim")


def glove(text: Text, settings: Any) -> Memory:
    counted = 8 * len(text.words) ** 2 if settings.smoothing else _word_word(text, settings)
    return _memory(text, _rows(6 * len(text.words), settings.dim + 2) + 1.25 * counted, "dim or window")


def factorised(text: Text, settings: Any) -> Memory:
    return _memory(
        text, _rows(5 * len(text.words), settings.dim + 16) + 2 * _word_word(text, settings), "dim or window"
    )


def lsa(text: Text, settings: Any) -> Memory:
    rows = 4 * (len(text.words) + len(text.document_ends))
    return _memory(text, _rows(rows, settings.dim + 16) + 20 * text.document_counts.sum(), "dim")


def sparse(text: Text, settings: Any) -> Memory:
    if getattr(settings, "window", None):
        return _memory(text, 3 * _word_word(text, settings), "window")
    return _memory(text, 24 * text.document_counts.sum())


def one_hot(text: Text, settings: Any) -> Memory:
    return _memory(text, 0)
