"""word2vec's two kinds of chance: dropping frequent words, and drawing negatives.

Mikolov et al. 2013, "Distributed Representations of Words and Phrases", sections 2.2 and 2.3.
"""

from typing import NamedTuple

import numpy as np

from nearword.arrays import BREAK, Array, Ids, Longs
from nearword.kernels.jit import inlined, kernel
from nearword.kernels.random import below, random_bits

_CERTAIN = 2**32 - 1  # chances are 32-bit thresholds
MARGIN = 16  # positions past either end of a chunk that a kernel may read


class Chunk(NamedTuple):
    """The tokens that survive subsampling. Those in [first, last) are trained; the rest are their context."""

    words: Ids
    lines: Ids  # equal for tokens with no BREAK between them; 0 in the margins
    first: int
    last: int


def keep_chances(counts: Longs, sample: float) -> Array:
    """A word of frequency f stays with chance sqrt(sample / f) + sample / f, as in the C tool."""
    ratio = sample * counts.sum() / counts if sample else np.ones(len(counts))
    return np.asarray(np.minimum(np.sqrt(ratio) + ratio, 1) * _CERTAIN).astype(np.uint32)


@inlined
def _stays(word: int, position: int, keep: Array, seed: int) -> bool:
    return bool(np.uint32(random_bits(seed, position)) <= keep[np.uint32(word)])


@inlined
def _context(tokens: Ids, position: int, step: int, keep: Array, seed: int, out: Ids) -> int:
    """Walk from `position` to the line's end, and fill `out` with the tokens that stay."""
    found = 0
    while found < len(out) and 0 <= position < len(tokens) and tokens[position] != BREAK:
        out[found] = tokens[position]
        found += _stays(tokens[position], position, keep, seed)
        position += step
    return found


@kernel
def _subsample(tokens: Ids, start: int, stop: int, keep: Array, seed: int, window: int, chunk: Chunk) -> int:
    words, lines, first, _ = chunk
    found = _context(tokens, start - 1, -1, keep, seed, words[first - window : first][::-1])
    lines[first - found : first] = 1
    end, line = first, 1
    for position in range(start, stop):
        word = tokens[np.uint64(position)]
        if word == BREAK:
            line += 1
        else:
            words[np.uint64(end)], lines[np.uint64(end)] = word, line
            end += _stays(word, position, keep, seed)
    lines[end] = 0
    if stop < len(tokens):
        lines[end : end + _context(tokens, stop, 1, keep, seed, words[end : end + window])] = line
    return end


def subsample(tokens: Ids, span: slice, keep: Array, seed: int, window: int) -> Chunk:
    """Whether a token stays depends on its position and the seed, so neighbouring chunks agree."""
    edge = window + MARGIN
    words, lines = np.zeros((2, span.stop - span.start + 2 * edge), np.int32)
    last = _subsample(tokens, span.start, span.stop, keep, seed, window, Chunk(words, lines, edge, edge))
    return Chunk(words[: last + edge], lines[: last + edge], edge, last)


@kernel
def _pair_up(scaled: Array, order: Longs, high: int, table: Array) -> None:
    """`order` lists the words below the average weight, then, from `high` on, the others."""
    low = 0
    while low < high < len(scaled):
        small, large = order[low], order[high]
        table[small, 0], table[small, 1] = max(scaled[small], 0) * _CERTAIN, large
        scaled[large] -= 1 - scaled[small]
        low += 1
        high += scaled[large] < 1


def alias_table(weights: Array) -> Array:
    """Walker's alias method: slot i gives word i with chance table[i, 0], and otherwise word table[i, 1]."""
    scaled = weights / weights.mean()
    table = np.stack([np.full(len(scaled), _CERTAIN), np.arange(len(scaled))], 1).astype(np.uint32)
    _pair_up(scaled, np.argsort(scaled >= 1, kind="stable"), int((scaled < 1).sum()), table)
    return table


@kernel
def draw(table: Array, seed: int, out: Ids) -> None:
    for n in range(len(out)):
        bits = random_bits(seed, n)
        slot = below(bits, len(table))
        out[n] = slot if np.uint32(bits) <= table[slot, 0] else table[slot, 1]
