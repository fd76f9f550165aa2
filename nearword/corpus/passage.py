"""What every reader hands to the corpus writer."""

from typing import NamedTuple

import pyarrow as pa

from nearword.arrays import Longs

METADATA = pa.map_(pa.string(), pa.string())


class Passage(NamedTuple):
    """A few megabytes of UTF-8, and the documents that end in them. A document ends with a line feed."""

    text: bytes
    ends: Longs
    names: pa.Array
    metadata: pa.Array | None = None
