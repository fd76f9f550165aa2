"""Plain text as documents: a line each, a paragraph each, or the whole file."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa

from nearword.arrays import Longs
from nearword.corpus.passage import Passage


def _line_ends(block: bytes) -> Longs:
    return np.flatnonzero(np.frombuffer(block, np.uint8) == ord("\n")) + 1


def _terminated(blocks: Iterable[bytes]) -> Iterator[bytes]:
    last = b"\n"
    for last in filter(None, blocks):
        yield last
    if not last.endswith(b"\n"):
        yield b"\n"


def lines(blocks: Iterable[bytes]) -> Iterator[Passage]:
    """Each line is a document, named by its number."""
    done = 0
    for block in _terminated(blocks):
        ends = _line_ends(block)
        yield Passage(block, ends, pa.array(np.arange(done + 1, done + 1 + len(ends))).cast(pa.string()))
        done += len(ends)
