"""CBOW: the mean input vector of the words around a position predicts the word in it.

Mikolov et al. 2013, "Efficient Estimation of Word Representations in Vector Space", section 3.1.
As in the C tool, each position draws its window's width, and every word in the window receives the
whole gradient of the mean.
"""

from typing import NamedTuple

import numpy as np

from nearword.arrays import Floats, Ids, Longs
from nearword.kernels.jit import inlined, kernel
from nearword.kernels.random import below, random_bits
from nearword.kernels.rows import address, aligned_rows
from nearword.kernels.simd import cycled, load, maximum, minimum, same, splat, store
from nearword.train import word2vec
from nearword.train.batch import Batch, Rows, Rule, Step, new_batch
from nearword.train.negative_sampling import take_step
from nearword.train.replicas import Matrix
from nearword.train.rounds import Objective
from nearword.train.sampling import Chunk
from nearword.train.text import Text
from nearword.train.tiles import TILE, column_totals, gather, new_cells, quartet, scatter
from nearword.train.trainer import Given, State, Training
from nearword.train.window import centre_lines, distances, reach, same_line
from nearword.workspace import Workspace

_FAR = 1e9


class _Context(NamedTuple):
    """The first three fields have a line for each position around the centres."""

    rows: Longs  # addresses of input rows
    inside: Floats  # 1 where a row is in a centre's window
    shares: Floats  # its part in the window's mean
    distances: Floats  # _FAR from a centre to itself
    widths: Floats  # of the four windows
    means: Floats  # the four hidden vectors, then their values before the step
    scratch: Ids


@inlined
def _draw_windows(chunk: Chunk, rule: Rule, at: int, widths: Floats) -> tuple[int, int]:
    """Returns the positions that they cover."""
    left = right = at
    for j in range(4):
        width = rule.window if rule.is_flat else 1 + below(random_bits(rule.seed, at + j), rule.window)
        widths[j], left, right = width, min(left, at + j - width), max(right, at + j + width + 1)
    return reach(chunk, at, left, right)


@inlined
def _list_context(chunk: Chunk, model: Rows, rule: Rule, at: int, context: _Context, positive: Floats) -> int:
    """List the input rows in the four windows, and return their number. A centre with a context is its own target."""
    left, right = _draw_windows(chunk, rule, at, context.widths)
    centres, one, counts = centre_lines(chunk, at, context.scratch), splat(1.0), splat(0.0)
    for k in range(0, right - left, TILE):
        for i in range(TILE):
            context.rows[np.uint64(k + i)] = address(model.inputs, model.input_at[np.uint64(left + k + i)])
        distance = load(address(context.distances, left + k - at + rule.window))
        inside = same(minimum(distance, cycled(address(context.widths, 0))), distance)
        store(address(context.inside, k), inside * same_line(chunk, left + k, centres))
        counts = counts + load(address(context.inside, k))
    counts = column_totals(counts, address(context.shares, 0))
    for k in range(0, right - left, TILE):
        store(address(context.shares, k), load(address(context.inside, k)) * (one / maximum(counts, one)))
    for k in range(0, 4, TILE):
        itself = same(load(address(context.distances, rule.window + k)), splat(_FAR))
        store(address(positive, k), itself * minimum(counts, one))
    return right - left


@kernel
def _train(chunk: Chunk, model: Rows, rule: Rule, batch: Batch, context: _Context) -> None:
    stride, hidden, before = model.inputs.strides[0], quartet(context.means, 0), quartet(context.means, 4)
    for at in range(chunk.first, chunk.last, rule.hop):
        size = _list_context(chunk, model, rule, at, context, batch.positive)
        gather(context.rows, size, context.shares, hidden, before, stride)
        take_step(batch, model, rule, Step(at, hidden, at, at + 4), chunk)
        scatter(context.rows, size, context.inside, hidden, before, stride)


def train_chunk(chunk: Chunk, model: Rows, rule: Rule) -> Batch:
    apart = distances(rule.window).astype(np.float32)
    apart[apart == 0] = _FAR
    lists = np.zeros(len(apart), np.int64), new_cells(len(apart)), new_cells(len(apart))
    means = aligned_rows(8, model.inputs.shape[1])
    batch = new_batch(4, 1, rule, model.outputs)
    _train(chunk, model, rule, batch, _Context(*lists, apart, np.zeros(4, np.float32), means, np.zeros(4, np.int32)))
    return batch


# A position has one pair, so its few negatives are spread over more rows: 12 for 5.
# A word sums the steps of its whole window, so negatives that were held would add up to more noise.
OBJECTIVE = Objective(train_chunk, pairs=lambda window: 1, shared=2.4, held=0)


def defaults(text: Text, given: Given, threads: int) -> Given:
    return word2vec.defaults(text, given, threads, 0.075, shorter=2)  # long rounds cost it a point of analogies


def train(text: Text, settings: word2vec.Settings, workspace: Workspace, saved: State | None = None) -> Training:
    inputs = Matrix(word2vec.random_rows(len(text.words), settings))
    return word2vec.train(text, settings, OBJECTIVE, inputs, workspace, saved)
