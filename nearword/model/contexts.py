"""Questions about what occurs together, which input vectors answer against output vectors."""

from collections.abc import Sequence

import numpy as np

from nearword.arrays import Floats
from nearword.errors import InputError
from nearword.model.stored import Model, Term
from nearword.search.neighbors import Found, Search, ranked


def _inputs(model: Model, terms: Sequence[Term]) -> list[Floats]:
    if "outputs" not in model.arrays:
        raise InputError("This needs output vectors, which the model does not have. skipgram and cbow give them.")
    if "biases" in model.arrays:  # GloVe's vector is the sum of the two
        return [term.vector - model.arrays["outputs"][term.row] for term in terms]
    return [term.vector for term in terms]


def occurs_with(model: Model, term: Term, k: int) -> Found:
    """By the cosine of the word's input vector with each output vector."""
    question = term.question._replace(vectors=_inputs(model, [term]))
    return Search(model.output_space, None, k, "cosine").nearest([question])[0]


def fill_blank(model: Model, context: Sequence[Term], k: int) -> Found:
    """The likeliest words amid the context, other than its own, with their probabilities.

    A dot product says how much likelier than chance a word is, so the word's own frequency is put back.
    CBOW was trained on the context's mean. For the others each word is a separate piece of evidence.
    """
    algorithm = model.info["algorithm"]
    is_mean = algorithm == "cbow" or (algorithm.endswith("softmax") and model.info["params"].get("context") != "sum")
    hidden = np.sum(_inputs(model, context), 0) / (len(context) if is_mean else 1)
    exponent = model.setting("negative_exponent", model.setting("context_smoothing", 0.75))
    logits = model.arrays["outputs"] @ hidden * (np.log(2) if model.info["algorithm"] == "ppmi-svd" else 1)
    if not algorithm.endswith("softmax"):  # which predicts the probability itself
        logits = logits + exponent * np.log(model.frequencies)
    rows = np.delete(np.arange(len(logits)), [term.row for term in context if term.row is not None])
    if not len(rows):
        return Found([], [])
    chances = np.exp(logits[rows] - logits[rows].max())
    best = np.argpartition(-logits[rows], min(k, len(rows)) - 1)[:k]
    return ranked(rows[best], chances[best] / chances.sum(), k)
