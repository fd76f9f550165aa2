"""Classifying texts and scoring pairs of them, with a model's text vectors or with tf-idf as the baseline."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from nearword.arrays import Array, Flags, Floats
from nearword.errors import LimitError
from nearword.evaluate.dataset import Dataset
from nearword.evaluate.measures import Interval, Outcomes, measure_all
from nearword.evaluate.words import Scored
from nearword.model.stored import Model
from nearword.model.texts import Method, embed
from nearword.search.space import pair_scores
from nearword.text.bags import split_texts
from nearword.text.tokenizer import Tokenizer
from nearword.workspace import Workspace, slices

_FOLDS, _BATCH_CELLS, _MOST_CELLS = 5, 1 << 22, 1 << 28


def _scaled_regression() -> Any:
    return make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))


def _tfidf_regression() -> Any:
    return make_pipeline(TfidfTransformer(), LogisticRegression(max_iter=1000))


def _predict(make: Callable[[], Any], features: Any, labels: Array, covered: Flags, workspace: Workspace) -> Array:
    """Each covered row's label, by a classifier that has not seen it. Every model gets the same folds."""
    answers = np.full(len(labels), np.nan)

    def fold(rows: tuple[Array, Array]) -> None:
        seen, unseen = (each[covered[each]] for each in rows)
        if len(unseen) and len(np.unique(labels[seen])) > 1:
            answers[unseen] = make().fit(features[seen], labels[seen]).predict(features[unseen])
        else:
            answers[unseen] = labels[seen[0]] if len(seen) else -1

    folds = min(_FOLDS, int(np.unique(labels, return_counts=True)[1].max()))
    if folds < 2:
        return np.where(covered, -1.0, np.nan)
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):  # rare labels are no reason to warn
        workspace.map(fold, StratifiedKFold(folds, shuffle=True, random_state=0).split(labels, labels))
    return answers


def _of_classes(
    dataset: Dataset, make: Callable[[], Any], features: Any, covered: Flags, workspace: Workspace
) -> Outcomes:
    labels = np.array(dataset.target)
    answers = _predict(make, features, labels, covered, workspace)
    return Outcomes(labels, np.arange(len(labels)), answers, np.zeros(len(labels)))


def _of_pairs(dataset: Dataset, cosines: Array, workspace: Workspace) -> Outcomes:
    gold, answers = np.array(dataset.target), np.zeros(len(cosines))
    if dataset.task == "duplicates":
        answers = _predict(_scaled_regression, cosines[:, None], gold, ~np.isnan(cosines), workspace)
    return Outcomes(gold, np.arange(len(gold)), cosines, answers)


def _vectors(model: Model, texts: Sequence[str], method: Method, unknown: dict[str, None]) -> Iterator[Floats]:
    """In batches. A text without a known word is NaN."""
    blank = np.full(model.vectors.shape[1], np.nan, np.float32)
    for part in slices(len(texts), max(1, _BATCH_CELLS // len(blank))):
        found = embed(model, texts[part], method)
        if len(unknown) < 20:
            unknown |= {word: None for each in found for word in each.unknown}
        yield np.array([blank if each.vector is None else each.vector for each in found])


def score_texts(model: Model, dataset: Dataset, workspace: Workspace, method: Method) -> Scored:
    unknown: dict[str, None] = {}
    batches = [_vectors(model, column, method, unknown) for column in dataset.inputs]
    if dataset.task != "classification":
        cosines = [pair_scores(a, b, "cosine") for a, b in zip(*batches, strict=True)]
        outcomes = _of_pairs(dataset, np.concatenate(cosines), workspace)
    elif len(dataset.target) * model.vectors.shape[1] > _MOST_CELLS:
        raise LimitError(f"Texts times dimensions are at most {_MOST_CELLS:,}. Use a dense model, or fewer texts.")
    else:
        features = np.concatenate(list(batches[0]))
        outcomes = _of_classes(dataset, _scaled_regression, features, ~np.isnan(features[:, 0]), workspace)
    return outcomes, {"unknown": list(unknown)[:20], "baseline": dataset.info["baseline"]}


def baseline(dataset: Dataset, workspace: Workspace) -> dict[str, Interval]:
    """The measures of tf-idf on the default tokeniser's words."""
    spellings, ids, starts = split_texts([text for column in dataset.inputs for text in column], "words")
    if not spellings:
        return {}
    words: dict[str, int] = {}
    columns = np.array([words.setdefault(Tokenizer().normalize(each), len(words)) for each in spellings], np.int32)
    counts = sparse.csr_array((np.ones(len(ids)), columns[ids], starts.astype(np.int32)), (len(starts) - 1, len(words)))
    counts.sum_duplicates()
    size = len(dataset.target)
    if dataset.task == "classification":
        outcomes = _of_classes(dataset, _tfidf_regression, counts, np.ones(size, np.bool_), workspace)
    else:
        rows = TfidfTransformer().fit_transform(counts)
        outcomes = _of_pairs(dataset, np.asarray(rows[:size].multiply(rows[size:]).sum(1)).ravel(), workspace)
    return measure_all(dataset.task, outcomes)
