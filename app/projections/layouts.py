"""t-SNE layouts: few at a time, each made once, and kept on disk for all processes."""

import threading
from contextlib import suppress
from pathlib import Path

import numpy as np
import xxhash
from fastapi import HTTPException

from app.services import Services
from nearword import __version__
from nearword.arrays import Array, Floats
from nearword.projection.tsne_process import lay_out

_KEPT = 500  # of at most 80 kB each
_SMALL = 1000  # words. Such a layout never waits behind a large one.
_MOST_WAITING = 8  # each holds one of the threads that other queries use too
_waiting = threading.Semaphore(_MOST_WAITING)
_lanes = {True: threading.Lock(), False: threading.Lock()}


def _keep(layout: Floats, path: Path, services: Services) -> None:
    path.parent.mkdir(exist_ok=True)
    with services.store.scratch.folder() as folder:
        (folder / path.name).write_bytes(layout.tobytes())
        (folder / path.name).replace(path)
    with suppress(FileNotFoundError):  # another process is pruning
        for old in sorted(path.parent.iterdir(), key=lambda each: each.stat().st_mtime)[:-_KEPT]:
            old.unlink()


def _kept(path: Path, count: int) -> Floats | None:
    with suppress(FileNotFoundError, ValueError):  # a crash can leave a file short
        return np.frombuffer(path.read_bytes(), np.float32).reshape(count, 2)
    return None


def tsne_layout(components: Array, perplexity: float, seed: int, services: Services) -> Floats:
    """Files are named by a hash of the input and hold no words, so none goes stale when its model is deleted."""
    name = xxhash.xxh3_128_hexdigest(f"{__version__} {float(perplexity)} {seed}".encode() + components.tobytes())
    path = services.settings.folder / "nearword-layouts" / name
    if (layout := _kept(path, len(components))) is not None:
        return layout
    if not _waiting.acquire(blocking=False):
        raise HTTPException(503, "Too many t-SNE layouts are waiting. Try again, or use pca.", {"Retry-After": "10"})
    try:
        with _lanes[len(components) <= _SMALL]:
            if (layout := _kept(path, len(components))) is None:
                _keep(layout := lay_out(components, perplexity, seed), path, services)
            return layout
    finally:
        _waiting.release()
