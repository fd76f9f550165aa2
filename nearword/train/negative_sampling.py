"""One step of negative sampling for four positions at once. Skip-gram, CBOW and fastText all end here.

Mikolov et al. 2013, "Distributed Representations of Words and Phrases", equation 4. For a hidden
vector h and an output row u, the loss is

    -positive log sigmoid(u . h) - (weight - positive) log sigmoid(-u . h)

so both move along the other by rate (positive - weight sigmoid(u . h)).

The C tool draws fresh negatives for every pair. Here four positions share one list of negatives,
each weighted so that the expected loss is the same (compare Ji et al. 2016, "Parallelizing Word2Vec").
The list slides along a stream of draws, so a row serves several steps while it is in the nearest cache.
"""

import math
from typing import NamedTuple

import numpy as np

from nearword.arrays import Array, Floats, Ids, Longs
from nearword.kernels.jit import inlined
from nearword.kernels.rows import add_row, address, clear_row
from nearword.kernels.simd import Lanes, cycled, load, same, sigmoid, splat, store, stretched, total
from nearword.train.sampling import Chunk
from nearword.train.tiles import TILE, Quartet, column_totals, dots, exchange, new_cells

# A negative is listed in REUSE steps. If not in a row, then it comes round again in a pool that fits the cache.
_POOL, _REUSE = 512, 8
_MEASURED = 128  # steps of a chunk, which give the loss and its curvature closely enough
_STALE_ROWS = 36  # most rows scored against one value of the hidden vectors; many more would overshoot


class Rows(NamedTuple):
    """The part of the model that one chunk touches, and the chunk in terms of it."""

    inputs: Floats
    outputs: Floats
    input_at: Ids  # the input row of each position
    output_at: Ids
    negatives: Ids  # output rows drawn from the noise distribution, at least `negatives_due(1, ...)`


class Rule(NamedTuple):
    window: int
    negative: int
    shared: float  # rows drawn for each negative that a position is due
    first_rate: float
    last_rate: float
    seed: int
    is_flat: bool = False  # every word in the window counts alike
    held: int = 0  # a negative stays on the list for 2 ** held steps in a row
    hop: int = 4  # positions from one step to the next


class Batch(NamedTuple):
    """One thread's scratch. The first four fields have a line for each output row of the step."""

    rows: Longs  # addresses
    positive: Floats
    weight: Floats
    slopes: Floats
    coming: Longs  # addresses of rows that a later step needs
    counters: Longs  # negatives used so far, and samples taken
    loss: Array  # the summed loss of the measured steps, and their number of targets
    samples: Floats  # for the input rows, then the output rows: vectors whose mean outer product is their curvature


class Step(NamedTuple):
    at: int  # the first of four positions
    hidden: Quartet  # their hidden vectors
    left: int  # the words at [left, right) are the targets, for which the caller fills `positive` in whole tiles
    right: int


def negatives_due(steps: int, pairs: float, rule: Rule) -> int:
    """The draws that so many steps slide over, if a position has `pairs` pairs."""
    return math.ceil((pairs * rule.negative * rule.shared + 8) * (3 + steps / _REUSE)) + 2 * _POOL


