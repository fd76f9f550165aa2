"""Number each distinct spelling in order of first use, so that Python sees each only once."""

import secrets
from typing import NamedTuple

import numpy as np

from nearword.arrays import BREAK, Array, Bytes, Ids, Longs
from nearword.kernels.jit import inlined, kernel
from nearword.kernels.random import random_bits
from nearword.kernels.rows import address
from nearword.kernels.simd import Address, load_word, prefetch
from nearword.text.split import Spans

_AHEAD = 16  # tokens whose slots are on their way from memory


class _Table(NamedTuple):
    slots: Array  # open addressing; a slot is a hash, and the spelling's length << 32 | its id
    text: Bytes  # the spellings, a line each
    offsets: Longs


@inlined
def _tail(start: Address, length: int) -> np.uint64:
    """The last one to eight bytes of a spelling."""
    skip = (length - 1) & ~7
    tail: np.uint64 = load_word(start + skip) << np.uint64(64 - 8 * (length - skip))
    return tail


@inlined
def _hash(start: Address, length: int, seed: int) -> np.uint64:
    """One-to-one for spellings of one length up to eight bytes, which then need no comparing."""
    code = np.uint64(seed)
    for at in range(0, length - 8, 8):
        code = random_bits(code ^ load_word(start + at), 0)
    return random_bits(code ^ _tail(start, length), 0)  # type: ignore[arg-type]


@inlined
def _same(a: Address, b: Address, length: int) -> bool:
    for at in range(0, length - 8, 8):
        if load_word(a + at) != load_word(b + at):
            return False
    return bool(_tail(a, length) == _tail(b, length))


@kernel
def _hash_all(spans: Spans, seed: int, hashes: Array) -> None:
    for n in range(len(spans.starts)):
        hashes[n] = _hash(address(spans.text, spans.starts[n]), max(1, spans.lengths[n]), seed)


@kernel
def _intern(spans: Spans, hashes: Array, table: _Table, size: int, first: int, ids: Ids) -> tuple[int, int]:
    """Fill `ids` from `first` on, until the table is full. Returns where it stopped, and the new size."""
    slots, text, offsets = table
    mask = np.uint64(len(slots) - 1)
    for n in range(first, len(ids)):
        prefetch(address(slots, hashes[n + _AHEAD] & mask))
        start, length, slot = spans.starts[n], spans.lengths[n], hashes[n] & mask
        ids[n] = BREAK
        while length:
            entry = np.int64(slots[slot, 1])
            if entry == 0:
                end = offsets[size] + length
                if size + 1 == len(offsets) or end + 8 > len(text):
                    return n, size
                for k in range(length):
                    text[offsets[size] + k] = spans.text[start + k]
                text[end], offsets[size + 1] = 10, end + 1
                slots[slot, 0], slots[slot, 1], ids[n] = hashes[n], length << 32 | size, size
                size += 1
                break
            if slots[slot, 0] == hashes[n] and entry >> 32 == length:
                known = entry & 0xFFFFFFFF
                if length <= 8 or _same(address(spans.text, start), address(text, offsets[known]), length):
                    ids[n] = known
                    break
            slot = (slot + np.uint64(1)) & mask
    return len(ids), size


class Interner:
    def __init__(self) -> None:
        self._seed = secrets.randbits(63)  # no text can aim at one slot; ids do not depend on the hash
        self._reset(1 << 12, 1 << 16)

    def _reset(self, capacity: int, text_bytes: int) -> None:
        slots = np.zeros((2 * capacity, 2), np.uint64)
        self._table = _Table(slots, np.empty(text_bytes, np.uint8), np.zeros(capacity + 1, np.int64))
        self.size = 0

    def _grow(self) -> None:
        _, text, offsets = self._table
        text.flags.writeable = False  # as every other text is, so that one compiled kernel serves
        known = Spans(text, offsets[: self.size], np.diff(offsets[: self.size + 1]) - 1)
        if self.size == len(offsets) - 1:
            self._reset(2 * self.size, len(text))
        else:
            self._reset(len(offsets) - 1, 4 * len(text))
        self.intern(known)

    def intern(self, spans: Spans) -> Ids:
        """The id of each span, or BREAK for an empty one."""
        ids = np.empty(len(spans.starts), np.int32)
        hashes = np.zeros(len(ids) + _AHEAD, np.uint64)
        _hash_all(spans, self._seed, hashes)
        done = 0
        while True:
            done, self.size = _intern(spans, hashes, self._table, self.size, done, ids)
            if done == len(ids):
                return ids
            self._grow()

    def spellings(self) -> str:
        """Every spelling by id, each ended by a line feed."""
        return self._table.text[: self._table.offsets[self.size]].tobytes().decode()
