"""One step of negative sampling for four positions at once. Skip-gram, CBOW and fastText all end here.

Mikolov et al. 2013, "Distributed Representations of Words and Phrases", equation 4. For a hidden
vector h and an output row u, the loss is

    -positive log sigmoid(u . h) - (weight - positive) log sigmoid(-u . h)

so both move along the other by rate (positive - weight sigmoid(u . h)).

The C tool draws fresh negatives for every pair. Here four positions share one list of negatives,
each weighted so that the expected loss is the same (compare Ji et al. 2016, "Parallelizing Word2Vec").
"""

import math
from typing import NamedTuple

import numpy as np

from nearword.arrays import Array, Floats, Ids, Longs
from nearword.kernels.jit import inlined
from nearword.kernels.rows import add_row, address, aligned_rows, clear_row, copy_row, fetch_row
from nearword.kernels.simd import load, sigmoid, splat, store
from nearword.train.tiles import TILE, dots, exchange

# Negatives come from a pool that fits the processor's cache and is used REUSE times before the next.
POOL, REUSE = 512, 8
_MEASURED = 128  # steps of a chunk, which give the loss and its curvature closely enough
_STALE_ROWS = 36  # most rows scored against one value of the hidden vectors; many more would overshoot


class Rows(NamedTuple):
    """The part of the model that one chunk touches, and the chunk in terms of it."""

    inputs: Floats
    outputs: Floats
    input_at: Ids  # the input row of each position
    output_at: Ids
    negatives: Ids  # output rows drawn from the noise distribution: a whole number of pools


class Rule(NamedTuple):
    window: int
    negative: int
    shared: float  # rows drawn for each negative that a position is due
    first_rate: float
    last_rate: float
    seed: int
    is_flat: bool = False  # every word in the window counts alike


class Batch(NamedTuple):
    """One thread's scratch. The first four fields have a line for each output row of the step."""

    rows: Longs  # addresses
    positive: Floats
    weight: Floats
    slopes: Floats
    hidden: Floats  # four hidden vectors, their four gradients, and a copy of the first four
    listed: Longs  # for each output row, the last step in which it was a target
    counters: Longs  # negatives drawn so far, and samples taken
    loss: Array  # the summed loss of the measured steps, and their number of targets
    samples: Floats  # for the input rows, then the output rows: vectors whose mean outer product is their curvature


def new_batch(targets: int, pairs: float, rule: Rule, outputs: Floats) -> Batch:
    """Room for `targets` rows and the negatives of a position with `pairs` pairs."""
    size = targets + math.ceil(pairs * rule.negative * rule.shared) + 8
    positive, weight, slopes = (aligned_rows(1, 4 * size)[0, : 4 * size].reshape(size, 4) for _ in range(3))
    hidden, listed = aligned_rows(12, outputs.shape[1]), np.zeros(len(outputs), np.int64)
    samples = np.empty((4 * _MEASURED, 2, outputs.shape[1]), np.float32)
    tallies = np.zeros(2, np.int64), np.zeros(2)
    return Batch(np.zeros(size, np.int64), positive, weight, slopes, hidden, listed, *tallies, samples)


@inlined
def add_target(batch: Batch, model: Rows, k: int, position: int, at: int) -> None:
    """List the word at `position` as row k of the step at `at`. The caller fills `positive[k]`."""
    row = np.uint32(model.output_at[np.uint64(position)])
    batch.rows[np.uint64(k)], batch.listed[row] = address(model.outputs, row), at


