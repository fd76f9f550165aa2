"""Latent semantic analysis: factorise the term-document matrix as U S V^T. A word is its row of U S^p.

Deerwester et al. 1990, "Indexing by Latent Semantic Analysis". A document is its column projected onto U, and
a new text is folded in the same way.
"""

from dataclasses import dataclass

import numpy as np

from nearword.counts.product import multiply
from nearword.counts.sparse import as_blocks
from nearword.counts.svd import truncated_svd
from nearword.errors import InputError
from nearword.kernels.rows import aligned_rows
from nearword.train import defaults as usual
from nearword.train.count_models import by_documents
from nearword.train.text import Text
from nearword.train.trainer import Given, Progress, State, Training, Vectors, reporting
from nearword.workspace import Workspace


@dataclass(frozen=True)
class Settings:
    dim: int
    weighting: str = "tfidf"
    singular_exponent: float = 1.0
    power_iterations: int = 4
    seed: int = 1


def defaults(text: Text, given: Given, threads: int) -> Given:
    documents = len(text.document_ends)  # as many dimensions as documents would generalise nothing
    return {"dim": min(usual.dim(text.counts), max(documents // 3, 2), documents, len(text.words))}


def train(text: Text, settings: Settings, workspace: Workspace, saved: State | None = None) -> Training:
    if settings.dim > min(len(text.words), len(text.document_ends)):
        raise InputError(
            f"dim {settings.dim} is above the {len(text.words)} words or the {len(text.document_ends)} documents, "
            "and an SVD has no more dimensions than either. Lower dim."
        )
    yield Progress("counting", 0)
    matrix = by_documents(text, settings.weighting)
    rows, columns = as_blocks(matrix), as_blocks(matrix.T.tocsr())
    svd = truncated_svd(rows, columns, settings.dim, settings.power_iterations, settings.seed, workspace)
    factors = yield from reporting(svd, "factorising", int(text.counts.sum()))
    left = aligned_rows(*factors.left.shape)
    left[:, : settings.dim] = factors.left
    documents = {"document_vectors": multiply(columns, left, workspace)[:, : settings.dim]}
    documents["to_documents"] = factors.powers(-settings.singular_exponent)  # turns word vectors back into U
    vectors = factors.left * factors.powers(settings.singular_exponent)
    return Vectors(vectors, np.asarray(vectors.any(1)), shared=documents, labels=text.document_names())
