"""Rounds of negative sampling on the nodes of a Ray cluster.

Every node holds a copy of the model. In a round it trains its replicas, merges all replicas' changes to its own
range of rows, and takes in what the others merged. So only changed rows travel, and no machine sees them all
before they are merged. The driver's copy changes last, so after a failure new nodes repeat the round from it.
"""

import logging
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import ray
from ray.exceptions import ActorUnschedulableError, ObjectLostError, RayActorError
from ray.util.placement_group import placement_group, remove_placement_group
from ray.util.scheduling_strategies import PlacementGroupSchedulingStrategy

from nearword import __version__
from nearword.arrays import Longs
from nearword.errors import UnavailableError
from nearword.kernels.simd import LANES
from nearword.train.merging import Change, Curvature
from nearword.train.rounds import Learner, Report, Task
from nearword.workspace import Workspace

log = logging.getLogger("nearword.worker")
_TRIES = 5  # at one round
_WAIT_SECONDS = 5  # for the nodes to be free, before looking again which are alive
_BUILD = __version__, LANES


def node_cores() -> list[int]:
    """Of the live nodes that have any, largest first."""
    cores = [int(node["Resources"].get("CPU", 0)) for node in ray.nodes() if node["Alive"]]
    if not any(cores):
        raise UnavailableError("The Ray cluster has no node with a core. Start one, and send the job again.")
    return sorted(filter(None, cores), reverse=True)


def _within(change: Change, first: int, last: int) -> Change:
    part = slice(*np.searchsorted(change.rows, np.array([first, last], np.int32)))
    return Change(change.rows[part], change.steps[part])


def _absorb(
    learner: Learner, curvatures: list[Curvature], merged: Sequence[list[Change]], workspace: Workspace
) -> None:
    learner.absorb(list(zip(*merged, strict=True)), curvatures, workspace)


class _Node:
    def build(self) -> tuple[str, int]:
        return _BUILD

    def join(self, learner: Learner, number: int, threads: int) -> None:
        self._learner, self._number, self._workspace = learner, number, Workspace(threads)

    def train(self, tasks: list[Task], cuts: list[Longs]) -> list[Any]:
        """Returns the reports, and then for each node the changes to its rows. This node's own stay here."""
        reports, changes = self._learner.train(tasks, self._workspace) if tasks else ([], [[], []])
        pieces: list[Any] = [
            [[_within(change, *ends[n : n + 2]) for change in side] for side, ends in zip(changes, cuts, strict=True)]
            for n in range(len(cuts[0]) - 1)
        ]
        self._own, pieces[self._number] = pieces[self._number], None
        return [reports, *pieces]

    def merge(self, curvatures: list[Curvature], *pieces: Any) -> list[Change]:
        changes = [[change for piece in pieces for change in (piece or self._own)[n]] for n in (0, 1)]
        return self._learner.combine(changes, curvatures, self._workspace)

    def absorb(self, curvatures: list[Curvature], *merged: list[Change]) -> None:
        _absorb(self._learner, curvatures, merged, self._workspace)


class Team:
    """Called with a round's tasks, it does what `Learner.train_round` does."""

    def __init__(self, learner: Learner, workspace: Workspace) -> None:
        self._learner, self._workspace = learner, workspace
        self._group: Any = None
        self._nodes: list[Any] = []

    def close(self) -> None:
        if self._group:
            remove_placement_group(self._group)  # and its actors with it
        self._group, self._nodes = None, []

    def _reserve(self) -> list[int]:
        """Whole nodes until each replica has a core, all at once so that two jobs cannot block one another."""
        while True:
            self.close()
            cores = np.diff(np.unique(np.cumsum([0, *node_cores()]).clip(max=self._learner.replicas))).tolist()
            self._group = placement_group([{"CPU": count} for count in cores], "STRICT_SPREAD")
            if self._group.wait(_WAIT_SECONDS):
                return list(cores)

    def _gather(self) -> None:
        cores = self._reserve()
        self._firsts = np.cumsum([0, *cores]) / sum(cores)  # the share of the work that comes before each node's
        for n, count in enumerate(cores):
            place = PlacementGroupSchedulingStrategy(self._group, n)
            self._nodes.append(ray.remote(_Node).options(num_cpus=count, scheduling_strategy=place).remote())
        if set(ray.get([node.build.remote() for node in self._nodes])) != {_BUILD}:
            raise UnavailableError(
                "The Ray nodes differ from the worker. All need one release of Nearword, and AVX-512 on all or none."
            )
        learner = ray.put(self._learner)
        self._pending = [node.join.remote(learner, n, cores[n]) for n, node in enumerate(self._nodes)]

    def _cuts(self, tokens: int) -> list[Longs]:
        """Ranges of rows, which a replica that trains so many tokens is likely to touch about equally."""
        touched = [np.cumsum(-np.expm1(-share * np.float64(tokens / 2))) for share in self._learner.shares]
        return [np.append(np.searchsorted(each, self._firsts[:-1] * each[-1]), len(each)) for each in touched]

    def _round(self, tasks: Sequence[Task]) -> list[Report]:
        nodes, cuts = self._nodes, self._cuts(len(tasks[0].tokens))
        dealt = [tasks[a:b] for a, b in pairwise(np.ceil(self._firsts * len(tasks) - 1e-9).astype(int).tolist())]
        trained = [
            node.train.options(num_returns=1 + len(nodes)).remote(own, cuts)
            for node, own in zip(nodes, dealt, strict=True)
        ]
        ray.get(self._pending)  # a node that failed to follow would train on stale rows
        reports = [report for own in ray.get([each[0] for each in trained]) for report in own]
        curvatures = self._learner.curvatures(reports)
        merged = [node.merge.remote(curvatures, *(each[1 + n] for each in trained)) for n, node in enumerate(nodes)]
        del trained
        self._pending = [node.absorb.remote(curvatures, *merged) for node in nodes]
        _absorb(self._learner, curvatures, ray.get(merged), self._workspace)
        return reports

    def __call__(self, tasks: Sequence[Task]) -> list[Report]:
        for _ in range(_TRIES):
            try:
                if not self._nodes:
                    self._gather()
                return self._round(tasks)
            except (RayActorError, ObjectLostError, ActorUnschedulableError) as error:
                log.warning("a Ray node was lost, so the round is repeated: %s", type(error).__name__)
                self.close()
        raise UnavailableError(f"Ray nodes were lost {_TRIES} times in one round. Check that they have enough memory.")
