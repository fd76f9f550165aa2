"""Skip-gram: a word's input vector predicts the words around it.

Mikolov et al. 2013, "Efficient Estimation of Word Representations in Vector Space", section 3.2.
The C tool draws a window width for each position, so it pairs words d apart with chance
(window + 1 - d) / window. Here every pair is trained, with that chance as its weight.
"""

from functools import cache

import numpy as np

from nearword.arrays import Floats, Ids
from nearword.counts.cooccurrence import Window
from nearword.kernels.jit import inlined, kernel
from nearword.kernels.rows import address
from nearword.kernels.simd import LANES, Lanes, cycled, load, maximum, same, splat, store, stretched
from nearword.train import word2vec
from nearword.train.batch import Batch, Rows, Rule, Step, new_batch
from nearword.train.negative_sampling import take_step
from nearword.train.replicas import Matrix
from nearword.train.rounds import Objective
from nearword.train.sampling import Chunk
from nearword.train.text import Text
from nearword.train.tiles import TILE, column_totals
from nearword.train.trainer import Given, State, Training
from nearword.train.window import centre_lines, distances, reach, same_line
from nearword.workspace import Workspace


@inlined
def _restraint(chunk: Chunk, at: int, centres: Lanes, scratch: Ids) -> Lanes:
    """Centres that are one word all step from the same place, and overshoot. Three or four count as two."""
    words, repeats = cycled(address(chunk.words, at)), splat(0.0)
    for k in range(0, 4, TILE):
        repeats = repeats + same(stretched(address(chunk.words, at + k)), words) * same_line(chunk, at + k, centres)
    return splat(2.0) / maximum(column_totals(repeats, address(scratch, 0)), splat(2.0))


@kernel
def _train(chunk: Chunk, model: Rows, rule: Rule, batch: Batch, nearness: Floats, scratch: Ids) -> None:
    for at in range(chunk.first, chunk.last, rule.hop):
        left, right = reach(chunk, at, at - rule.window, at + 4 + rule.window)
        centres = centre_lines(chunk, at, scratch)
        restraint = _restraint(chunk, at, centres, scratch)
        for position in range(left, right, TILE):
            near = restraint * load(address(nearness, position - at + rule.window))
            store(address(batch.positive, position - left), near * same_line(chunk, position, centres))
        rows, words = model.inputs, model.input_at[np.uint64(at) :]
        hidden = address(rows, words[0]), address(rows, words[1]), address(rows, words[2]), address(rows, words[3])
        take_step(batch, model, rule, Step(at, hidden, left, right), chunk)


@cache
def _nearness(window: int, is_flat: bool) -> tuple[Floats, float]:
    """The weight at each of `distances`, and their sum for one centre."""
    weights = Window.of(window, "none" if is_flat else "linear").left
    return np.pad(weights, (1, 8)).astype(np.float32)[distances(window)], 2 * weights.sum()


def train_chunk(chunk: Chunk, model: Rows, rule: Rule) -> Batch:
    nearness, pairs = _nearness(rule.window, rule.is_flat)
    batch = new_batch(len(nearness), pairs, rule, model.outputs)
    _train(chunk, model, rule, batch, nearness, np.zeros(LANES, np.int32))
    return batch


# Fewer shared negatives are faster and noisier. This gives 10 at window 5 with 5 negatives.
OBJECTIVE = Objective(train_chunk, pairs=lambda window: window + 1, shared=0.33, held=3)


def defaults(text: Text, given: Given, threads: int) -> Given:
    return word2vec.defaults(text, given, threads, 0.05)


def train(text: Text, settings: word2vec.Settings, workspace: Workspace, saved: State | None = None) -> Training:
    inputs = Matrix(word2vec.random_rows(len(text.words), settings))
    return word2vec.train(text, settings, OBJECTIVE, inputs, workspace, saved)
