"""Character n-grams and their hashes, exactly as fastText has them."""

from typing import NamedTuple

import numpy as np

from nearword.arrays import Array


class Ngrams(NamedTuple):
    min_n: int
    max_n: int
    buckets: int

    def room(self, text: bytes) -> Array:
        """An array that can hold the hashes of every n-gram of `text`."""
        return np.empty(len(text) * max(self.max_n - self.min_n + 1, 0), np.int64)

    def spellings(self, word: str) -> list[str]:
        """The n-grams that `hashes` hashes, in the same order."""
        text, sizes = f"<{word}>", range(max(self.min_n, 1), self.max_n + 1)
        starts = [(at, n) for at in range(len(text)) for n in sizes if at + n <= len(text)]
        return [text[at : at + n] for at, n in starts if n > 1 or 0 < at < len(text) - 1]

    def hashes(self, word: str) -> Array:
        text = f"<{word}>".encode(errors="surrogatepass")
        out = self.room(text)
        return out[: hash_ngrams(text, 0, len(text), self.min_n, self.max_n, out, 0)]


def hash_ngrams(text: bytes, start: int, end: int, min_n: int, max_n: int, out: Array, found: int) -> int:
    """Append the hash of each n-gram of `text[start:end]`, a word in its angle brackets. Returns the new length.

    The hash is 32-bit FNV-1a over sign-extended UTF-8 bytes, and n counts code points. Queries run this
    as it is, and the trainer compiles it.
    """
    for first in range(start, end):
        if text[first] & 0xC0 == 0x80:
            continue
        code, n = 2166136261, 0
        for at in range(first, end):
            byte = text[at] | 0xFFFFFF00 if text[at] >= 0x80 else text[at]
            code = (code ^ byte) * 16777619 & 0xFFFFFFFF
            if at + 1 == end or text[at + 1] & 0xC0 != 0x80:
                n += 1
                if n > max_n:
                    break
                if n >= min_n and not (n == 1 and (first == start or at + 1 == end)):
                    out[found] = code
                    found += 1
    return found
