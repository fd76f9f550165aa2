"""What every reader hands to the corpus writer."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nearword.arrays import Longs

METADATA = pa.map_(pa.string(), pa.string())
_WORTHWHILE = 1 << 19  # bytes


class Passage(NamedTuple):
    """A few megabytes of UTF-8, and the documents that end in them. A document ends with a line feed."""

    text: bytes
    ends: Longs
    names: pa.Array
    metadata: pa.Array
    is_items: bool = False  # tokens are given, with tabs between them


def no_metadata(count: int) -> pa.Array:
    return pa.nulls(count, METADATA)


def numbered(prefix: str, done: int, count: int) -> pa.Array:
    """Names for the next `count` lines or rows."""
    numbers = pa.array(np.arange(done + 1, done + 1 + count)).cast(pa.string())
    return pc.binary_join_element_wise(prefix, numbers, "") if prefix else numbers


def concatenated(strings: pa.Array) -> tuple[bytes, Longs]:
    """The bytes of strings without nulls, and the offset at which each starts, then the end."""
    wide = strings.cast(pa.large_string())
    offsets = np.frombuffer(wide.buffers()[1], np.int64)[wide.offset :][: len(wide) + 1]
    return wide.buffers()[2][offsets[0] : offsets[-1]].to_pybytes(), offsets - offsets[0]


def _joined(passages: list[Passage]) -> Passage:
    texts, ends, names, metadata, is_items = zip(*passages, strict=True)
    starts = np.cumsum([0, *map(len, texts[:-1])])
    shifted = np.concatenate([part + start for part, start in zip(ends, starts, strict=True)])
    return Passage(b"".join(texts), shifted, pa.concat_arrays(names), pa.concat_arrays(metadata), is_items[0])


def gathered(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Small passages joined, so that a million small files cost little more than one large one."""
    held, size = list[Passage](), 0
    for passage in passages:
        held.append(passage)
        size += len(passage.text) + 100
        if size >= _WORTHWHILE:
            yield _joined(held)
            held, size = [], 0
    if held:
        yield _joined(held)
