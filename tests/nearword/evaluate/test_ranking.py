import numpy as np

from nearword.evaluate.measures import Outcomes
from nearword.evaluate.ranking import Contest, rank


def ranked(gold, **answers):
    outcomes = {name: Outcomes(gold, np.arange(len(gold)), each, each) for name, each in answers.items()}
    return rank([Contest("pairs", "word-similarity", "spearman", outcomes)])


def test_models_are_compared_on_common_rows_so_skipping_hard_ones_does_not_win():
    gold, noise = np.random.default_rng(0).normal(size=(2, 400))
    is_hard = np.arange(400) < 200
    thorough, choosy = np.where(is_hard, noise, gold + noise / 4), np.where(is_hard, np.nan, gold + noise)
    items, common, unranked = ranked(gold, choosy=choosy, thorough=thorough, foreign=noise * np.nan)
    assert [(each["model"], each["coverage"], each["within_noise"]) for each in items] == [
        ("thorough", 1, True),
        ("choosy", 0.5, False),
    ]
    assert (common, list(unranked)) == ({"pairs": 200}, ["foreign"])


def test_equally_good_models_are_told_apart_one_time_in_twenty():
    verdicts = []
    for seed in range(500):
        gold, shared, a, b = np.random.default_rng(seed).normal(size=(4, 150))
        verdicts.append(ranked(gold, a=gold + shared + a / 3, b=gold + shared + b / 3).items[1]["within_noise"])
    assert 0.92 < np.mean(verdicts) < 0.98


def test_a_handful_of_rows_decides_nothing():
    gold = np.arange(4.0)
    assert ranked(gold, right=gold, wrong=-gold).items[1]["tied_with"] == ["right"]
