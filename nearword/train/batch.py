"""What a step of negative sampling works on."""

import math
from typing import NamedTuple

import numpy as np

from nearword.arrays import Array, Floats, Ids, Longs
from nearword.train.tiles import Quartet, new_cells

MEASURED = 128  # steps of a chunk, which give the loss and its curvature closely enough


class Rows(NamedTuple):
    """The part of the model that one chunk touches, and the chunk in terms of it."""

    inputs: Floats
    outputs: Floats
    input_at: Ids  # the input row of each position
    output_at: Ids
    negatives: Ids  # output rows drawn from the noise distribution, as many as `negatives_due` says


class Rule(NamedTuple):
    window: int
    negative: int
    shared: float  # rows drawn for each negative that a position is due
    first_rate: float
    last_rate: float
    seed: int
    is_flat: bool = False  # every word in the window counts alike
    held: int = 0  # a negative stays on the list for 2 ** held steps in a row; at most 3
    hop: int = 4  # positions from one step to the next
    is_measuring: bool = False  # steps add up the loss, and change nothing


class Batch(NamedTuple):
    """One thread's scratch. The first four fields have a line for each output row of the step."""

    rows: Longs  # addresses
    positive: Floats
    weight: Floats
    slopes: Floats
    coming: Longs  # addresses of rows that a later step needs
    counters: Longs  # negatives used so far, and samples taken
    loss: Array  # if measuring, the summed loss and its number of targets
    samples: Floats  # for the input rows, then the output rows: vectors whose mean outer product is their curvature


class Step(NamedTuple):
    at: int  # the first of four positions
    hidden: Quartet  # their hidden vectors
    left: int  # the words at [left, right) are the targets, for which the caller fills `positive` in whole tiles
    right: int


def new_batch(targets: int, pairs: float, rule: Rule, outputs: Floats) -> Batch:
    """Room for `targets` rows and the negatives of a position with `pairs` pairs."""
    size = targets + math.ceil(pairs * rule.negative * rule.shared) + 16
    samples = np.empty((4 * MEASURED, 2, outputs.shape[1]), np.float32)
    tallies = np.zeros(2, np.int64), np.zeros(2)
    rows, coming = np.zeros((2, size), np.int64)
    return Batch(rows, new_cells(size), new_cells(size), new_cells(size), coming, *tallies, samples)
