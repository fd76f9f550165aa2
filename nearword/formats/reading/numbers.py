"""Parses the usual line of a text vector file: a word, then exactly `dim` decimal numbers."""

import numpy as np

from nearword.arrays import Array, Bytes, Floats, Longs
from nearword.kernels.jit import inlined, kernel

_SMALLEST = -80  # power of ten
_POWERS = np.array([float(f"1e{power}") for power in range(_SMALLEST, 1)])
_MINUS, _PLUS, _POINT, _ZERO, _E = b"-+.0e"
_SPACE, _TAB, _RETURN, _LINE_FEED = b" \t\r\n"


@inlined
def _byte(text: Bytes, at: int) -> int:
    return np.int64(text[np.uint64(at)])  # type: ignore[return-value]


@inlined
def _is_gap(byte: int) -> bool:
    return (byte == _SPACE) | (byte == _TAB) | (byte == _RETURN)


@inlined
def _digits(text: Bytes, at: int, value: int) -> tuple[int, int, int]:
    """Append digits to `value`. Returns where they end, the value, and how many did not fit in it."""
    dropped = 0
    while np.uint64(_byte(text, at) - _ZERO) <= np.uint64(9):
        if value < 10**17:
            value = value * 10 + _byte(text, at) - _ZERO
        else:
            dropped += 1
        at += 1
    return at, value, dropped


@inlined
def _number(text: Bytes, at: int, powers: Array) -> tuple[int, float]:
    """Where the number at `at` ends, and its value. The end is -1 for anything unusual."""
    is_negative = _byte(text, at) == _MINUS
    start = at + is_negative
    at, mantissa, power = _digits(text, start, 0)
    count = at - start
    if _byte(text, at) == _POINT:
        start = at + 1
        at, mantissa, dropped = _digits(text, start, mantissa)
        power, count = power - (at - start - dropped), count + at - start
    if _byte(text, at) | 32 == _E:
        sign = _byte(text, at + 1)
        start = at + 1 + ((sign == _MINUS) | (sign == _PLUS))
        at, exponent, _ = _digits(text, start, 0)
        power, count = power + (-exponent if sign == _MINUS else exponent), count * (at > start)
    if count == 0 or not _SMALLEST <= power <= 0:
        return -1, 0.0
    return at, mantissa * powers[power - _SMALLEST] * (1 - 2 * is_negative)


@kernel
def _parse(text: Bytes, starts: Longs, powers: Array, word_ends: Longs, out: Floats) -> None:
    for line in range(len(out)):
        at = starts[line]
        while not _is_gap(_byte(text, at)) and _byte(text, at) != _LINE_FEED:
            at += 1
        word_end, found = at, 0
        while at >= 0 and _is_gap(_byte(text, at)):
            at += 1
            if _byte(text, at) > _SPACE:
                if found == out.shape[1]:
                    break
                at, out[line, found] = _number(text, at, powers)
                found += 1
        is_usual = found == out.shape[1] and at == starts[line + 1] - 1 and word_end > starts[line]
        word_ends[line] = word_end if is_usual else -1


def parse_lines(block: bytes, starts: Longs, dim: int) -> tuple[Longs, Floats]:
    """Where each line's word ends, and its vector. An unusual line has the end -1, and is the caller's to read."""
    word_ends, vectors = np.empty(len(starts) - 1, np.int64), np.empty((len(starts) - 1, dim), np.float32)
    _parse(np.frombuffer(block, np.uint8), starts, _POWERS, word_ends, vectors)
    return word_ends, vectors
