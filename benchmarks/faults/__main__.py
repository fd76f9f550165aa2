"""`python -m benchmarks.faults [--postgres] [--faults N] [--minutes M] [--seed S]`. Needs Linux, and root or sudo.

The seed fixes the faults, their order and the users' choices. Where in a job a fault lands is up to the machine.
"""

import argparse
import shutil
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from statistics import median

import httpx

from benchmarks.faults import audit
from benchmarks.faults.cluster import Cluster, cluster
from benchmarks.faults.injecting import schedule
from benchmarks.faults.load import Load
from benchmarks.harness import scratch
from store.store import Store
from tests.servers import until

_GROWTH = 1.1  # of memory, from the second fifth of a run without faults to its last
_PATIENCE = 4  # seconds to wait between faults for a job to end, so that they hit work and not only restarts


def _is_up(nodes: Cluster) -> bool:
    nodes.revive()
    with suppress(httpx.TransportError):
        return all(httpx.get(f"{url}/health", trust_env=False).is_success for url in nodes.urls)
    return False


def _disturb(nodes: Cluster, load: Load, count: int, random: Random) -> None:
    faults = schedule(count, nodes.services is not None, random)
    for fault, own in [(fault, Random(random.random())) for fault in faults]:
        ended, deadline = len(load.ends), time.monotonic() + _PATIENCE
        while len(load.ends) == ended and time.monotonic() < deadline:
            nodes.revive()
            time.sleep(0.05)
        time.sleep(own.uniform(0, 0.5))
        nodes.revive()
        fault(nodes, own)
    print("Faults:", dict(Counter(fault.__name__ for fault in faults)))


def _soak(nodes: Cluster, minutes: float) -> list[str]:
    samples = [time.sleep(minutes * 60 / 100) or nodes.memory() for _ in range(100)]
    fifths = [median(samples[start : start + 20]) for start in range(0, 100, 20)]
    print("MB of all processes, by fifth of the run:", [round(each) for each in fifths])
    return ["memory grew"] * (fifths[-1] > _GROWTH * fifths[1])


def _summarise(store: Store, load: Load) -> None:
    jobs = store.queue.newest(None, None, 10**9)
    print("Answers by status:", dict(sorted(load.statuses.items())))
    print("Jobs:", dict(sorted(Counter(f"{job.kind} {job.state}" for job in jobs).items())))
    print("Jobs that lost a process or a lease:", sum(job.crashes > 0 for job in jobs))
    print("Models resumed from a checkpoint:", sum("resumed_at" in job.progress for job in jobs if job.result))


def run(nodes: Cluster, faults: int, minutes: float, seed: int) -> list[str]:
    until(lambda: _is_up(nodes))
    load, findings = Load(nodes), []
    users = [(load.upload, 0.5), (load.train, 0.5), (load.train, 1), (load.ask, 0.1)]
    with ThreadPoolExecutor(len(users)) as pool:
        using = [pool.submit(load.use, *user, Random(f"{seed} {n}")) for n, user in enumerate(users)]
        try:
            if faults:
                _disturb(nodes, load, faults, Random(seed))
            else:
                findings += _soak(nodes, minutes)
            until(lambda: _is_up(nodes))
        finally:
            load.stop.set()
    findings += [f"a user met {user.exception()!r}" for user in using if user.exception()]
    expected = {200, 202, 204, *([503, 507] if faults else [])}
    odd = {(method, status) for method, status in load.statuses if status not in expected}
    odd -= {("DELETE", 404)} if faults else set()  # the repeat of one whose answer was lost
    findings += [f"the API answered a {method} with {status}" for method, status in odd]
    with closing(nodes.store()) as store:
        until(lambda: nodes.revive() or all(job.ended for job in store.queue.newest(None, None, 10**9)), 600)
        _summarise(store, load)
        findings += [*audit.jobs_ended_once(store, load), *audit.no_file_is_left(store, nodes)]
        findings += audit.versions_are_whole(store, load, nodes.urls[-1])
    return findings + [f"{process} is left over" for process in nodes.stop()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="on PostgreSQL and S3, whose servers restart too")
    parser.add_argument("--faults", type=int, default=200, help="with 0, no 5xx and flat memory are required")
    parser.add_argument("--minutes", type=float, default=10, help="of a run without faults")
    parser.add_argument("--workers", type=int, help="2 by default, and 3 on PostgreSQL")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--log", type=Path, help="keep the nodes' log here")
    given = parser.parse_args()
    with scratch() as folder:
        try:
            with cluster(folder, given.postgres, given.workers or 2 + given.postgres) as nodes:
                findings = run(nodes, given.faults, given.minutes, given.seed)
        finally:
            if given.log and (folder / "log").exists():
                shutil.copyfile(folder / "log", given.log)
    print(*findings or ["Everything held."], sep="\n")
    sys.exit(bool(findings))


if __name__ == "__main__":
    main()
