"""Servers and workers on a small disk of their own, which can be filled."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from store.settings import StoreSettings
from store.store import Store
from tests.backends import Backends, backends, free_ports
from tests.servers import COMMAND, environment

LEASE = 2
_SETTINGS = {"lease_seconds": LEASE, "checkpoint_seconds": 0.1, "sweep_seconds": 2, "max_attempts": 1000}


class Node:
    """A `serve` or `worker` command, which is started again as a service manager would."""

    def __init__(self, data: Path, log: Path, arguments: list[str], places: dict[str, str]) -> None:
        self.data, self._log, self._command = data, log, [*COMMAND, *arguments]
        self._environment = environment(data_dir=data, **places, **_SETTINGS)
        self.seen: set[psutil.Process] = set()
        self.start()

    def start(self) -> None:
        with self._log.open("a") as log:
            self.process = psutil.Popen(self._command, env=self._environment, stdout=subprocess.DEVNULL, stderr=log)

    def family(self) -> list[psutil.Process]:
        found = [self.process]
        with suppress(psutil.NoSuchProcess):
            found += self.process.children(recursive=True)
        self.seen.update(found)
        return found

    def stop(self) -> None:
        self.family()
        if self.process.poll() is None:
            self.process.terminate()
        self.process.wait()


class Cluster:
    def __init__(self, disk: Path, log: Path, services: Backends | None, workers: int) -> None:
        """With PostgreSQL and S3 there are two servers, and no two nodes share a folder."""
        self.disk, self.services = disk, services
        self._places = places = services.fresh() if services else {}

        def node(name: str, *arguments: str) -> Node:
            return Node(disk / (name if services else "data"), log, list(arguments), places)

        ports = free_ports(2 if services else 1)
        self.urls = [f"http://127.0.0.1:{port}" for port in ports]
        self.servers = [node(f"api{n}", "serve", "--no-worker", "--processes=2", f"--port={n}") for n in ports]
        self.workers = [node(f"worker{n}", "worker") for n in range(workers)]
        self.nodes = [*self.servers, *self.workers]

    def store(self) -> Store:
        return Store(StoreSettings(data_dir=self.disk / ("audit" if self.services else "data"), **self._places))

    def revive(self) -> None:
        for node in self.nodes:
            if node.process.poll() is not None:
                node.start()

    def memory(self) -> float:
        """Of all processes in MB, mapped files aside."""
        infos = [process.memory_info() for node in self.nodes for process in node.family()]
        return sum(info.rss - info.shared for info in infos) / 1e6

    def stop(self) -> list[psutil.Process]:
        """The processes that outlived their node, which are then killed."""
        for node in self.nodes:
            node.stop()
        seen = [process for node in self.nodes for process in node.seen]
        left = [each for each in psutil.wait_procs(seen, 20)[1] if each.status() != psutil.STATUS_ZOMBIE]
        for process in left:
            process.kill()
        return left


@contextmanager
def cluster(folder: Path, on_postgres: bool, workers: int) -> Iterator[Cluster]:
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    (disk := folder / "disk").mkdir()
    with ExitStack() as stack:
        subprocess.run([*as_root, "mount", "-t", "tmpfs", "-o", "size=512m", "tmpfs", disk], check=True)
        stack.callback(subprocess.run, [*as_root, "umount", "--lazy", disk], check=True)
        started = Cluster(disk, folder / "log", stack.enter_context(backends()) if on_postgres else None, workers)
        stack.callback(started.stop)
        yield started
