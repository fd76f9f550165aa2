"""Names for the array types in signatures."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]
type Bytes = NDArray[np.uint8]
type Flags = NDArray[np.bool_]
type Floats = NDArray[np.float32]
type Ids = NDArray[np.int32]
type Longs = NDArray[np.int64]

BREAK = -1  # in a token stream, ends a context window; every stream ends with one
