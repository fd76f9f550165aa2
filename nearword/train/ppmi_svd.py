"""PPMI + SVD: factorise the PPMI matrix as U S V^T, and take U S^p as the word vectors.

Levy, Goldberg and Dagan 2015, "Improving Distributional Similarity with Lessons Learned from Word
Embeddings". By default a context word d positions away counts 1 / d, which suits rare words best.
"""

from dataclasses import dataclass

import numpy as np

from nearword.counts.svd import truncated_svd
from nearword.counts.word_word import Ppmi, PpmiSettings
from nearword.errors import InputError
from nearword.train import defaults as usual
from nearword.train.text import Text
from nearword.train.trainer import Given, Progress, State, Training, Vectors, reporting
from nearword.workspace import Workspace

WEIGHTING = {
    "window": 5,
    "window_side": "both",
    "distance_weighting": "harmonic",
    "context_smoothing": 0.75,
    "shift": 1.0,
}


@dataclass(frozen=True)
class Settings(PpmiSettings):
    dim: int
    singular_exponent: float
    power_iterations: int
    seed: int = 1


def defaults(text: Text, given: Given, threads: int) -> Given:
    return WEIGHTING | {"singular_exponent": 0.5, "power_iterations": 4, "dim": usual.dim(text.counts)}


def train(text: Text, settings: Settings, workspace: Workspace, saved: State | None = None) -> Training:
    if settings.dim > len(text.words):
        raise InputError(
            f"dim {settings.dim} is above the vocabulary of {len(text.words)} words, and an SVD has no more "
            "dimensions than that. Lower dim or min_count."
        )
    yield Progress("counting", 0)
    ppmi = Ppmi(text.tokens, text.counts, settings, workspace)
    svd = truncated_svd(
        ppmi.blocks(), ppmi.blocks(True), settings.dim, settings.power_iterations, settings.seed, workspace
    )
    del ppmi
    factors = yield from reporting(svd, "factorising", int(text.counts.sum()))
    vectors = factors.left * factors.powers(settings.singular_exponent)
    outputs = factors.right * factors.powers(1 - settings.singular_exponent)
    return Vectors(vectors, np.asarray(vectors.any(1)), {"outputs": outputs})
