"""Random numbers as a function of a seed and a counter (SplitMix64), so that no state is shared."""

import numpy as np

from nearword.arrays import Floats
from nearword.kernels.jit import inlined, kernel


def derive_seed(*path: int) -> int:
    """An independent seed for each path, such as (seed, epoch, chunk)."""
    return int(np.random.SeedSequence(path).generate_state(1, np.uint64)[0]) >> 1


@inlined
def random_bits(seed: int, counter: int) -> np.uint64:
    x = np.uint64(seed) + np.uint64(counter) * np.uint64(0x9E3779B97F4A7C15)
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))


@inlined
def below(bits: np.uint64, bound: int) -> int:
    """A number in [0, bound), from the upper 32 bits. `bound` is at most 2**32."""
    return np.int64(((bits >> np.uint64(32)) * np.uint64(bound)) >> np.uint64(32))  # type: ignore[return-value]


@kernel
def fill_uniform(rows: Floats, columns: int, bound: float, seed: int) -> None:
    """Fill the first so many columns with numbers between -bound and bound."""
    for row in range(len(rows)):
        for column in range(columns):
            rows[row, column] = np.int32(random_bits(seed, row * columns + column)) * np.float32(bound / 2**31)
