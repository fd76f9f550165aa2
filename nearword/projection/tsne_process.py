"""Runs t-SNE in a process of its own, on one thread and at low priority, where it holds up no query."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import numpy as np

from nearword.arrays import Array, Floats
from nearword.errors import UnavailableError


def lay_out(components: Array, perplexity: float, seed: int) -> Floats:
    if len(components) < 4 or not components.any():  # a plane holds these as they are
        return components[:, :2].astype(np.float32)
    command = [sys.executable, "-P", "-m", __name__, *map(str, (*components.shape, perplexity, seed))]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as child:
        assert child.stdin and child.stdout
        with suppress(BrokenPipeError):
            child.stdin.write(components.astype(np.float32).tobytes())
            child.stdin.flush()  # and left open, since the child ends when it closes
        answer = child.stdout.read()
    if len(answer) != 8 * len(components):
        raise UnavailableError("The process for t-SNE ended, perhaps for lack of memory. Try again.")
    return np.frombuffer(answer, np.float32).reshape(-1, 2)


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(0)


def _main(count: int, dim: int, perplexity: float, seed: int) -> None:
    os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    points = np.frombuffer(sys.stdin.buffer.read(4 * count * dim), np.float32).reshape(count, dim).copy()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    from nearword.projection.tsne import tsne  # loads Numba, which the parent does without

    sys.stdout.buffer.write(tsne(points, perplexity, seed).tobytes())


if __name__ == "__main__":
    _main(int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]), int(sys.argv[4]))
