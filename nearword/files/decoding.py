"""Bytes to text: a byte-order mark decides, else the named encoding, else UTF-8. Nothing is guessed."""

import codecs
import io
from collections.abc import Iterable, Iterator

import numpy as np
import webencodings

from nearword.errors import InputError


def find_encoding(name: str) -> webencodings.Encoding:
    try:
        b"a".decode(name, "ignore")  # refuses codecs that are not for text, such as base64
        return webencodings.Encoding(name, codecs.lookup(name))
    except LookupError, ValueError:
        raise InputError(f"{name!r} is not an encoding. Use a name such as utf-8, windows-1252 or gb18030.") from None


def decode(blocks: Iterable[bytes], encoding: str | None, name: str) -> Iterator[bytes]:
    """The blocks as UTF-8, cut between characters, with every kind of line end as a line feed."""
    newlines, line = io.IncrementalNewlineDecoder(None, translate=True), 1
    try:
        texts, _ = webencodings.iter_decode(blocks, find_encoding(encoding or "utf-8"), "strict")
        for text in texts:
            has_returns = "\r" in text or newlines.getstate()[1]  # or one is held back from the block before
            block = (newlines.decode(text) if has_returns else text).encode()
            if (nul := block.find(0)) >= 0:
                raise InputError(
                    f"{name} is not text: line {line + block.count(10, 0, nul)} holds a NUL byte. "
                    "If it is UTF-16 without a byte-order mark, set encoding=utf-16-le."
                )
            line += int(np.count_nonzero(np.frombuffer(block, np.uint8) == 10))  # faster than `count`
            yield block
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += len((error.object[: error.start].decode(error.encoding, "ignore") + ".").encode().splitlines()) - 1
        raise InputError(
            f"Line {line} of {name} is not {encoding or 'UTF-8'} text. "
            "Set encoding to the file's own, such as encoding=windows-1252."
        ) from None
    yield newlines.decode("", final=True).encode()
