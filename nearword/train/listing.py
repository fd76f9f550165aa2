"""The output rows of one step: its targets, then its negatives.

The C tool draws fresh negatives for every pair. Here four positions share one list of negatives,
each weighted so that the expected loss is the same (compare Ji et al. 2016, "Parallelizing Word2Vec").
The list slides along a stream of draws, so a row may serve several steps while it is in the nearest cache.
"""

import math

import numpy as np

from nearword.kernels.jit import inlined
from nearword.kernels.rows import address
from nearword.kernels.simd import Lanes, cycled, load, same, splat, store, stretched, total
from nearword.train.batch import Batch, Rows, Rule, Step
from nearword.train.tiles import TILE, column_totals

# A negative is listed in REUSE steps. If not in a row, then it comes round again in a pool that fits the cache.
_POOL, _REUSE = 512, 8


def negatives_due(steps: int, pairs: float, rule: Rule) -> int:
    """The draws that so many steps slide over, if a position has `pairs` pairs."""
    return math.ceil((pairs * rule.negative * rule.shared + 8) * (3 + steps / _REUSE)) + 3 * _POOL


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
def list_rows(batch: Batch, model: Rows, rule: Rule, step: Step) -> int:
    """Give each position `negative` negatives for each of its pairs, as weights. Returns the rows listed."""
    pairs, targets, sums = _list_targets(batch, model, step), step.right - step.left, batch.slopes
    most = max(sums[0, 0], sums[0, 1], sums[0, 2], sums[0, 3])
    if most == 0:
        return 0
    size: int = (targets + math.ceil(most * rule.negative * rule.shared - 0.01) + 3) // 4 * 4
    count = size - targets
    if _place(batch.counters[0], rule) + 2 * count + 2 * _POOL + 8 > len(model.negatives):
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
def list_coming(batch: Batch, model: Rows, rule: Rule, position: int, count: int) -> int:
    """The rows of four positions, and as many fresh draws as a step with `count` negatives uses up."""
    for j in range(4):
        batch.coming[j] = address(model.inputs, model.input_at[np.uint64(position + j)])
        batch.coming[4 + j] = address(model.outputs, model.output_at[np.uint64(position + j)])
    ahead = count + 2 if 1 << rule.held == _REUSE else _POOL
    new, first = (count + _REUSE - 1) // _REUSE, (batch.counters[0] - count) // _REUSE + ahead
    for n in range(new):
        batch.coming[np.uint64(8 + n)] = address(model.outputs, model.negatives[np.uint64(first + n)])
    return 8 + new
