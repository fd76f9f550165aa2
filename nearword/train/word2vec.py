"""The schedule that skip-gram, CBOW and fastText share.

An epoch visits the text's chunks in a random order, at a rate that falls linearly to zero over the run.
In a round, each replica trains one chunk and the results are merged. Every random choice derives
from (seed, epoch, chunk), so the number of threads changes only the speed.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from threadpoolctl import ThreadpoolController

from nearword.arrays import Floats
from nearword.kernels.random import derive_seed, fill_uniform
from nearword.kernels.rows import aligned_rows
from nearword.train import defaults as usual
from nearword.train.batch import Rule
from nearword.train.replicas import Matrix
from nearword.train.rounds import Learner, Objective, Task
from nearword.train.sampling import keep_chances
from nearword.train.text import Text
from nearword.train.trainer import Given, Progress, State, Training, Vectors, check_loss, moved, restore
from nearword.workspace import Workspace, shares

_BLAS = ThreadpoolController()
_MANY_WORDS = 5000  # the rows of fewer stay in the cache, whether or not negatives are held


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


def defaults(text: Text, given: Given, threads: int, learning_rate: float, shorter: float = 1) -> Given:
    """`learning_rate` suits up to two replicas. `shorter` divides the length of a round."""
    tokens, epochs = len(text.tokens), given.get("epochs", usual.epochs(text.counts))
    # Quality is known to hold for up to 32 replicas with half a million tokens each, and for 4 with a fifth of that.
    most = usual.clamp(tokens // 500_000, usual.clamp(tokens // 100_000, 1, 4), 32)
    replicas = given.get("replicas", min(threads, most))
    length = usual.clamp(math.ceil(tokens / (max(4, 20 // epochs) * replicas)), 2048, 1 << 22)
    # A merge averages some noise away, which leaves room for a higher rate.
    learning_rate *= (usual.clamp(replicas, 2, 32) / 2) ** 0.1
    return {
        "dim": usual.dim(text.counts),
        "window": 5,
        "distance_weighting": "linear",
        "seed": 1,
        "negative": 10,
        "negative_exponent": 0.75,
        "sample": usual.sample(text.counts),
        "epochs": epochs,
        "learning_rate": round(learning_rate, 3),
        "replicas": replicas,
        "round_tokens": math.ceil(length / shorter),
    }


def random_rows(count: int, settings: Settings) -> Floats:
    """Uniform in (-1 / dim, 1 / dim). The first rows do not depend on `count`."""
    rows = aligned_rows(count, settings.dim)
    fill_uniform(rows, settings.dim, 1 / settings.dim, derive_seed(settings.seed))
    return rows


class _Schedule:
    def __init__(self, text: Text, settings: Settings, objective: Objective) -> None:
        self._tokens, self._settings = text.tokens, settings
        is_flat = settings.distance_weighting == "none"
        held = objective.held if len(text.words) >= _MANY_WORDS else 0
        self._rule = Rule(settings.window, settings.negative, objective.shared, 0, 0, 0, is_flat, held)
        self.rounds = math.ceil(len(text.tokens) / (settings.round_tokens * settings.replicas))  # per epoch
        self._chunks = shares(len(text.tokens), self.rounds * settings.replicas)
        # The model changes fastest at the start, which many replicas or few rounds would miss.
        self._warm_up = round(math.sqrt(settings.replicas) * max(1, 24 / (self.rounds * settings.epochs)) ** 0.5)

    def _task(self, start: int, stop: int, rule: Rule) -> Task:
        margin = min(start, reach := 64 * rule.window)  # enough to fill a window after subsampling
        return Task(self._tokens[start - margin : stop + reach], slice(margin, margin + stop - start), rule)

    def order(self, epoch: int) -> list[int]:
        order: list[int] = (
            np.random.default_rng([self._settings.seed, epoch, 1]).permutation(len(self._chunks)).tolist()
        )
        return order

    def pieces(self, number: int, order: list[int]) -> Iterator[list[Task]]:
        """Round `number` of the run. An early one is cut into pieces, each with its own merge."""
        settings, count = self._settings, math.ceil(self._warm_up / (number + 1))
        epoch, first = number // self.rounds, number % self.rounds * settings.replicas
        for piece in range(count):
            passed = [(number + n / count) / (self.rounds * settings.epochs) for n in (piece, piece + 1)]
            rates = [settings.learning_rate * (1 - each) for each in passed]
            tasks = []
            for index in order[first : first + settings.replicas]:
                chunk, seed = self._chunks[index], derive_seed(settings.seed, epoch, index, piece)
                start, stop = (chunk.start + (chunk.stop - chunk.start) * n // count for n in (piece, piece + 1))
                tasks.append(
                    self._task(start, stop, self._rule._replace(first_rate=rates[0], last_rate=rates[1], seed=seed))
                )
            if tasks:
                yield tasks


def train(
    text: Text, settings: Settings, objective: Objective, inputs: Matrix, workspace: Workspace, saved: State | None
) -> Training:
    outputs, schedule = Matrix(aligned_rows(len(text.words), settings.dim)), _Schedule(text, settings, objective)
    keep, noise = (
        keep_chances(text.counts, settings.sample),
        (text.counts / text.counts[0]) ** settings.negative_exponent,
    )
    learner = Learner((inputs, outputs), objective, settings.replicas, text.counts, keep, noise)
    done, losses = np.zeros((), np.int64), np.zeros((settings.epochs, 2))  # summed loss, and its targets
    state: State = {"inputs": inputs.values, "outputs": outputs.values, "rounds": done, "losses": losses}
    restore(state, saved)
    untrained, tokens = (1 + settings.negative) * math.log(2), int(text.counts.sum())
    with _BLAS.limit(limits=1), workspace.rounds(learner) as train_round:
        for epoch in range(int(done) // schedule.rounds, settings.epochs):
            order = schedule.order(epoch)
            for number in range(int(done), (epoch + 1) * schedule.rounds):
                for tasks in schedule.pieces(number, order):
                    losses[epoch] += sum(report.loss for report in train_round(tasks))
                means = np.divide(losses[:, 0], losses[:, 1], np.full(len(losses), untrained), where=losses[:, 1] != 0)
                check_loss(means[epoch], untrained, epoch + 1)
                done += 1
                epochs = int(done) / schedule.rounds
                finished = tuple(means[: int(epochs)].tolist())
                yield Progress("training", epochs / settings.epochs, int(epochs * tokens), finished, state)
    for matrix in learner.matrices:
        matrix.free_room()

    size, dim = len(text.words), settings.dim
    vectors = inputs.values[:size, :dim]
    trained = moved(
        random_rows(size, settings)[:, :dim], vectors, settings.epochs, "Raise epochs, sample or learning_rate."
    )
    return Vectors(vectors, trained, {"outputs": outputs.values[:, :dim]})
