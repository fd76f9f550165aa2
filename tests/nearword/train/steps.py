"""One step of negative sampling in plain NumPy, and a tiny model to take it on."""

import numpy as np
from scipy.special import expit

from nearword.arrays import BREAK
from nearword.kernels.rows import aligned_rows
from nearword.train.batch import Rows
from nearword.train.sampling import keep_chances, subsample

NOISE = 9  # the one word that is drawn as a negative


def tiny(tokens, span, window, dim):
    stream = np.array([*tokens, BREAK], np.int32)
    chunk = subsample(stream, span, keep_chances(np.ones(10), 0), 0, window)
    inputs, outputs = aligned_rows(10, dim), aligned_rows(10, dim)
    inputs[:, :dim], outputs[:, :dim] = np.random.default_rng(dim).normal(0, dim**-0.3, (2, 10, dim))
    return chunk, Rows(inputs, outputs, chunk.words, chunk.words, np.full(2048, NOISE, np.int32))


def gradients(hidden, outputs, target, negative):
    """For the hidden vector and for every output row, and the loss."""
    right, wrong = expit(outputs[target] @ hidden), expit(outputs[NOISE] @ hidden)
    errors = np.zeros(len(outputs))
    errors[[target, NOISE]] = 1 - right, -negative * wrong
    return errors @ outputs, np.outer(errors, hidden), -np.log(right) - negative * np.log(1 - wrong)