@inlined
def _negative(model: Rows, pools: int, draw: int) -> np.uint32:
    pool = np.uint32(draw // (POOL * REUSE)) % np.uint32(pools)
    return np.uint32(model.negatives[np.uint64(pool * POOL + draw % POOL)])


@inlined
def _add_negatives(batch: Batch, model: Rows, rule: Rule, targets: int, at: int) -> int:
    """Give each position `negative` negatives for each of its pairs, as weights. Returns the rows listed."""
    rows, positive, weight = batch.rows, batch.positive, batch.weight
    a = b = c = d = np.float32(0)
    for k in range(targets):
        a, b, c, d = a + positive[k, 0], b + positive[k, 1], c + positive[k, 2], d + positive[k, 3]
        for j in range(4):
            weight[k, j] = positive[k, j]
    pairs, most = (a, b, c, d), max(a, b, c, d)
    if most == 0:
        return 0
    size = (targets + math.ceil(most * rule.negative * rule.shared - 0.01) + 3) // 4 * 4
    each, pools = np.float32(rule.negative / (size - targets)), len(model.negatives) // POOL
    first = batch.counters[0] - targets
    for k in range(targets, size):
        row = _negative(model, pools, first + k)
        fetch_row(address(model.outputs, _negative(model, pools, first + k + size - targets)), model.outputs.strides[0])
        rows[k] = address(model.outputs, row)
        for j in range(4):
            positive[k, j], weight[k, j] = 0, pairs[j] * each
        if batch.listed[row] == at:  # as in the C tool, a pair's own target is not its negative
            for target in range(targets):
                for j in range(4):
                    weight[k, j] -= positive[target, j] * each * (rows[target] == rows[k])
    batch.counters[0] += size - targets
    return size


@inlined
def _measure(batch: Batch, size: int) -> None:
    for k in range(0, size, TILE):
        store(address(batch.slopes, k), dots(batch.rows, k, address(batch.hidden, 0), batch.hidden.strides[0]))
    for k in range(size):
        for j in range(4):
            x = batch.slopes[k, j]
            small = np.exp(-abs(x))
            softplus = max(x, np.float32(0)) + np.log(np.float32(1) + small)
            batch.loss[0] += batch.weight[k, j] * softplus - batch.positive[k, j] * x
            batch.loss[1] += batch.positive[k, j]
            batch.slopes[k, j] = max(batch.weight[k, j], 0) * small / (1 + small) ** 2  # the second derivative


@inlined
def _sample(batch: Batch, size: int) -> None:
    """After `_measure`: the four hidden vectors and four of the rows, each times the root of its curvature."""
    stride, bends = batch.hidden.strides[0], batch.slopes
    for j in range(4 if size else 0):
        n = batch.counters[1]
        row, of_hidden, of_row = n * 37 % size, 0.0, 0.0
        for k in range(size):
            of_hidden += bends[k, j]
        for other in range(4):
            of_row += bends[row, other] * size / 4
        clear_row(address(batch.samples, n), 2 * stride)
        add_row(address(batch.samples, n), splat(np.sqrt(of_row)), batch.rows[row], stride)
        add_row(address(batch.samples, n) + stride, splat(np.sqrt(of_hidden)), address(batch.hidden, j), stride)
        batch.counters[1] += 1


@inlined
def _descend(batch: Batch, size: int, rate: float) -> None:
    rows, stride = batch.rows, batch.hidden.strides[0]
    hidden, gradient, start = address(batch.hidden, 0), address(batch.hidden, 4), address(batch.hidden, 8)
    # A long list is dealt out into several passes, each with its share of targets and negatives.
    passes = (size + _STALE_ROWS - 1) // _STALE_ROWS
    if passes > 1:
        copy_row(start, hidden, 4 * stride)
    for n in range(passes):
        if n:
            copy_row(hidden, start, 4 * stride)
            add_row(hidden, splat(1.0), gradient, 4 * stride)
        for k in range(n * TILE, size, passes * TILE):
            store(address(batch.slopes, k), dots(rows, k, hidden, stride))
        for k in range(n * TILE, size, passes * TILE):  # in a loop of their own, the sigmoids overlap
            positive, weight = load(address(batch.positive, k)), load(address(batch.weight, k))
            error = positive - weight * sigmoid(load(address(batch.slopes, k)))
            store(address(batch.slopes, k), splat(rate) * error)
        for k in range(n * TILE, size, passes * TILE):
            exchange(rows, k, batch.slopes, gradient, hidden, stride)


@inlined
def step(batch: Batch, model: Rows, rule: Rule, targets: int, at: int, done: int, length: int) -> None:
    """Update the output rows, and leave the hidden vectors' gradients in `hidden[4:8]`.

    This is the step at position `at`, after `done` of the chunk's `length` positions.
    """
    clear_row(address(batch.hidden, 4), 4 * batch.hidden.strides[0])
    size = _add_negatives(batch, model, rule, targets, at)
    if done // 4 % (1 + length // (4 * _MEASURED)) == 0:
        _measure(batch, size)
        _sample(batch, size)
    _descend(batch, size, rule.first_rate + (rule.last_rate - rule.first_rate) * done / length)
