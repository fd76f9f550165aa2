"""What the benchmarks share: a real server, a clock, and the standard text."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from xopen import xopen

from nearword_client import Client


def timed[T](work: Callable[[], T]) -> tuple[float, T]:
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="nearword-benchmark-") as folder:
        yield Path(folder)


def standard_text(corpus: Path, folder: Path, line_words: int = 1 << 40) -> Path:
    """The corpus lower-cased and split on \\w+, so that every tool reads the same tokens by whitespace."""
    with xopen(corpus) as source, (folder / "standard.txt").open("w", encoding="utf-8") as out:
        for words in (re.findall(r"\w+", line.lower()) for line in source):
            out.writelines(" ".join(words[n : n + line_words]) + "\n" for n in range(0, len(words), line_words))
    return folder / "standard.txt"


def peak_memory[T](root: psutil.Process, work: Callable[[], T]) -> tuple[float, T]:
    """The most that the process or any of its descendants held during the work, in MB, mapped files aside."""
    peak = 0
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(work)
        while wait([running], 0.25).not_done:
            for process in [root, *root.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    peak = max(peak, (info := process.memory_info()).rss - info.shared)
    return peak / 1e6, running.result()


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

    def peak_memory[T](self, work: Callable[[], T]) -> tuple[float, T]:
        return peak_memory(self.process, work)


def command_line(server: Server, *arguments: object) -> None:
    command = [sys.executable, "-m", "app", *map(str, arguments), "--url", server.url]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def heading(*names: str) -> None:
    print(f"\n| {' | '.join(names)} |\n{'|---' * len(names)}|")


def row(*cells: object) -> None:
    def shown(cell: object) -> str:
        return str(cell) if not isinstance(cell, float) else f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}"

    print(f"| {' | '.join(map(shown, cells))} |", flush=True)


def compare(case: str, ours: float, peer: float) -> None:
    row(case, ours, peer, f"{peer / ours:.1f}x")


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
