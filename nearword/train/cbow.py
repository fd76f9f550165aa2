"""CBOW: the mean input vector of the words around a position predicts the word in it.

Mikolov et al. 2013, "Efficient Estimation of Word Representations in Vector Space", section 3.1.
As in the C tool, each position draws its window's width, and every word in the window receives the
whole gradient of the mean.
"""

from typing import NamedTuple

import numpy as np

from nearword.arrays import Floats, Longs
from nearword.kernels.jit import inlined, kernel
from nearword.kernels.random import below, random_bits
from nearword.kernels.rows import address, clear_row, scale_row
from nearword.kernels.simd import splat
from nearword.train import word2vec
from nearword.train.negative_sampling import Batch, Rows, Rule, add_target, new_batch, step
from nearword.train.replicas import Matrix
from nearword.train.rounds import Objective
from nearword.train.sampling import Chunk
from nearword.train.text import Text
from nearword.train.tiles import TILE, exchange
from nearword.train.trainer import Given, State, Training
from nearword.train.window import centre_lines, fetch_positions, reach
from nearword.workspace import Workspace


class _Context(NamedTuple):
    rows: Longs  # addresses of input rows
    inside: Floats  # 1 where a row is in a centre's window
    widths: Longs  # of the four windows


@inlined
def _list_context(chunk: Chunk, model: Rows, rule: Rule, at: int, context: _Context) -> int:
    """Draw the four windows and list their input rows, in whole tiles. Returns the rows listed."""
    left, right, widths = at, at, context.widths
    for j in range(4):
        widths[j] = rule.window if rule.is_flat else 1 + below(random_bits(rule.seed, at + j), rule.window)
        left, right = min(left, at + j - widths[j]), max(right, at + j + widths[j] + 1)
    left, right = reach(chunk, at, left, right)
    size, lines = (right - left + TILE - 1) // TILE * TILE, centre_lines(chunk, at)
    for k in range(size):
        position = left + k
        context.rows[k] = address(model.inputs, model.input_at[np.uint64(position)])
        for j in range(4):
            distance = abs(position - at - j)
            same_line = chunk.lines[np.uint64(position)] == lines[j]
            context.inside[k, j] = (distance > 0) & (distance <= widths[j]) & same_line
    return size


@kernel
def _train(chunk: Chunk, model: Rows, rule: Rule, batch: Batch, context: _Context) -> None:
    stride, hidden, gradient = model.inputs.strides[0], address(batch.hidden, 0), address(batch.hidden, 4)
    for at in range(chunk.first, chunk.last, 4):
        fetch_positions(model, at + rule.window + 4)
        size = _list_context(chunk, model, rule, at, context)
        clear_row(hidden, 4 * stride)
        for k in range(0, size, TILE):
            exchange(context.rows, k, context.inside, hidden, 0, stride)
        for j in range(4):
            count = np.float32(0)
            for k in range(size):
                count += context.inside[k, j]
            scale_row(hidden + j * stride, splat(1 / count if count else 1.0), stride)
            add_target(batch, model, j, at + j, at)
            for other in range(4):
                batch.positive[j, other] = (other == j) & (count > 0)
        step(batch, model, rule, 4, at, at - chunk.first, chunk.last - chunk.first)
        for k in range(0, size, TILE):
            exchange(context.rows, k, context.inside, 0, gradient, stride)


def train_chunk(chunk: Chunk, model: Rows, rule: Rule) -> Batch:
    size = 2 * rule.window + 8
    context = _Context(np.zeros(size, np.int64), np.zeros((size, 4), np.float32), np.zeros(4, np.int64))
    batch = new_batch(4, 1, rule, model.outputs)
    _train(chunk, model, rule, batch, context)
    return batch


# A position has one pair, so its few negatives are spread over more rows: 12 for 5.
OBJECTIVE = Objective(train_chunk, pairs=lambda window: 1, shared=2.4)


def defaults(text: Text, given: Given, threads: int) -> Given:
    return word2vec.defaults(text, given, threads, 0.075, shorter=2)  # long rounds cost it a point of analogies


def train(text: Text, settings: word2vec.Settings, workspace: Workspace, saved: State | None = None) -> Training:
    inputs = Matrix(word2vec.random_rows(len(text.words), settings))
    return word2vec.train(text, settings, OBJECTIVE, inputs, workspace, saved)
