"""The schedule that skip-gram, CBOW and fastText share.

An epoch visits the text's chunks in a random order, at a rate that falls linearly to zero over the run.
In a round, each replica trains one chunk and the results are merged. Every random choice derives
from (seed, epoch, chunk), so the number of threads changes only the speed.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from nearword.arrays import Floats
from nearword.kernels.random import derive_seed
from nearword.kernels.rows import aligned_rows
from nearword.train import defaults as usual
from nearword.train.negative_sampling import POOL, REUSE, Batch, Rows, Rule
from nearword.train.replicas import Change, Matrix, localise
from nearword.train.sampling import Chunk, alias_table, draw, keep_chances, subsample
from nearword.train.text import Text
from nearword.train.trainer import Given, Progress, State, Training, Vectors, check_loss, moved, restore
from nearword.workspace import Workspace, shares

_MOST_POOLS = 1024


@dataclass(frozen=True)
class Settings:
    dim: int
    window: int
    distance_weighting: str
    negative: int
    negative_exponent: float
    sample: float
    epochs: int
    learning_rate: float
    seed: int
    replicas: int
    round_tokens: int  # most tokens that one replica trains between merges


class Objective(NamedTuple):
    train_chunk: Callable[[Chunk, Rows, Rule], Batch]
    pairs: Callable[[int], int]  # how many one position has, given the window
    shared: float  # see `Rule`


def defaults(text: Text, threads: int) -> Given:
    # Merges lose quality when there are many replicas or few rounds.
    replicas = usual.clamp(len(text.tokens) // 100_000, 1, min(threads, 4))
    return {
        "dim": usual.dim(text.counts),
        "window": 5,
        "distance_weighting": "linear",
        "seed": 1,
        "negative": 10,
        "negative_exponent": 0.75,
        "sample": usual.sample(text.counts),
        "epochs": usual.epochs(text.counts),
        "replicas": replicas,
        "round_tokens": usual.clamp(len(text.tokens) // (4 * replicas**2), 2048, 1 << 20),
    }


def random_rows(count: int, settings: Settings) -> Floats:
    """Uniform in (-1 / dim, 1 / dim). The first rows do not depend on `count`."""
    rows = aligned_rows(count, settings.dim)
    random = np.random.default_rng(settings.seed)
    for part in shares(count, 16):
        rows[part, : settings.dim] = (random.random(rows[part, : settings.dim].shape, np.float32) - 0.5) * (
            2 / settings.dim
        )
    return rows


class _Run:
    def __init__(self, text: Text, settings: Settings, objective: Objective, inputs: Matrix) -> None:
        self.text, self.settings, self.objective, self.inputs = text, settings, objective, inputs
        self.outputs = Matrix(aligned_rows(len(text.words), settings.dim))
        self.keep = keep_chances(text.counts, settings.sample)
        self.noise = alias_table((text.counts / text.counts[0]) ** settings.negative_exponent)
        self.rounds = math.ceil(len(text.tokens) / (settings.round_tokens * settings.replicas))  # per epoch
        self.chunks = shares(len(text.tokens), self.rounds * settings.replicas)

    def train_replica(self, number: int, task: tuple[int, int]) -> tuple[Change, Change, Floats]:
        """Train one chunk of round `number` on a private copy of the rows that it touches."""
        settings, (replica, index) = self.settings, task
        epoch, size = number // self.rounds, len(self.text.words)
        chunk = subsample(
            self.text.tokens, self.chunks[index], self.keep, derive_seed(settings.seed, epoch), settings.window
        )
        first, last = (settings.learning_rate * (1 - n / (self.rounds * settings.epochs)) for n in (number, number + 1))
        seeds = [derive_seed(settings.seed, epoch, index, use) for use in (1, 2)]
        rule = Rule(settings.window, settings.negative, self.objective.shared, first, last, seeds[0])
        rule = rule._replace(is_flat=settings.distance_weighting == "none")

        length = len(chunk.words)
        due = length // 4 * self.objective.pairs(rule.window) * rule.negative * rule.shared
        output_at = np.empty(length + POOL * usual.clamp(due / (POOL * REUSE) + 1, 1, _MOST_POOLS), np.int32)
        output_at[:length] = chunk.words
        draw(self.noise, seeds[1], output_at[length:])
        input_rows, output_rows = localise(chunk.words, size), localise(output_at, size)

        inputs, outputs = self.inputs.borrow(input_rows, replica), self.outputs.borrow(output_rows, replica)
        model = Rows(inputs, outputs, chunk.words, output_at[:length], output_at[length:])
        loss = self.objective.train_chunk(chunk, model, rule).loss
        return self.inputs.change(input_rows, replica), self.outputs.change(output_rows, replica), loss

    def train_round(self, number: int, order: list[int], workspace: Workspace) -> Floats:
        first = number % self.rounds * self.settings.replicas
        tasks = list(enumerate(order[first : first + self.settings.replicas]))
        inputs, outputs, losses = zip(*workspace.map(partial(self.train_replica, number), tasks), strict=True)
        self.inputs.merge(inputs, workspace)
        self.outputs.merge(outputs, workspace)
        return np.asarray(np.sum(losses, 0))


def train(
    text: Text, settings: Settings, objective: Objective, inputs: Matrix, workspace: Workspace, saved: State | None
) -> Training:
    run = _Run(text, settings, objective, inputs)
    done, losses = np.zeros((), np.int64), np.zeros((settings.epochs, 2))  # summed loss, and its targets
    state: State = {"inputs": inputs.values, "outputs": run.outputs.values, "rounds": done, "losses": losses}
    restore(state, saved)
    untrained, tokens = (1 + settings.negative) * math.log(2), int(text.counts.sum())
    for epoch in range(int(done) // run.rounds, settings.epochs):
        order = np.random.default_rng([settings.seed, epoch, 1]).permutation(len(run.chunks)).tolist()
        for number in range(int(done), (epoch + 1) * run.rounds):
            losses[epoch] += run.train_round(number, order, workspace)
            means = np.divide(losses[:, 0], losses[:, 1], np.full(len(losses), untrained), where=losses[:, 1] != 0)
            check_loss(means[epoch], untrained, epoch + 1)
            done += 1
            epochs = int(done) / run.rounds
            finished = tuple(means[: int(epochs)].tolist())
            yield Progress("training", epochs / settings.epochs, int(epochs * tokens), finished, state)

    size, dim = len(text.words), settings.dim
    vectors = inputs.values[:size, :dim]
    trained = moved(
        random_rows(size, settings)[:, :dim], vectors, settings.epochs, "Raise epochs, sample or learning_rate."
    )
    return Vectors(vectors, trained, {"outputs": run.outputs.values[:, :dim]})
