"""The n-gram hashes of a whole vocabulary."""

from collections.abc import Sequence

import numpy as np

from nearword.arrays import Array, Longs
from nearword.kernels.jit import inlined, kernel
from nearword.text.ngrams import Ngrams, hash_ngrams

_hash_ngrams = inlined(hash_ngrams)


@kernel
def _hash_words(text: bytes, ends: Longs, ngrams: Ngrams, starts: Longs, hashes: Array) -> None:
    for word in range(len(ends) - 1):
        starts[word + 1] = _hash_ngrams(
            text, ends[word], ends[word + 1], ngrams.min_n, ngrams.max_n, hashes, starts[word]
        )


def hash_words(words: Sequence[bytes], ngrams: Ngrams) -> tuple[Longs, Array]:
    """Word i has the hashes `hashes[starts[i]:starts[i + 1]]`. Returns both."""
    # fastText gives its end-of-line token no n-grams, and reads exported models that way.
    spelt = [b"" if word == b"</s>" else b"<%b>" % word for word in words]
    text, starts = b"".join(spelt), np.zeros(len(words) + 1, np.int64)
    hashes = ngrams.room(text)
    _hash_words(text, np.cumsum([0, *map(len, spelt)]), ngrams, starts, hashes)
    return starts, hashes[: starts[-1]].astype(np.uint32)
