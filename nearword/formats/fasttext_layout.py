"""The head of fastText's `.bin`.

After it come the dictionary (for each entry its bytes, NUL, an int64 count and an int8 type), and the input and
output matrices (each a quantised flag, two int64 and float32 rows). Files from before 2017 have no magic number,
no `pruned` and no flags.
"""

import struct
from typing import NamedTuple

MAGIC = struct.pack("<i", 793712314)
VERSION = 12
ARGUMENTS = struct.Struct("<12id3iq")
CBOW, SKIPGRAM, SUPERVISED = 1, 2, 3
NEGATIVE_SAMPLING = 2


class Arguments(NamedTuple):
    dim: int
    window: int
    epochs: int
    min_count: int
    negative: int
    word_ngrams: int
    loss: int
    model: int
    buckets: int
    min_n: int
    max_n: int
    rate_updates: int
    sample: float
    entries: int
    words: int
    labels: int
    tokens: int
