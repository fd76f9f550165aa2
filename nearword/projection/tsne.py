"""t-SNE (van der Maaten and Hinton, 2008), by scikit-learn's Barnes-Hut method.

It runs in a process of its own, on one thread and at low priority. There it holds no lock that queries need, its
OpenMP never meets that of FAISS, and its sums come in one order.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import numpy as np

from nearword.arrays import Array, Floats
from nearword.errors import UnavailableError

_STEPS = 600  # of which the first 250 exaggerate, so that clusters can form


def tsne(components: Array, perplexity: float, seed: int) -> Floats:
    """Two coordinates for each point, given its principal components."""
    if len(components) < 4 or not components.any():  # a plane holds these as they are
        return components[:, :2].astype(np.float32)
    command = [sys.executable, "-P", "-m", __name__, *map(str, (*components.shape, perplexity, seed))]
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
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
    from sklearn.manifold import TSNE

    # Starting from the first two components keeps the large shape. The seed shakes that start.
    start = points[:, :2] / points[:, 0].std() + np.random.default_rng(seed).normal(0, 0.1, (count, 2))
    layout = TSNE(perplexity=min(perplexity, (count - 1) / 3), init=np.float32(1e-4 * start), max_iter=_STEPS)
    sys.stdout.buffer.write(layout.fit_transform(points).astype(np.float32).tobytes())


if __name__ == "__main__":
    _main(int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]), int(sys.argv[4]))
