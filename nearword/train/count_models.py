"""The sparse models, whose dimensions are words or documents: one-hot, counts, tf-idf and PPMI.

Defaults give the textbook's formulas, with no smoothing and no weighting by distance.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from nearword.counts.cooccurrence import Window, count_blocks
from nearword.counts.postings import index_positions
from nearword.counts.sparse import as_scipy
from nearword.counts.term_document import term_document
from nearword.counts.word_word import Ppmi
from nearword.counts.word_word import PpmiSettings as PpmiSettings
from nearword.errors import InputError
from nearword.train.text import Text
from nearword.train.trainer import Given, Progress, State, Training, Vectors
from nearword.workspace import Workspace

_WINDOW = {"window": 5, "window_side": "both", "distance_weighting": "none"}


@dataclass(frozen=True)
class NoSettings:
    pass


@dataclass(frozen=True)
class CountSettings:
    matrix: str
    window: int | None = None
    window_side: str | None = None
    distance_weighting: str | None = None


def no_defaults(text: Text, given: Given, threads: int) -> Given:
    return {}


def is_word_word(given: Given) -> bool:
    return given.get("matrix") == "word-word" or not given.keys().isdisjoint(_WINDOW)


def count_defaults(text: Text, given: Given, threads: int) -> Given:
    return _WINDOW | {"matrix": "word-word"} if is_word_word(given) else {"matrix": "term-document"}


def ppmi_defaults(text: Text, given: Given, threads: int) -> Given:
    return _WINDOW | {"context_smoothing": 1.0, "shift": 1.0}


def _named(matrix: Any, labels: list[str]) -> Vectors:
    return Vectors(matrix, np.ones(matrix.shape[0], np.bool_), labels=labels)


def by_documents(text: Text, weighting: str) -> Any:
    matrix = term_document(text.tokens, text.document_ends, text.document_counts, weighting)
    if not matrix.nnz:
        raise InputError("Every word is in every document, so all tf-idf weights are zero. Add more documents.")
    return matrix


def one_hot(text: Text, settings: NoSettings, workspace: Workspace, saved: State | None = None) -> Training:
    yield Progress("counting", 0)
    return _named(sparse.eye_array(len(text.words), dtype=np.float32, format="csr"), text.words)


def counts(text: Text, settings: CountSettings, workspace: Workspace, saved: State | None = None) -> Training:
    yield Progress("counting", 0)
    if not (settings.window and settings.distance_weighting and settings.window_side):
        return _named(by_documents(text, "raw"), text.document_names())
    window = Window.of(settings.window, settings.distance_weighting, settings.window_side)
    blocks = count_blocks(text.tokens, index_positions(text.tokens, text.counts, workspace), window, workspace)
    return _named(as_scipy(blocks, len(text.words)), text.words)


def tfidf(text: Text, settings: NoSettings, workspace: Workspace, saved: State | None = None) -> Training:
    yield Progress("counting", 0)
    return _named(by_documents(text, "tfidf"), text.document_names())


def ppmi(text: Text, settings: PpmiSettings, workspace: Workspace, saved: State | None = None) -> Training:
    yield Progress("counting", 0)
    return _named(as_scipy(Ppmi(text.tokens, text.counts, settings, workspace).blocks(), len(text.words)), text.words)
