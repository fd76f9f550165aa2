"""The faults. Each returns once it has been undone, or its victim is being started again."""

import signal
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil

from benchmarks.faults.cluster import LEASE, Cluster
from tests.servers import until

Fault = Callable[[Cluster, Random], None]


def _send(processes: Sequence[psutil.Process], number: signal.Signals) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def _pause(processes: Sequence[psutil.Process]) -> None:
    _send(processes, signal.SIGSTOP)
    try:
        time.sleep(1.5 * LEASE)
    finally:
        _send(processes, signal.SIGCONT)


def _children(cluster: Cluster, among: str) -> list[psutil.Process]:
    """Those of the servers or of the workers, once there are any."""
    return until(lambda: cluster.revive() or [each for node in getattr(cluster, among) for each in node.family()[1:]])


def _is_busy(child: psutil.Process) -> bool:
    with suppress(psutil.Error, OSError):  # a job's scratch folder is open for its lock
        return any((each / "output").is_dir() for each in Path(f"/proc/{child.pid}/fd").iterdir())
    return False


def kill_api_process(cluster: Cluster, random: Random) -> None:
    _send([random.choice(_children(cluster, "servers"))], signal.SIGKILL)


def kill_server(cluster: Cluster, random: Random) -> None:
    _send((node := random.choice(cluster.servers)).family(), signal.SIGKILL)
    node.process.wait()


def pause_server(cluster: Cluster, random: Random) -> None:
    _pause(random.choice(cluster.servers).family())


def kill_child(cluster: Cluster, random: Random) -> None:
    """One that has a job, if any has."""
    children = _children(cluster, "workers")
    _send([random.choice([child for child in children if _is_busy(child)] or children)], signal.SIGKILL)


def kill_supervisor(cluster: Cluster, random: Random) -> None:
    _send((node := random.choice(cluster.workers)).family()[:1], signal.SIGKILL)
    node.process.wait()


def terminate_supervisor(cluster: Cluster, random: Random) -> None:
    random.choice(cluster.workers).stop()


def pause_supervisor(cluster: Cluster, random: Random) -> None:
    """Its children work on, without a lease."""
    _pause(random.choice(cluster.workers).family()[:1])


def pause_worker(cluster: Cluster, random: Random) -> None:
    _pause(random.choice(cluster.workers).family())


def fill_disk(cluster: Cluster, random: Random) -> None:
    """And keep it full, as others free space."""
    ballast, end = cluster.disk / "ballast", time.monotonic() + random.uniform(0.5, 1.5)
    with ballast.open("wb", buffering=0) as file:
        while time.monotonic() < end:
            try:
                file.write(bytes(1 << 22))
            except OSError:
                time.sleep(0.02)
    ballast.unlink()


def restart_postgres(cluster: Cluster, random: Random) -> None:
    cluster.services.postgres.stop()
    time.sleep(random.uniform(0, 1.5 * LEASE))
    cluster.services.postgres.start()


def restart_s3(cluster: Cluster, random: Random) -> None:
    cluster.services.s3.stop()
    cluster.services.s3.start()


_ANYWHERE = [kill_child, kill_api_process, kill_supervisor, fill_disk, pause_worker, pause_supervisor]
_ANYWHERE += [kill_server, pause_server, terminate_supervisor]
_AGAIN = [*[kill_child] * 7, *[kill_api_process] * 6, *[fill_disk] * 2, kill_supervisor]


def schedule(count: int, on_postgres: bool, random: Random) -> list[Fault]:
    """Every kind occurs once before any occurs twice."""
    kinds = [*_ANYWHERE, *([restart_postgres, restart_s3] if on_postgres else []), *_AGAIN]
    return random.sample([kinds[n % len(kinds)] for n in range(count)], count)
