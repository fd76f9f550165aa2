"""A model's report on one dataset."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nearword.errors import InputError
from nearword.evaluate.dataset import Dataset
from nearword.evaluate.measures import Outcomes, main_measure, measure_all, why_no_score
from nearword.evaluate.settings import is_about_words, settings_of
from nearword.evaluate.words import Scored, score_analogies, score_word_pairs
from nearword.model.stored import Model
from nearword.workspace import Workspace


def _outcomes(model: Model, dataset: Dataset, settings: dict[str, Any], workspace: Workspace) -> Scored:
    if is_about_words(dataset.task):
        scorer = score_analogies if dataset.task == "analogy" else score_word_pairs
        return scorer(model, dataset, workspace, **settings)
    from nearword.evaluate.texts import score_texts  # scikit-learn is slow to import

    return score_texts(model, dataset, workspace, **settings)


def score(model: Model, dataset: Dataset, given: Mapping[str, Any], workspace: Workspace) -> Scored:
    """A dataset that the model cannot be scored on gets a report with the reason, so no trained model is lost."""
    task, settings, size = dataset.task, settings_of(dataset.task, given), len(dataset.target)
    try:
        outcomes, more = _outcomes(model, dataset, settings, workspace)
    except InputError as error:
        outcomes, more = Outcomes._make([np.full(size, np.nan)] * 4), {"reason": str(error)}
    covered = int(outcomes.covered.sum())
    report = {"task": task, "settings": settings, "rows": size, "covered": covered, "coverage": covered / size}
    report |= {"measure": main_measure(task), "measures": measure_all(task, outcomes)}
    return outcomes, report | {"reason": why_no_score(task, outcomes.among(outcomes.covered))} | more
