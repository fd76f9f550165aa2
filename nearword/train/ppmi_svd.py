"""PPMI + SVD: factorise the PPMI matrix as U S V^T, and take U S^p as the word vectors.

Levy, Goldberg and Dagan 2015, "Improving Distributional Similarity with Lessons Learned from Word
Embeddings". A context word d positions away counts (window + 1 - d) / window, as in word2vec.
"""

from dataclasses import dataclass

import numpy as np

from nearword.counts.cooccurrence import Window, count_rows
from nearword.counts.postings import index_positions
from nearword.counts.ppmi import ppmi, ppmi_factors
from nearword.counts.sparse import SparseRows, row_ranges
from nearword.counts.svd import truncated_svd
from nearword.errors import InputError
from nearword.train import defaults as usual
from nearword.train.text import Text
from nearword.train.trainer import Given, Progress, State, Training, Vectors, reporting
from nearword.workspace import Workspace, even_shares


@dataclass(frozen=True)
class Settings:
    dim: int
    window: int
    context_smoothing: float
    shift: float
    singular_exponent: float
    power_iterations: int
    seed: int


def defaults(text: Text, given: Given, threads: int) -> Given:
    fixed = {"window": 5, "context_smoothing": 0.75, "shift": 1.0, "singular_exponent": 0.5, "power_iterations": 4}
    return fixed | {"dim": usual.dim(text.counts)}


def _weighted(text: Text, settings: Settings, workspace: Workspace) -> tuple[list[SparseRows], list[SparseRows]]:
    """The PPMI matrix and its transpose. Counts are symmetric, so only the two factors change places."""
    postings = index_positions(text.tokens, text.counts, workspace)
    weights = np.arange(settings.window, 0, -1) / settings.window
    blocks = workspace.map(
        lambda part: count_rows(text.tokens, postings, np.arange(part.start, part.stop), Window(weights, weights)),
        even_shares(postings.starts, 64),
    )
    totals = np.concatenate(workspace.map(SparseRows.sums, blocks))
    words, contexts = ppmi_factors(totals, totals, settings.context_smoothing, settings.shift)
    ranges = row_ranges(blocks)
    return (
        workspace.map(lambda n: ppmi(blocks[n], words[ranges[n]], contexts), range(len(blocks))),
        workspace.map(lambda n: ppmi(blocks[n], contexts[ranges[n]], words), range(len(blocks))),
    )


def train(text: Text, settings: Settings, workspace: Workspace, saved: State | None = None) -> Training:
    if settings.dim > len(text.words):
        raise InputError(
            f"dim {settings.dim} is above the vocabulary of {len(text.words)} words, and an SVD has no more "
            "dimensions than that. Lower dim or min_count."
        )
    yield Progress("counting", 0)
    matrix, transposed = _weighted(text, settings, workspace)
    if not any(len(block.values) for block in matrix):
        raise InputError("No two words occur together more often than chance. Lower shift or add more text.")
    svd = truncated_svd(matrix, transposed, settings.dim, settings.power_iterations, settings.seed, workspace)
    left, singular, right = yield from reporting(svd, "factorising", int(text.counts.sum()))
    scale = np.where(singular > 0, singular**settings.singular_exponent, 0).astype(np.float32)
    vectors = left * scale
    return Vectors(
        vectors,
        np.asarray(vectors.any(1)),
        {"outputs": right * np.divide(singular, scale + (scale == 0), dtype=np.float32)},
    )
