"""Plain text as documents: a line each, a paragraph each, or the whole file."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
import pyarrow as pa

from nearword.arrays import Longs
from nearword.corpus.passage import METADATA, Passage, no_metadata, numbered

Cut = Iterator[tuple[bytes, Longs]]  # blocks, and where documents end in each


def _line_ends(block: bytes) -> Longs:
    return np.flatnonzero(np.frombuffer(block, np.uint8) == ord("\n")) + 1


def _terminated(blocks: Iterable[bytes]) -> Iterator[tuple[bytes, bool]]:
    """Each block, and whether it is the last. The last ends with a line feed."""
    held = b""
    for block in filter(None, blocks):
        if held:
            yield held, False
        held = block
    yield held if held.endswith(b"\n") else held + b"\n", True


def _lines(blocks: Iterable[bytes]) -> Cut:
    return ((block, _line_ends(block)) for block, _ in _terminated(blocks))


def _whole(blocks: Iterable[bytes]) -> Cut:
    return ((block, np.full(int(is_last), len(block))) for block, is_last in _terminated(blocks))


def _paragraphs(blocks: Iterable[bytes]) -> Cut:
    """A paragraph ends with the first blank line after it."""
    carried, was_filled = 0, False  # the visible bytes of the unfinished line; whether the line before had any
    for block, is_last in _terminated(blocks):
        ends, visible = _line_ends(block), carried + np.cumsum(np.frombuffer(block, np.uint8) > ord(" "))
        seen = np.append(0, visible[ends - 1])
        filled = np.append(was_filled, np.diff(seen) > 0)
        closes = filled[:-1] & ~filled[1:]
        carried, was_filled = visible[-1] - seen[-1], filled[-1]
        if is_last:
            closes[-1] |= was_filled
        yield block, ends[closes]


_CUTS: dict[str, Callable[[Iterable[bytes]], Cut]] = {"line": _lines, "paragraph": _paragraphs, "file": _whole}


def read_prose(
    blocks: Iterable[bytes], unit: str, name: str, prefix: str, metadata: dict[str, str]
) -> Iterator[Passage]:
    """A whole file is named `name`. Lines and paragraphs get `prefix` and their number."""
    done, same = 0, pa.array([list(metadata.items())], METADATA) if metadata else None
    for block, ends in _CUTS[unit](blocks):
        names = pa.array([name] * len(ends), pa.string()) if unit == "file" else numbered(prefix, done, len(ends))
        yield Passage(block, ends, names, same.take(np.zeros_like(ends)) if same else no_metadata(len(ends)))
        done += len(ends)
