"""Word similarity and analogies."""

from typing import Any

import numpy as np

from nearword.arrays import Longs
from nearword.evaluate.analogies import answer_analogies
from nearword.evaluate.dataset import Dataset
from nearword.evaluate.measures import Outcomes, measure_all
from nearword.model.stack import Stack
from nearword.model.stored import Model
from nearword.workspace import Workspace

_EXAMPLES = 20
Scored = tuple[Outcomes, dict[str, Any]]  # and more for the report


def _look_up(model: Model, dataset: Dataset, most_frequent: int, ignore_case: bool) -> tuple[Longs, Longs]:
    """The dataset's words as rows, -1 if unknown, and the row that each known row counts as."""
    size = min(most_frequent, len(model.words))
    rows = {word: model.row(word) for column in dataset.inputs for word in dict.fromkeys(column)}
    counts_as = np.arange(size)
    if ignore_case:
        first: dict[str, int] = {}
        counts_as = np.array([first.setdefault(word.upper(), n) for n, word in enumerate(model.words.between(0, size))])
        rows = {word: first.get((word if row is None else model.words[row]).upper()) for word, row in rows.items()}
    known = {word: -1 if row is None or row >= size else row for word, row in rows.items()}
    return np.array([[known[word] for word in column] for column in dataset.inputs]).T, counts_as


def _unknown(dataset: Dataset, rows: Longs) -> list[str]:
    return list(dict.fromkeys(dataset.inputs[column][n] for n, column in np.argwhere(rows < 0)[:1000]))[:_EXAMPLES]


def score_word_pairs(
    model: Model, dataset: Dataset, _: Workspace, most_frequent: int, ignore_case: bool, compose: bool
) -> Scored:
    rows = _look_up(model, dataset, most_frequent, ignore_case)[0]
    asked = (word for pair in zip(*dataset.inputs, strict=True) for word in pair)
    words = [word if row < 0 else model.words[row] for word, row in zip(asked, rows.ravel().tolist(), strict=True)]
    cosines = Stack(model, words).pair_scores("cosine")
    if not (compose and model.subwords):
        cosines[(rows < 0).any(1)] = np.nan
    unknown = _unknown(dataset, np.where(np.isnan(cosines)[:, None], rows, 0))
    return Outcomes(np.array(dataset.target), np.arange(len(rows)), cosines, np.zeros(len(rows))), {"unknown": unknown}


def score_analogies(
    model: Model, dataset: Dataset, workspace: Workspace, most_frequent: int, ignore_case: bool
) -> Scored:
    rows, counts_as = _look_up(model, dataset, most_frequent, ignore_case)
    covered, answers = rows.min(1) >= 0, np.full((len(rows), 2), -1)
    answers[covered] = answer_analogies(model.space, rows[covered, :3], counts_as, workspace)
    hits = np.where(covered[:, None], answers == rows[:, 3:], np.nan).astype(np.float16)
    pairs: dict[tuple[str, str], int] = {}  # questions that ask for the same pair succeed or fail together
    clusters = np.array([pairs.setdefault(pair, len(pairs)) for pair in zip(*dataset.inputs[2:], strict=True)])
    outcomes, sections = Outcomes(np.ones(len(rows), np.int8), clusters, hits[:, 0], hits[:, 1]), []
    section_of = np.array(dataset.target)
    for number, name in enumerate(dataset.groups):
        own = outcomes.among(section_of == number)
        sizes = {"rows": len(own.gold), "covered": int(own.covered.sum())}
        sections.append({"name": name, "measures": measure_all("analogy", own)} | sizes)
    wrong = np.flatnonzero(hits[:, 0] == 0)
    misses = [
        {
            "question": [column[n] for column in dataset.inputs[:3]],
            "expected": dataset.inputs[3][n],
            "answer": model.words[answers[n, 0]] if answers[n, 0] >= 0 else None,
        }
        for n in wrong[:: 1 + (len(wrong) - 1) // _EXAMPLES or 1].tolist()
    ]
    return outcomes, {"sections": sections, "misses": misses, "unknown": _unknown(dataset, rows)}
