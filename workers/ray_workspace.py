"""A workspace whose counting and rounds run on a Ray cluster, to the same bytes as on threads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

import ray

from nearword.errors import UnavailableError
from nearword.train.rounds import Learner
from nearword.workspace import Workspace
from workers.ray_rounds import Team, node_cores


class RayWorkspace(Workspace):
    def __init__(self, threads: int, scratch: Path | None, address: str) -> None:
        super().__init__(threads, scratch)
        try:
            ray.init(address=address, log_to_driver=False, configure_logging=False)
        except (ConnectionError, ValueError, RuntimeError) as error:
            raise UnavailableError(
                "The worker cannot join the Ray cluster. Check NEARWORD_RAY_ADDRESS, and that the worker's machine "
                "is a node of that cluster."
            ) from error

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        ray.shutdown()

    def cores(self) -> int:
        return sum(node_cores())

    def shard[S, T, R](
        self, function: Callable[[S, T], Any], shared: S, items: Iterable[T], keep: Callable[[Any], R]
    ) -> list[R]:
        """Ray runs a task again if its node dies."""
        remote, stored = ray.remote(function).options(scheduling_strategy="SPREAD"), ray.put(shared)
        running, kept, most = deque[Any](), [], 2 * self.cores()

        def collect(down_to: int) -> None:
            while len(running) > down_to:
                kept.append(keep(deepcopy(ray.get(running.popleft()))))  # out of Ray's store, which it would fill
                self.budget.page_out()

        for item in items:
            running.append(remote.remote(stored, item))
            collect(most)
        collect(0)
        return kept

    @contextmanager
    def rounds(self, learner: Learner) -> Iterator[Callable[[Any], Any]]:
        # One replica has nothing to share out.
        with super().rounds(learner) if learner.replicas == 1 else closing(Team(learner, self)) as train_round:
            yield train_round
