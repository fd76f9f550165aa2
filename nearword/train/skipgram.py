"""Skip-gram: a word's input vector predicts the words around it.

Mikolov et al. 2013, "Efficient Estimation of Word Representations in Vector Space", section 3.2.
The C tool draws a window width for each position, so it pairs words d apart with chance
(window + 1 - d) / window. Here every pair is trained, with that chance as its weight.
"""

import numpy as np

from nearword.arrays import Floats
from nearword.counts.cooccurrence import Window
from nearword.kernels.jit import kernel
from nearword.kernels.rows import add_row, address, copy_row
from nearword.kernels.simd import splat
from nearword.train import word2vec
from nearword.train.negative_sampling import Batch, Rows, Rule, add_target, new_batch, step
from nearword.train.replicas import Matrix
from nearword.train.rounds import Objective
from nearword.train.sampling import Chunk
from nearword.train.text import Text
from nearword.train.trainer import Given, State, Training
from nearword.train.window import centre_lines, fetch_positions, reach
from nearword.workspace import Workspace


@kernel
def _train(chunk: Chunk, model: Rows, rule: Rule, batch: Batch, nearness: Floats) -> None:
    stride = model.inputs.strides[0]
    for at in range(chunk.first, chunk.last, 4):
        fetch_positions(model, at + rule.window + 4)
        left, right = reach(chunk, at, at - rule.window, at + 4 + rule.window)
        lines = centre_lines(chunk, at)
        for k in range(right - left):
            add_target(batch, model, k, left + k, at)
            line, near = chunk.lines[np.uint64(left + k)], nearness[np.uint64(left + k - at + rule.window)]
            for j in range(4):
                batch.positive[k, j] = near[j] * np.float32(line == lines[j])
        for j in range(4):
            copy_row(address(batch.hidden, j), address(model.inputs, model.input_at[at + j]), stride)
        step(batch, model, rule, right - left, at, at - chunk.first, chunk.last - chunk.first)
        for j in range(4):
            add_row(address(model.inputs, model.input_at[at + j]), splat(1.0), address(batch.hidden, 4 + j), stride)


def train_chunk(chunk: Chunk, model: Rows, rule: Rule) -> Batch:
    window = rule.window
    distance = np.abs(np.arange(-window, window + 4)[:, None] - np.arange(4))
    weights = Window.of(window, "none" if rule.is_flat else "linear").left
    nearness = np.pad(weights, (1, 3)).astype(np.float32)[distance]
    batch = new_batch(len(nearness), 2 * weights.sum(), rule, model.outputs)
    _train(chunk, model, rule, batch, nearness)
    return batch


# Fewer shared negatives are faster and noisier. This gives 10 at window 5 with 5 negatives.
OBJECTIVE = Objective(train_chunk, pairs=lambda window: window + 1, shared=0.33)


def defaults(text: Text, given: Given, threads: int) -> Given:
    return word2vec.defaults(text, given, threads, 0.05)


def train(text: Text, settings: word2vec.Settings, workspace: Workspace, saved: State | None = None) -> Training:
    inputs = Matrix(word2vec.random_rows(len(text.words), settings))
    return word2vec.train(text, settings, OBJECTIVE, inputs, workspace, saved)
