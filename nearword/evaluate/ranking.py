"""Ranking models on the rows that all of them cover, and telling real differences from noise."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from nearword.evaluate.measures import Estimate, Outcomes, estimate, quantile, why_no_score


class Contest(NamedTuple):
    """One dataset."""

    name: str
    task: str
    measure: str
    outcomes: Mapping[str, Outcomes]  # by model


class Ranking(NamedTuple):
    items: list[dict[str, Any]]  # best first
    common: dict[str, int]
    unranked: dict[str, str]


def _unfit(contests: Sequence[Contest], models: Sequence[str], together: bool) -> dict[str, str]:
    """The models that have no score on their own rows, or `together` on the common ones, with the reason."""
    reasons = {}
    for name, task, _, outcomes in contests:
        common = np.all([outcomes[model].covered for model in models], 0)
        for model in models:
            if reason := why_no_score(task, outcomes[model].among(common if together else outcomes[model].covered)):
                reasons[model] = f"On {name}{', among the rows that all models cover' if together else ''}: {reason}"
    return reasons


def _mean(estimates: Sequence[Estimate]) -> Estimate:
    value = float(np.mean([each.value for each in estimates]))
    errors = np.concatenate([each.errors for each in estimates]) / len(estimates)
    return Estimate(value, errors, any(e.is_correlation for e in estimates), sum(each.rows for each in estimates))


def rank(contests: Sequence[Contest]) -> Ranking:
    """By the mean of the contests' measures. All contests have the same models."""
    models, unranked = list(contests[0].outcomes), dict[str, str]()
    for together in (False, True):
        unranked |= _unfit(contests, models, together)
        models = [model for model in models if model not in unranked]
    if not models:
        return Ranking([], {each.name: 0 for each in contests}, unranked)
    common = {each.name: np.all([each.outcomes[model].covered for model in models], 0) for each in contests}
    scores = {
        model: {name: estimate(task, by, outcomes[model].among(common[name])) for name, task, by, outcomes in contests}
        for model in models
    }
    means = {model: _mean(list(scores[model].values())) for model in models}
    models.sort(key=lambda model: -means[model].value)
    values, errors = np.array([means[model].value for model in models]), np.array([means[m].errors for m in models])
    products = errors @ errors.T
    variances = np.maximum(products.diagonal()[:, None] + products.diagonal() - 2 * products, 0)
    gaps, reaches = values[:, None] - values, quantile(errors.shape[1]) * np.sqrt(variances)
    if errors.shape[1] < 10:  # too few rows for their spread to mean much
        reaches = np.where(np.eye(len(models)), 0, np.maximum(reaches, 2 / np.sqrt(errors.shape[1])))
        reaches = np.maximum(reaches, np.abs(gaps))
    is_tied = np.abs(gaps) <= reaches + 1e-12
    items = [
        {
            "model": model,
            "score": means[model].interval(),
            "scores": {name: each.value for name, each in scores[model].items()},
            "behind": {"value": gaps[0, n], "low": gaps[0, n] - reaches[0, n], "high": gaps[0, n] + reaches[0, n]},
            "within_noise": bool(is_tied[0, n]),
            "tied_with": [models[other] for other in np.flatnonzero(is_tied[n]) if other != n],
            "coverage": float(np.mean([each.outcomes[model].covered.mean() for each in contests])),
        }
        for n, model in enumerate(models)
    ]
    return Ranking(items, {name: int(rows.sum()) for name, rows in common.items()}, unranked)
