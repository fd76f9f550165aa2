"""word2vec binary and text, and GloVe text. Their readers split at spaces, so a word's spaces become `_`."""

from collections.abc import Iterator
from itertools import chain

import orjson

from nearword.arrays import Floats
from nearword.formats.writing.export import Export


def number_lines(vectors: Floats, separator: bytes) -> list[bytes]:
    """Each number in the fewest digits that read back to the same float32."""
    commas = bytes.maketrans(b",", separator)
    return [orjson.dumps(row, option=orjson.OPT_SERIALIZE_NUMPY).translate(commas)[1:-1] for row in vectors]


def _rows(export: Export, is_binary: bool) -> Iterator[bytes]:
    words, vectors = export.unspaced(), export.vectors

    def block(part: slice) -> bytes:
        rows = [row.data for row in vectors[part]] if is_binary else number_lines(vectors[part], b" ")
        return b"".join([b"%b %b\n" % (word.encode(), row) for word, row in zip(words[part], rows, strict=True)])

    return map(block, export.parts())


def write_binary(export: Export) -> Iterator[bytes]:
    return chain([b"%d %d\n" % export.vectors.shape], _rows(export, True))


def write_text(export: Export) -> Iterator[bytes]:
    return chain([b"%d %d\n" % export.vectors.shape], _rows(export, False))


def write_glove(export: Export) -> Iterator[bytes]:
    return _rows(export, False)
