"""Many replicas, many machines and little memory, on the standard run: `python -m benchmarks.scaling CORPUS`.

Each run is the library's trainer, from token ids to vectors, in a fresh process whose kernels are loaded.
"""

import argparse
import hashlib
import multiprocessing
import os
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gensim.models import KeyedVectors

from benchmarks.harness import heading, row, scratch, standard_text
from benchmarks.ray_nodes import LOOPBACK, ray_nodes
from benchmarks.training import STANDARD, quality
from nearword.arrays import BREAK, Floats
from nearword.train.algorithms import plan
from nearword.train.rounds import Learner
from nearword.train.text import Source, take_census
from nearword.train.trainer import finish
from workers.cluster import open_workspace


class Outcome(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float  # resident, with the interpreter and mapped files
    words: list[str]
    vectors: Floats
    rounds: list[tuple[int, int]]  # the tokens of each, and the bytes of its replicas' changes

    def digest(self) -> str:
        return hashlib.sha256(self.vectors.tobytes()).hexdigest()[:8]

    def scores(self) -> list[str]:
        model = KeyedVectors(self.vectors.shape[1])
        model.add_vectors(self.words, self.vectors)
        analogies, _, pairs, _ = quality(model, is_own=True)
        return [f"{analogies:.1%}", f"{pairs:.3f}"]


def _tokenise(corpus: Path, folder: Path) -> None:
    ids: dict[str, int] = {}
    with standard_text(corpus, folder).open(encoding="utf-8") as lines:
        numbered = ([*(ids.setdefault(word, len(ids)) for word in line.split()), BREAK] for line in lines)
        np.save(folder / "tokens.npy", np.concatenate([np.array(line, np.int32) for line in numbered]))
    (folder / "words.txt").write_text(" ".join(ids), encoding="utf-8")


def _tally_rounds() -> list[tuple[int, int]]:
    rounds, train = [], Learner.train

    def tallied(learner: Learner, tasks: Any, workspace: Any) -> Any:
        reports, changes = train(learner, tasks, workspace)
        tokens = sum(task.span.stop - task.span.start for task in tasks)
        rounds.append((tokens, sum(each.steps.nbytes + each.rows.nbytes for side in changes for each in side)))
        return reports, changes

    Learner.train = tallied
    return rounds


def _train(folder: Path, algorithm: str, given: dict[str, Any], threads: int, address: str) -> Outcome:
    os.environ.update(LOOPBACK, NEARWORD_RAY_ADDRESS=address)
    tokens, words = np.load(folder / "tokens.npy", "r"), (folder / "words.txt").read_text(encoding="utf-8").split()
    ends, ids = np.flatnonzero(tokens == BREAK) + 1, np.arange(len(words), dtype=np.int32)
    few, whole = (
        take_census([Source(np.asarray(tokens), np.append(0, ends[:-1])[:lines], ends[:lines], ids)], words)
        for lines in (300, None)
    )
    with open_workspace(threads, folder) as workspace:
        finish(plan(algorithm, few, given, workspace).train(workspace))
        chosen, rounds = plan(algorithm, whole, STANDARD[algorithm] | given, workspace), _tally_rounds()
        began, used = time.perf_counter(), time.process_time()
        vectors = finish(chosen.train(workspace))
        times = time.perf_counter() - began, time.process_time() - used
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    return Outcome(*times, peak, chosen.text.words, np.ascontiguousarray(vectors.words), rounds)


def _fresh(function: Callable[..., Any], *arguments: object) -> Any:
    # Forked from a small server, since a spawned process would inherit this one's peak.
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(function, *arguments).result()


def _run(folder: Path, algorithm: str, threads: int = 2, address: str = "", **given: Any) -> Outcome:
    return _fresh(_train, folder, algorithm, given, threads, address)


def replicas(folder: Path, options: argparse.Namespace) -> None:
    heading("Algorithm", "Replicas", "CPU seconds", "Peak MB", "Analogies", "WS-353")
    for algorithm in options.algorithm or ("skipgram", "cbow", "fasttext"):
        for count in (1, 2, 8, 32) if algorithm == "fasttext" else (2, 8, 32):
            outcome = _run(folder, algorithm, replicas=count, seed=options.seed)
            row(algorithm, count, outcome.cpu_seconds, outcome.peak_mb, *outcome.scores())


def memory(folder: Path, options: argparse.Namespace) -> None:
    heading("Algorithm", "memory_limit", "Seconds", "Peak MB", "Hash of the vectors")
    for algorithm in ("glove", "ppmi-svd"):
        for limit in (None, 300_000_000):
            outcome = _run(folder, algorithm, memory_limit=limit)
            row(algorithm, limit, outcome.seconds, outcome.peak_mb, outcome.digest())


def ray(folder: Path, options: argparse.Namespace) -> None:
    given = {"replicas": 2, "seed": options.seed}
    given |= {"round_tokens": options.round_tokens} if options.round_tokens else {}
    outcomes = {"Two threads": (threads := _run(folder, "skipgram", **given))}
    with ray_nodes(1, 800 * 2**20) as nodes:
        outcomes["One node"] = _run(folder, "skipgram", 1, nodes.address, **given)
        nodes.add()
        outcomes["Two nodes"] = _run(folder, "skipgram", 1, nodes.address, **given)
    heading("Skip-gram on", "Seconds", "Times faster than one node", "Hash of the vectors", "Analogies", "WS-353")
    for name, outcome in outcomes.items():
        row(name, outcome.seconds, outcomes["One node"].seconds / outcome.seconds, outcome.digest(), *outcome.scores())
    tokens, size = threads.rounds[-1]
    print(f"\n{len(threads.rounds)} merges. The last had {tokens:,} tokens, and {size / 1e6:.0f} MB of changes.")


def main() -> None:
    cases = {case.__name__: case for case in (replicas, memory, ray)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="raw English text, a paragraph a line; may be compressed")
    parser.add_argument("--case", action="append", choices=cases, help="all by default")
    parser.add_argument("--algorithm", action="append", choices=STANDARD, help="for the case `replicas`")
    parser.add_argument("--round-tokens", type=int, help="for the case `ray`")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with scratch() as folder:
        _fresh(_tokenise, options.corpus, folder)
        for case in options.case or cases:
            cases[case](folder, options)


if __name__ == "__main__":
    main()
