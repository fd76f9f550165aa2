"""One step of negative sampling for four positions at once. Skip-gram, CBOW and fastText all end here.

Mikolov et al. 2013, "Distributed Representations of Words and Phrases", equation 4. For a hidden
vector h and an output row u, the loss is

    -positive log sigmoid(u . h) - (weight - positive) log sigmoid(-u . h)

so both move along the other by rate (positive - weight sigmoid(u . h)).
"""

import numpy as np

from nearword.arrays import Longs
from nearword.kernels.jit import inlined
from nearword.kernels.rows import address
from nearword.kernels.simd import load, sigmoid, splat, store
from nearword.train.batch import Batch, Rows, Rule, Step
from nearword.train.listing import list_coming, list_rows
from nearword.train.measuring import add_loss, sample_if_due
from nearword.train.sampling import Chunk
from nearword.train.tiles import TILE, Quartet, dots, exchange

_STALE_ROWS = 36  # most rows scored against one value of the hidden vectors; many more would overshoot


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
    size, stride = list_rows(batch, model, rule, step), model.outputs.strides[0]
    if not size:
        return
    if rule.is_measuring:
        add_loss(batch, size, step.hidden, stride)
        return
    sample_if_due(batch, size, step, chunk, stride)
    coming = list_coming(batch, model, rule, step.at + rule.window + 8, size - (step.right - step.left))
    rate = rule.first_rate + (rule.last_rate - rule.first_rate) * done / length
    _descend(batch, size, step.hidden, stride, np.float32(rate), batch.coming[:coming])
