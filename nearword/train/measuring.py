"""The loss of negative sampling and its curvature, each from a sample of steps."""

import numpy as np

from nearword.kernels.jit import inlined
from nearword.kernels.rows import add_row, address, clear_row
from nearword.kernels.simd import load, maximum, sigmoid, splat, store
from nearword.train.batch import MEASURED, Batch, Rule, Step
from nearword.train.sampling import Chunk
from nearword.train.tiles import TILE, Quartet, dots


def only_measuring(rule: Rule, chunk: Chunk) -> Rule:
    """Steps that are spread over the chunk, add up the loss and change nothing.

    The loss of a step in training is too low: its rows have just been fitted to the words around it. That
    advantage shrinks with the rate, so such a loss rises in late epochs while the model still improves.
    """
    return rule._replace(is_measuring=True, hop=max(16, (chunk.last - chunk.first) // MEASURED))


@inlined
def _score(batch: Batch, size: int, hidden: Quartet, stride: int) -> None:
    for k in range(0, size, TILE):
        store(address(batch.slopes, k), dots(batch.rows, k, hidden, stride))


@inlined
def add_loss(batch: Batch, size: int, hidden: Quartet, stride: int) -> None:
    _score(batch, size, hidden, stride)
    for k in range(size):
        for j in range(4):
            x = batch.slopes[k, j]
            softplus = max(x, np.float32(0)) + np.log(np.float32(1) + np.exp(-abs(x)))
            batch.loss[0] += batch.weight[k, j] * softplus - batch.positive[k, j] * x
            batch.loss[1] += batch.positive[k, j]


@inlined
def _sample(batch: Batch, size: int, hidden: Quartet, stride: int) -> None:
    """The four hidden vectors and four of the rows, each times the root of its curvature."""
    _score(batch, size, hidden, stride)
    bends, zero = batch.slopes, splat(0.0)
    for k in range(0, size, TILE):
        chance, weight = sigmoid(load(address(bends, k))), maximum(load(address(batch.weight, k)), zero)
        store(address(bends, k), weight * maximum(chance - chance * chance, zero))  # the second derivative
    for j in range(4):
        n = batch.counters[1]
        row, of_hidden, of_row = n * 37 % size, 0.0, 0.0
        for k in range(size):
            of_hidden += bends[k, j]
        for other in range(4):
            of_row += bends[row, other] * size / 4
        clear_row(address(batch.samples, n), 2 * stride)
        add_row(address(batch.samples, n), splat(np.sqrt(of_row)), batch.rows[row], stride)
        add_row(address(batch.samples, n) + stride, splat(np.sqrt(of_hidden)), hidden[j], stride)
        batch.counters[1] += 1


@inlined
def sample_if_due(batch: Batch, size: int, step: Step, chunk: Chunk, stride: int) -> None:
    if (step.at - chunk.first) * MEASURED >= batch.counters[1] // 4 * (chunk.last - chunk.first):
        _sample(batch, size, step.hidden, stride)
