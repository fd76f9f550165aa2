import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from nearword.evaluate.measures import Outcomes, estimate, measure_all


def drawn(task, size, seed):
    random = np.random.default_rng(seed)
    truth, noise = random.normal(size=(2, size))
    if task == "classification":
        gold, first = (np.digitize(each, [0, 1]) for each in (truth, truth + noise / 2))
    else:
        gold, first = (truth > 0.5) * 1 if task == "duplicates" else truth.round(1), truth + noise
    return Outcomes(gold, np.arange(size), first.astype(float), first > 1)


CASES = [
    ("word-similarity", "spearman", lambda a, b: stats.spearmanr(a, b)[0]),
    ("word-similarity", "pearson", lambda a, b: stats.pearsonr(a, b)[0]),
    ("classification", "accuracy", metrics.accuracy_score),
    ("classification", "macro_f1", lambda a, b: metrics.f1_score(a, b, average="macro")),
    ("duplicates", "auc", metrics.roc_auc_score),
]


@pytest.mark.parametrize(("task", "name", "reference"), CASES)
def test_values_are_the_libraries_and_intervals_hold_the_truth_19_times_in_20(task, name, reference):
    large = drawn(task, 100_000, 0)
    truth = estimate(task, name, large).value
    assert truth == pytest.approx(reference(large.gold, large.first))
    intervals = [estimate(task, name, drawn(task, 200, seed)).interval() for seed in range(1, 601)]
    assert 0.92 < np.mean([each["low"] <= truth <= each["high"] for each in intervals]) < 0.98


def test_repeating_a_question_does_not_narrow_its_interval():
    hits = np.arange(40) % 2.0
    once = Outcomes(np.ones(40), np.arange(40), hits, hits)
    tenfold = Outcomes._make(np.repeat(each, 10) for each in once)
    assert measure_all("analogy", tenfold)["3cosadd"] == pytest.approx(measure_all("analogy", once)["3cosadd"])


def test_rows_that_allow_no_score_give_none():
    flat = Outcomes(np.arange(5.0), np.arange(5), np.zeros(5), np.zeros(5))
    assert (
        measure_all("word-similarity", flat) == {} == measure_all("analogy", flat._replace(first=flat.first * np.nan))
    )
