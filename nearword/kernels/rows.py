"""Matrix rows as whole registers. `stride` is a row's length in bytes."""

import numpy as np

from nearword.arrays import Array, Floats
from nearword.kernels.jit import inlined
from nearword.kernels.simd import BYTES, LANES, Address, Lanes, fma, load, prefetch, splat, store, total

CACHE_LINE = 64


def aligned_rows(count: int, dim: int) -> Floats:
    """A zeroed matrix that starts on a cache line. Rows are padded with zeros to whole registers."""
    width = -(-dim // LANES) * LANES
    raw = np.zeros(count * width + CACHE_LINE // 4, np.float32)
    skip = -raw.ctypes.data % CACHE_LINE // 4
    return raw[skip : skip + count * width].reshape(count, width)


@inlined
def address(array: Array, index: int | np.integer) -> Address:
    """Where `array[index]` starts."""
    return np.int64(array.ctypes.data) + np.int64(index) * array.strides[0]  # type: ignore[return-value]


@inlined
def fetch_row(row: Address, stride: int) -> None:
    for at in range(0, stride, CACHE_LINE):
        prefetch(row + at)


@inlined
def clear_row(target: Address, stride: int) -> None:
    for at in range(0, stride, BYTES):
        store(target + at, splat(0.0))


@inlined
def copy_row(target: Address, source: Address, stride: int) -> None:
    for at in range(0, stride, BYTES):
        store(target + at, load(source + at))


@inlined
def add_row(target: Address, scale: Lanes, source: Address, stride: int) -> None:
    for at in range(0, stride, BYTES):
        store(target + at, fma(scale, load(source + at), load(target + at)))


@inlined
def scale_row(target: Address, scale: Lanes, stride: int) -> None:
    for at in range(0, stride, BYTES):
        store(target + at, scale * load(target + at))


@inlined
def dot_rows(a: Address, b: Address, stride: int) -> np.float32:
    products = splat(0.0)
    for at in range(0, stride, BYTES):
        products = fma(load(a + at), load(b + at), products)
    return np.float32(total(products))
