"""How long a map takes, and what it costs the neighbour queries that are asked meanwhile."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import heading, row, scratch, serving, timed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--words", type=int, nargs="+", default=[1000, 10_000])
    options = parser.parse_args()
    with scratch() as folder, serving(folder, "--processes", "1") as server, ThreadPoolExecutor(1) as pool:
        corpus = server.client.upload(options.corpus, "text", progress=False)
        model = server.client.train("cbow", corpus, "text", progress=False)
        ask = partial(model.neighbors, model.words(1)[0].word)
        server.settle()
        heading("Map", "Seconds", "Asked again", "Queries meanwhile: median ms", "99th percentile")
        row("None", "", "", *1000 * np.percentile([timed(ask)[0] for _ in range(1000)], [50, 99]))
        for method, words in ((method, words) for method in ("pca", "tsne") for words in options.words):
            project = partial(timed, partial(model.project, most_frequent=words, method=method))
            first, waits = pool.submit(project), [timed(ask)[0]]
            while not first.done():
                time.sleep(0.01)
                waits.append(timed(ask)[0])
            row(f"{method}, {words:,} words", first.result()[0], project()[0], *1000 * np.percentile(waits, [50, 99]))


if __name__ == "__main__":
    main()
