"""Defaults that follow the corpus. `docs/algorithms.md` lists the values they give."""

import math

import numpy as np

from nearword.arrays import Longs


def clamp(value: float, low: int, high: int) -> int:
    return int(min(max(value, low), high))


def min_count(counts: Longs) -> int:
    """The usual 5, lowered until the kept words make up nine tenths of the text."""
    tokens = int(counts.sum())
    most = clamp(math.log10(max(tokens, 1)) * 2 - 7, 1, 5)
    return next(floor for floor in range(most, 0, -1) if counts[counts >= floor].sum() >= 0.9 * tokens)


def dim(counts: Longs) -> int:
    """Few words support few dimensions, and much text supports more."""
    return clamp(len(counts) // 2, 2, 200 if counts.sum() >= 5_000_000 else 100 if counts.sum() >= 1_000_000 else 50)


def epochs(counts: Longs) -> int:
    """Small texts need more passes, and very large ones fewer."""
    tokens = int(counts.sum())
    return 5 if tokens > 100_000_000 else clamp(15 * (1_000_000 / tokens) ** 0.25, 10, 100)


def sample(counts: Longs) -> float:
    """From 1e-4 for a large vocabulary to 1e-3 for a small one. A word of average frequency is never dropped."""
    return float(np.format_float_scientific(max(1e-4, min(1e-3, 8 / len(counts)), 1 / len(counts)), 1))
