"""word2vec binary: `count dim`, then for each word its bytes, a space, `dim` float32 and perhaps a line feed."""

from collections.abc import Iterable

import numpy as np

from nearword.errors import InputError
from nearword.formats.reading.collecting import Collector, check_dim
from nearword.formats.reading.text import HEADER, trailing_numbers


def is_binary(head: bytes) -> bool:
    """Under a header, the first row is not a line of numbers, and what would be its vector is not text."""
    if not (header := HEADER.match(head)):
        return False
    dim, rest = int(header[2]), head[header.end() :]
    vector = rest.partition(b" ")[2][: 4 * dim]
    if trailing_numbers(rest.partition(b"\n")[0]) >= dim and b"\0" not in vector[:4]:
        return False
    first = rest[: len(rest.partition(b" ")[0]) + 1 + max(4 * dim, 256)].partition(b" ")[2]
    shown = first.decode(errors="replace")[:-1]
    return any(character == "\ufffd" or (character < " " and character not in "\t\r\n") for character in shown)


def read_binary(head: bytes, blocks: Iterable[bytes], collector: Collector) -> str:
    header = HEADER.match(head)
    assert header
    stated, dim = int(header[1]), int(header[2])
    check_dim(dim)
    data, at, size = b"", header.end(), 4 * dim
    for block in blocks:
        data, at = (data[at:] + block, 0) if data else (block, at)
        words, vectors, view = [], [], memoryview(data)
        while 0 <= (space := data.find(b" ", at)) < len(data) - size:
            words.append(data[at:space].lstrip(b"\n"))
            at = space + 1 + size
            vectors.append(view[space + 1 : at])
        collector.add(words, np.frombuffer(b"".join(vectors), "<f4").reshape(-1, dim))
        if collector.is_full:
            return "word2vec-binary"
        collector.limits.check("max_token_bytes", len(data) - at - size - 2, "A word has too many bytes")
    collector.check_count(stated)
    if data[at:].strip():
        raise InputError(f"{len(data) - at:,} bytes follow the last of the {stated:,} vectors: the file is damaged.")
    return "word2vec-binary"