def only_measuring(rule: Rule, chunk: Chunk) -> Rule:
    """Steps that are spread over the chunk and change nothing.

    The loss of a step in training is too low: its rows have just been fitted to the words around it. That
    advantage shrinks with the rate, so such a loss rises in late epochs while the model still improves.
    """
    return rule._replace(first_rate=0.0, last_rate=0.0, hop=4 + (chunk.last - chunk.first) // _MEASURED // 4 * 4)


def new_batch(targets: int, pairs: float, rule: Rule, outputs: Floats) -> Batch:
    """Room for `targets` rows and the negatives of a position with `pairs` pairs."""
    size = targets + math.ceil(pairs * rule.negative * rule.shared) + 16
    samples = np.empty((4 * _MEASURED, 2, outputs.shape[1]), np.float32)
    tallies = np.zeros(2, np.int64), np.zeros(2)
    rows, coming = np.zeros((2, size), np.int64)
    return Batch(rows, new_cells(size), new_cells(size), new_cells(size), coming, *tallies, samples)


@inlined
def _place(used: int, rule: Rule) -> int:
    """Where the list starts among the draws, once so many negatives have been used."""
    return used // (_POOL * _REUSE) * _POOL + (used >> rule.held) % _POOL


@inlined
def _list_targets(batch: Batch, model: Rows, step: Step) -> Lanes:
    """Returns the pairs of each position, which are left in `slopes[0]` too."""
    pairs = splat(0.0)
    for k in range(0, step.right - step.left, TILE):
        for i in range(TILE):
            batch.rows[np.uint64(k + i)] = address(model.outputs, model.output_at[np.uint64(step.left + k + i)])
        store(address(batch.weight, k), load(address(batch.positive, k)))
        pairs = pairs + load(address(batch.positive, k))
    return column_totals(pairs, address(batch.slopes, 0))


@inlined
def _spare_targets(batch: Batch, targets: int, size: int, each: np.float32) -> None:
    """As in the C tool, a pair's own target is not its negative."""
    for k in range(targets, size):
        for target in range(targets):
            if batch.rows[np.uint64(target)] == batch.rows[np.uint64(k)]:
                for j in range(4):
                    batch.weight[k, j] -= batch.positive[target, j] * each


@inlined
def _list_rows(batch: Batch, model: Rows, rule: Rule, step: Step) -> int:
    """Give each position `negative` negatives for each of its pairs, as weights. Returns the rows listed."""
    pairs, targets, sums = _list_targets(batch, model, step), step.right - step.left, batch.slopes
    most = max(sums[0, 0], sums[0, 1], sums[0, 2], sums[0, 3])
    if most == 0:
        return 0
    size = (targets + math.ceil(most * rule.negative * rule.shared - 0.01) + 3) // 4 * 4
    count = size - targets
    if _place(batch.counters[0], rule) + 3 * count + _POOL + 8 > len(model.negatives):
        batch.counters[0] = 0
    first, each, clashes = _place(batch.counters[0], rule), np.float32(rule.negative) / np.float32(count), splat(0.0)
    batch.counters[0] += count
    for k in range(0, count, TILE):
        for i in range(TILE):
            batch.rows[np.uint64(targets + k + i)] = address(model.outputs, model.negatives[np.uint64(first + k + i)])
        store(address(batch.positive, targets + k), splat(0.0))
        store(address(batch.weight, targets + k), pairs * splat(each))
        for position in range(step.left, step.right, 4):
            drawn = stretched(address(model.negatives, first + k))
            clashes = clashes + same(drawn, cycled(address(model.output_at, position)))
    if total(clashes):
        _spare_targets(batch, targets, size, each)
    return size


@inlined
def _list_coming(batch: Batch, model: Rows, rule: Rule, position: int, count: int) -> int:
    """The rows of four positions, and the negatives that join a list of `count` next."""
    for j in range(4):
        batch.coming[j] = address(model.inputs, model.input_at[np.uint64(position + j)])
        batch.coming[4 + j] = address(model.outputs, model.output_at[np.uint64(position + j)])
    new = ((count - 1) >> rule.held) + 1
    first = _place(batch.counters[0], rule) + count - new
    for n in range(new):
        batch.coming[np.uint64(8 + n)] = address(model.outputs, model.negatives[np.uint64(first + n)])
    return 8 + new


@inlined
def _measure(batch: Batch, size: int, hidden: Quartet, stride: int) -> None:
    for k in range(0, size, TILE):
        store(address(batch.slopes, k), dots(batch.rows, k, hidden, stride))
    for k in range(size):
        for j in range(4):
            x = batch.slopes[k, j]
            small = np.exp(-abs(x))
            softplus = max(x, np.float32(0)) + np.log(np.float32(1) + small)
            batch.loss[0] += batch.weight[k, j] * softplus - batch.positive[k, j] * x
            batch.loss[1] += batch.positive[k, j]
            batch.slopes[k, j] = max(batch.weight[k, j], 0) * small / (1 + small) ** 2  # the second derivative


@inlined
def _sample(batch: Batch, size: int, hidden: Quartet, stride: int) -> None:
    """After `_measure`: the four hidden vectors and four of the rows, each times the root of its curvature."""
    bends = batch.slopes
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
def _descend(batch: Batch, size: int, hidden: Quartet, stride: int, rate: np.float32, coming: Longs) -> None:
    # A long list is dealt out into several passes, each with its share of targets and negatives.
    apart = (size + _STALE_ROWS - 1) // _STALE_ROWS * TILE
    for first in range(0, apart, TILE):
        k = first
        while k < size:
            store(address(batch.slopes, k), dots(batch.rows, k, hidden, stride))
            k += apart
        k = first
        while k < size:  # in a loop of their own, the sigmoids overlap
            positive, weight = load(address(batch.positive, k)), load(address(batch.weight, k))
            error = positive - weight * sigmoid(load(address(batch.slopes, k)))
            store(address(batch.slopes, k), splat(rate) * error)
            k += apart
        exchange(batch.rows, (first, size, apart), batch.slopes, hidden, stride, coming)
        coming = coming[:0]


@inlined
def take_step(batch: Batch, model: Rows, rule: Rule, step: Step, chunk: Chunk) -> None:
    """Update the hidden vectors and the output rows."""
    done, length = step.at - chunk.first, chunk.last - chunk.first
    size, stride = _list_rows(batch, model, rule, step), model.outputs.strides[0]
    if not size:
        return
    if done * _MEASURED >= batch.counters[1] // 4 * length:
        _measure(batch, size, step.hidden, stride)
        _sample(batch, size, step.hidden, stride)
    coming = _list_coming(batch, model, rule, step.at + rule.window + 8, size - (step.right - step.left))
    rate = rule.first_rate + (rule.last_rate - rule.first_rate) * done / length
    _descend(batch, size, step.hidden, stride, np.float32(rate), batch.coming[:coming])
