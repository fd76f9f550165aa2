"""One round of negative sampling: replicas train a piece of text each, and their changes are merged.

`Learner.train_round` does it all on threads. A driver for many machines calls the same steps on copies of the
learner, and gets the same bytes.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from nearword.arrays import Array, Floats, Ids, Longs
from nearword.train.batch import Batch, Rows, Rule
from nearword.train.listing import negatives_due
from nearword.train.measuring import only_measuring
from nearword.train.merging import Change, Curvature, Damping, find_curvature, flat
from nearword.train.replicas import Matrix, localise
from nearword.train.sampling import Chunk, alias_table, draw, subsample
from nearword.workspace import Workspace

_MOST_STEPS = 1 << 18  # that have negatives of their own; later ones start over
_SAMPLES = 1024  # of the curvature, from all replicas together


class Objective(NamedTuple):
    train_chunk: Callable[[Chunk, Rows, Rule], Batch]
    pairs: Callable[[int], int]  # how many one position has, given the window
    shared: float  # see `Rule`
    held: int  # the same
    # For the input rows and the output rows. The rows of one pair or window correct the same error, so a merge
    # must take the curvature to be so many times what one row meets.
    coupling: tuple[float, float] = (1.6, 1.3)
    kept: tuple[float, float] = (0.25, 0.5)  # see `Damping`; never less than an average keeps


class Task(NamedTuple):
    """One replica's part of a round."""

    tokens: Ids
    span: slice  # the tokens to train; those around it are their context
    rule: Rule


class Report(NamedTuple):
    loss: Array  # see `Batch`
    samples: Floats
    rate: float  # summed over the positions


class _Prepared(NamedTuple):
    """A subsampled chunk and its negatives, as indices into the rows that they touch."""

    chunk: Chunk
    output_at: Ids
    rows: tuple[Ids, Ids]


class Learner:
    """The model, and the tables to train it with. Whatever comes in twos is for the inputs and the outputs."""

    def __init__(
        self,
        matrices: tuple[Matrix, Matrix],
        objective: Objective,
        replicas: int,
        counts: Longs,
        keep: Array,
        noise: Array,
    ) -> None:
        self.matrices, self.replicas, self._objective = matrices, replicas, objective
        self._keep, self._noise = keep, alias_table(noise)
        centres = counts * (keep + 1.0)
        centres /= centres.sum()
        # Most of an output row's curvature comes from its turns as a negative.
        self.shares = centres.astype(np.float32), (0.25 * centres + 0.75 * noise / noise.sum()).astype(np.float32)

    def _prepare(self, task: Task) -> _Prepared:
        rule, size = task.rule, len(self._keep)
        chunk = subsample(task.tokens, task.span, self._keep, rule.seed ^ 1, rule.window)
        length = len(chunk.words)
        due = negatives_due(min(length // 4, _MOST_STEPS), self._objective.pairs(rule.window), rule)
        output_at = np.empty(length + due, np.int32)
        output_at[:length] = chunk.words
        draw(self._noise, rule.seed ^ 2, output_at[length:])
        return _Prepared(chunk, output_at, (localise(chunk.words, size), localise(output_at, size)))

    def train(self, tasks: Sequence[Task], workspace: Workspace) -> tuple[list[Report], list[list[Change]]]:
        """Train each task on a private copy of the rows that it touches. The model does not change."""
        prepared = workspace.map(self._prepare, tasks)
        lent = [each.lend([one.rows[n] for one in prepared], workspace) for n, each in enumerate(self.matrices)]

        def train_replica(replica: int) -> tuple[Report, Change, Change]:
            (chunk, output_at, rows), rule = prepared[replica], tasks[replica].rule
            inputs, outputs = (self.matrices[n].borrow(lent[n], rows[n], replica) for n in (0, 1))
            model = Rows(inputs, outputs, chunk.words, output_at[: len(chunk.words)], output_at[len(chunk.words) :])
            loss = self._objective.train_chunk(chunk, model, only_measuring(rule, chunk)).loss
            batch = self._objective.train_chunk(chunk, model, rule)
            samples = batch.samples[: batch.counters[1] : 1 + (len(batch.samples) * self.replicas - 1) // _SAMPLES | 1]
            report = Report(loss, samples.copy(), (chunk.last - chunk.first) * (rule.first_rate + rule.last_rate) / 2)
            first, second = (self.matrices[n].change(lent[n], rows[n], replica) for n in (0, 1))
            return report, first, second

        reports, *changes = map(list, zip(*workspace.map(train_replica, range(len(tasks))), strict=True))
        return reports, changes

    def curvatures(self, reports: Sequence[Report]) -> list[Curvature]:
        samples, rate = np.concatenate([each.samples for each in reports]), sum(each.rate for each in reports)
        if len(reports) == 1:
            return [flat(samples.shape[2])] * 2
        return [find_curvature(samples[:, n], rate * factor) for n, factor in enumerate(self._objective.coupling)]

    def _damping(self, n: int, curvature: Curvature) -> Damping:
        # Copies, since what comes from another machine is read-only, for which Numba would compile anew.
        own = Curvature(curvature.directions.copy(), curvature.values.copy())
        return Damping(
            own, np.require(self.shares[n], requirements="W"), max(self._objective.kept[n], 1 / self.replicas)
        )

    def combine(
        self, changes: Sequence[Sequence[Change]], curvatures: Sequence[Curvature], workspace: Workspace
    ) -> list[Change]:
        """Merge the replicas' changes to some of the rows into one change, for `absorb`."""
        return [self.matrices[n].combine(changes[n], self._damping(n, curvatures[n]), workspace) for n in (0, 1)]

    def absorb(
        self, changes: Sequence[Sequence[Change]], curvatures: Sequence[Curvature], workspace: Workspace
    ) -> None:
        for n, matrix in enumerate(self.matrices):
            matrix.absorb(changes[n], self._damping(n, curvatures[n]), workspace)

    def train_round(self, tasks: Sequence[Task], workspace: Workspace) -> list[Report]:
        reports, changes = self.train(tasks, workspace)
        self.absorb(changes, self.curvatures(reports), workspace)
        return reports
