"""Nearword against itself: threads, a tenfold corpus, a tiny one, and the first start.

python -m benchmarks.extremes CORPUS [--case NAME]
"""

import argparse
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import httpx
import numpy as np

from benchmarks.harness import Server, command_line, heading, row, scratch, serving, standard_text, timed
from benchmarks.training import STANDARD

_RUNS = 3  # that take turns, since a shared machine drifts. Their median counts


def _parts(server: Server, text: Path, algorithm: str, **params: object) -> tuple[float, float]:
    """The seconds of the upload, and from there to the first answer."""
    server.settle()
    uploading, corpus = timed(lambda: server.client.upload(text, "text", tokenizer="whitespace"))
    return uploading, timed(lambda: server.client.train(algorithm, corpus, "model", **params).neighbors("the"))[0]


def _seconds(server: Server, text: Path, algorithm: str, **params: object) -> float:
    return sum(_parts(server, text, algorithm, **params))


def threads(server: Server, text: Path) -> None:
    heading("Algorithm", "Seconds on one thread", "On two", "Times faster", "Without the upload")
    for algorithm, params in STANDARD.items():
        runs = [[_parts(server, text, algorithm, threads=count, **params) for count in (1, 2)] for _ in range(_RUNS)]
        one, two = np.median(runs, 0).tolist()
        row(algorithm, sum(one), sum(two), f"{sum(one) / sum(two):.2f}x", f"{one[1] / two[1]:.2f}x")


def tenfold(server: Server, text: Path) -> None:
    (large := text.with_name("tenfold.txt")).write_bytes(text.read_bytes() * 10)
    heading("Algorithm", "Seconds", "Ten times the text", "Times as long")
    for algorithm, params in STANDARD.items():
        once, tenfold = (
            _seconds(server, text, algorithm, **params),
            _seconds(server, large, algorithm, **params | {"min_count": 50}),
        )
        row(algorithm, once, tenfold, f"{tenfold / once:.1f}x")


def tiny(server: Server, text: Path) -> None:
    with text.open(encoding="utf-8") as file:
        words = file.read(20_000).split()[:1000]
    (small := text.with_name("tiny.txt")).write_text(
        "".join(" ".join(words[n : n + 20]) + "\n" for n in range(0, 1000, 20))
    )

    def over_http(algorithm: str) -> None:
        http.post("/v1/corpora?name=text&wait=true", content=small.read_bytes()).raise_for_status()
        http.post(
            "/v1/jobs?wait=true", json={"algorithm": algorithm, "corpus": "text", "model": "model"}
        ).raise_for_status()
        http.get("/v1/models/model/neighbors?word=the").raise_for_status()

    def by_command(algorithm: str) -> None:
        command_line(server, "train", small, "--model", "model", "--algorithm", algorithm)
        command_line(server, "neighbors", "model", "the")

    heading("1,000 words", "Seconds through the SDK", "HTTP", "Command line")
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http:
        for name in STANDARD:
            runs = [
                [_seconds(server, small, name), *(timed(partial(way, name))[0] for way in (over_http, by_command))]
                for _ in range(_RUNS)
            ]
            row(name, *np.median(runs, 0).tolist())


def first_start(_: Server, text: Path) -> None:
    command = [sys.executable, "-m", "app", "serve", "--demo", "--port", "0", "--data-dir", text.with_name("demo")]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(text.with_name("kernels"))}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment) as process:
        seconds, _ = timed(lambda: next(line for line in process.stdout or () if b"france" in line))
        process.terminate()
    print(f"\nThe demo's first answer, with no kernel compiled: {seconds:.1f} s")


def main() -> None:
    cases = {case.__name__: case for case in (tiny, threads, tenfold, first_start)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--case", action="append", choices=cases, help="all by default")
    options = parser.parse_args()
    with scratch() as folder, serving(folder / "data") as server:
        text = standard_text(options.corpus, folder)
        for case in options.case or cases:
            server.settle()
            cases[case](server, text)


if __name__ == "__main__":
    main()
