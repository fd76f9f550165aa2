"""Find the tokens in UTF-8 text, and the places where a context window ends."""

from typing import Literal, NamedTuple

import numpy as np

from nearword.arrays import Bytes, Longs
from nearword.kernels.jit import inlined, kernel
from nearword.text.characters import (
    ALONE,
    BETWEEN_DIGITS,
    BETWEEN_LETTERS,
    DIGIT,
    LETTER,
    MARK,
    RUN,
    SPACE,
    SUFFIX,
)

Boundary = Literal["line", "paragraph", "document"]
_LINE_FEEDS = {"line": 1, "paragraph": 2, "document": 2**62}  # how many in a row end a window
_LINE_FEED, _SPACE, _PLUS = b"\n +"
_LOOKAHEAD = 12  # bytes after a token that can decide where it ends
PADDING = 8  # line feeds that stop every scan, and let the interner read eight bytes at a time


class Spans(NamedTuple):
    """Tokens as byte ranges of `text`. An empty range marks the end of a window."""

    text: Bytes
    starts: Longs
    lengths: Longs


@inlined
def _peek(text: Bytes, at: int, classes: Bytes) -> tuple[int, int]:
    """The class of the character at `at`, and its length in bytes."""
    code = np.int64(text[np.uint64(at)])
    if code < 0x80:
        return classes[np.uint64(code)], 1
    width = 2 + (code >= 0xE0) + (code >= 0xF0)
    code &= 0x7F >> width
    for n in range(1, width):
        code = code << 6 | text[at + n] & 0x3F
    return classes[code], int(width)


@inlined
def _word_end(text: Bytes, at: int, classes: Bytes) -> int:
    last = LETTER
    while True:
        kind, width = _peek(text, at, classes)
        if kind <= DIGIT:
            last = kind
        elif kind in (BETWEEN_LETTERS, BETWEEN_DIGITS):
            wanted = LETTER if kind == BETWEEN_LETTERS else DIGIT
            if last != wanted or _peek(text, at + width, classes)[0] != wanted:
                return at
        elif kind == SUFFIX and last == LETTER:
            if text[at] == _PLUS and text[at + 1] == _PLUS:
                return at + 2
            return at + (_peek(text, at + 1, classes)[0] > DIGIT and text[at + 1] != text[at])
        elif kind != MARK:
            return at
        at += width


@inlined
def _cluster_end(text: Bytes, at: int, classes: Bytes, joins: int) -> int:
    while True:
        kind, width = _peek(text, at, classes)
        if kind != MARK and kind != joins:
            return at
        at += width


@kernel
def _find_stops(text: Bytes, is_stop: Bytes, stops: Longs) -> None:
    """List the bytes that are no ASCII letter or digit. With no branch, a word's end costs no wrong guess."""
    found = 0
    for at in range(len(text)):
        stops[np.uint64(found)] = at
        found += is_stop[text[at]]


@kernel
def _split(spans: Spans, stops: Longs, classes: Bytes, safe: int, ends: Longs, state: Longs) -> tuple[int, int]:
    """Fill `spans`, and turn `ends` from byte offsets into span counts. Returns spans found and bytes used."""
    text, starts, lengths = spans
    needed, line_feeds, is_open = state[0], state[1], state[2]
    at = found = document = passed = 0
    while at < len(text) - PADDING:
        while stops[np.uint64(passed)] < at:
            passed += 1
        stop = stops[np.uint64(passed)]
        if at < stop <= safe and text[np.uint64(stop)] == _SPACE:  # most words
            starts[np.uint64(found)], lengths[np.uint64(found)] = at, stop - at
            at, passed, found, line_feeds, is_open = stop + 1, passed + 1, found + 1, 0, 1
            continue
        kind, width = _peek(text, at, classes)
        end = at + width
        if kind <= ALONE:
            if kind <= DIGIT:
                end = _word_end(text, max(at, stop - 1), classes)
            else:
                end = _cluster_end(text, end, classes, RUN if kind == RUN else MARK)
            if end > safe:
                break
            starts[found], lengths[found] = at, end - at
            found, line_feeds, is_open = found + 1, 0, 1
        elif text[at] == _LINE_FEED:
            line_feeds += 1
            closes = document < len(ends) and ends[document] == end
            if is_open and (closes or line_feeds >= needed):
                starts[found], lengths[found] = at, 0
                found, is_open = found + 1, 0
            if closes:
                ends[document] = found
                document += 1
        elif kind != SPACE:
            line_feeds = 0
        at = end
    state[1], state[2] = line_feeds, is_open
    return found, at


class Splitter:
    """Splits a text that arrives in blocks, cut between any two characters."""

    def __init__(self, classes: Bytes, boundary: Boundary = "line") -> None:
        self._classes, self._is_stop = classes, np.append(classes[:128] > DIGIT, [True] * 128).view(np.uint8)
        self._state = np.array([_LINE_FEEDS[boundary], 0, 0])
        self.unfinished = b""  # the start of a token that the next block may continue

    def split(self, block: bytes, document_ends: Longs) -> tuple[Spans, Longs]:
        """The spans of a block, and how many precede each document's end. Documents end in a line feed."""
        text = b"".join((self.unfinished, block, b"\n" * PADDING))
        size = len(text) - PADDING
        safe = max(size - _LOOKAHEAD, text.rfind(b"\n", 0, size))
        ends = document_ends + len(self.unfinished)
        room = Spans(np.frombuffer(text, np.uint8), np.empty(size, np.int64), np.empty(size, np.int64))
        _find_stops(room.text, self._is_stop, stops := np.empty(len(text), np.int64))
        found, used = _split(room, stops, self._classes, safe, ends, self._state)
        self.unfinished = text[used:size]
        return Spans(room.text, room.starts[:found], room.lengths[:found]), ends

    def shorten(self, size: int) -> None:
        """Forget the middle of an unfinished token that will be left out, but keep its first `size` bytes."""
        head, tail = self.unfinished[: size + 4], self.unfinished[-4 * _LOOKAHEAD :]
        self.unfinished = (head.decode(errors="ignore") + tail.decode(errors="ignore")).encode()
