"""One step of negative sampling on a stored model, spelt out for teaching. The model does not change."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nearword.errors import InputError, UnknownWordError
from nearword.model.stored import Model


def _row(model: Model, word: str) -> int:
    if (row := model.row(word)) is None:
        raise UnknownWordError(word)
    return row


def _noise(model: Model, target: int, count: int, random: np.random.Generator) -> list[int]:
    weights = (model.frequencies / model.frequencies[0]) ** model.setting("negative_exponent", 0.75)
    weights[target] = 0
    return list(random.choice(len(weights), count, p=weights / weights.sum()).tolist())


def trace_step(
    model: Model, word: str, context: Sequence[str], negatives: Sequence[str] | int, rate: float, seed: int
) -> list[dict[str, Any]]:
    """Skip-gram has a pair for each word of the context. CBOW has one, from the context's mean to the word."""
    if "outputs" not in model.arrays or "negative" not in model.info["params"] or len(model.words) < 2:
        raise InputError(
            "Only a model that was trained with negative sampling can be traced: skipgram, cbow or fasttext."
        )
    random, steps = np.random.default_rng(seed), []
    is_cbow = model.info["algorithm"] == "cbow"
    for sources, target in [(list(context), word)] if is_cbow else [([word], other) for other in context]:
        hidden, rows = np.mean([model.term(each).vector for each in sources], 0), [_row(model, target)]
        rows += (
            _noise(model, rows[0], negatives, random)
            if isinstance(negatives, int)
            else [_row(model, each) for each in negatives]
        )
        outputs, labels = model.arrays["outputs"][rows], np.arange(len(rows)) == 0
        dots = (outputs @ hidden).astype(float)
        sigmoids = np.exp(-np.logaddexp(0, -dots))
        columns = (
            model.words.take(rows),
            labels.astype(int).tolist(),
            dots.tolist(),
            sigmoids.tolist(),
            (labels - sigmoids).tolist(),
        )
        table = [
            dict(zip(("word", "target", "dot", "sigmoid", "error"), line, strict=True))
            for line in zip(*columns, strict=True)
        ]
        loss = float(np.logaddexp(0, np.where(labels, -dots, dots)).sum())
        steps.append(
            {"inputs": sources, "outputs": table, "loss": loss, "input_change": rate * (labels - sigmoids) @ outputs}
        )
    return steps
