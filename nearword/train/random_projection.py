"""Random projection of PPMI: each context gets a random unit vector, and a word is their weighted sum.

Such vectors are nearly orthogonal (their cosines have mean 0 and variance 1 / dim), so the sum keeps the
angles between PPMI rows, give or take that much.
"""

from dataclasses import dataclass

import numpy as np

from nearword.counts.directions import random_units
from nearword.counts.product import multiply
from nearword.counts.word_word import Ppmi, PpmiSettings
from nearword.train.ppmi_svd import WEIGHTING
from nearword.train.text import Text
from nearword.train.trainer import Given, Progress, State, Training, Vectors
from nearword.workspace import Workspace


@dataclass(frozen=True)
class Settings(PpmiSettings):
    dim: int = 512
    seed: int = 1


def defaults(text: Text, given: Given, threads: int) -> Given:
    return WEIGHTING


def train(text: Text, settings: Settings, workspace: Workspace, saved: State | None = None) -> Training:
    yield Progress("counting", 0)
    matrix = Ppmi(text.tokens, text.counts, settings, workspace).blocks()
    yield Progress("projecting", 0)
    directions = random_units(len(text.words), settings.dim, settings.seed, workspace)
    vectors = multiply(matrix, directions, workspace)[:, : settings.dim]
    return Vectors(vectors, np.asarray(vectors.any(1)))
