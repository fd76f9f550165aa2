"""What the benchmarks share: a real server, a clock, and the standard text."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import psutil
from xopen import xopen

from nearword_client import Client

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[float, T]:
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="nearword-benchmark-") as folder:
        yield Path(folder)


def standard_text(corpus: Path, folder: Path) -> Path:
    """The corpus lower-cased and split on \\w+, so that every tool reads the same tokens by whitespace."""
    with xopen(corpus) as source, (folder / "standard.txt").open("w", encoding="utf-8") as out:
        out.writelines(" ".join(re.findall(r"\w+", line.lower())) + "\n" for line in source)
    return folder / "standard.txt"


@dataclass
class Server:
    url: str
    client: Client
    process: psutil.Process

    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def settle(self) -> None:
        """Wait until the workers have loaded or compiled their kernels, and the server is idle."""
        used = -1.0
        while (now := sum(sum(each.cpu_times()[:2]) for each in self.family())) - used > 0.15:
            used = now
            time.sleep(1)


@contextmanager
def serving(data: Path, *options: str) -> Iterator[Server]:
    command = [sys.executable, "-m", "app", "serve", "--port", "0", "--data-dir", str(data), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            assert process.stdout
            url = re.findall(r"http://[^,]+", process.stdout.readline())[0]
            with Client(url, trust_env=False) as client:
                yield Server(url, client, psutil.Process(process.pid))
        finally:
            process.terminate()
