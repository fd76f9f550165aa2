"""word2vec text, GloVe text and fastText `.vec`: a word and its numbers on each line, under an optional header.

The last `dim` fields are the vector, so a word may hold spaces. Only ASCII spaces and tabs separate.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import NamedTuple

import numpy as np

from nearword.arrays import Floats, Longs
from nearword.errors import InputError
from nearword.formats.reading.collecting import Collector, check_dim
from nearword.formats.reading.numbers import parse_lines
from nearword.workspace import Workspace

HEADER = re.compile(rb"\s*(\d{1,18})[ \t]+(\d{1,9})[ \t\r]*\n")
_NUMBER = re.compile(rb"[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|[-+]?(nan|inf|infinity)", re.IGNORECASE)
_FRACTION = re.compile(rb"[ \t]-?\d+\.\d{3,}(e[-+]?\d+)?$")
_FIELD = re.compile(rb"[^ \t\r\n]+")


def trailing_numbers(line: bytes) -> int:
    """How many fields at the line's end are numbers, its first field aside."""
    return len(list(takewhile(_NUMBER.fullmatch, reversed(_FIELD.findall(line)[1:]))))


def _whole_lines(blocks: Iterable[bytes]) -> Iterator[bytes]:
    pending = b""
    for block in blocks:
        if cut := block.rfind(b"\n") + 1:
            yield b"".join((pending, memoryview(block)[:cut]))
            pending = b""
        pending += block[cut:]
        if len(pending) > 1 << 23:
            raise InputError("A line is longer than any vector: the file is not a vector file, or lost its line ends.")
    if pending:
        yield pending + b"\n"


class _Parsed(NamedTuple):
    block: bytes
    starts: Longs
    word_ends: Longs
    vectors: Floats


def _parsed(block: bytes, dim: int) -> _Parsed:
    starts = np.append(0, np.flatnonzero(np.frombuffer(block, np.uint8) == ord("\n")) + 1)
    if (len(starts) - 1) * dim > 8 * len(block) + (1 << 20):  # no room is made for numbers that are not there
        raise InputError(f"The lines are far too short to hold {dim:,} numbers each.")
    return _Parsed(block, starts, *parse_lines(block, starts, dim))


def _unusual(line: bytes, number: int, out: Floats) -> bytes | None:
    """Read a line that the kernel would not. Returns its word, or None if it is blank."""
    dim, fields = len(out), list(_FIELD.finditer(line))
    if not fields:
        return None
    values = [field[0] for field in fields[-dim:]]
    if len(fields) < dim + (line[:1] not in b" \t") or not all(map(_NUMBER.fullmatch, values)):
        shown = line[:60].decode(errors="replace").strip()
        raise InputError(f"Line {number} is not a word and {dim} numbers: it has {len(fields)} fields ({shown!r}).")
    with np.errstate(over="ignore"):
        out[:] = list(map(float, values))
    if not np.isfinite(out).all():
        raise InputError(f"Line {number} holds a number that is not finite.")
    word = line[: fields[-dim].start()].strip(b" \t\r")
    if _FRACTION.search(word):
        raise InputError(f"Line {number} has more than {dim} numbers.")
    return word


def _collect(parsed: _Parsed, done: int, collector: Collector) -> None:
    block, starts, word_ends, vectors = parsed
    words, rows, failure = [], [], None
    for n, (start, end) in enumerate(zip(starts.tolist(), word_ends.tolist(), strict=False)):
        try:
            word = block[start:end] if end >= 0 else _unusual(block[start : starts[n + 1]], done + n + 1, vectors[n])
        except InputError as error:
            failure = error
            break
        if word is not None:
            words.append(word)
            rows.append(n)
    collector.add(words, vectors if len(rows) == len(vectors) else vectors[rows])
    if failure and not collector.is_full:  # what lies past `limit` need not be sound
        raise failure


def _shape(first: bytes) -> tuple[int | None, int, int]:
    """The stated number of words, the dimension, and where the rows start."""
    header = HEADER.match(first)
    start = header.end() if header else 0
    widths = [trailing_numbers(line) for line in first[start:].split(b"\n", 20)[:20] if line.strip()]
    usual = Counter(widths).most_common(1)[0][0] if widths else 0
    if header and not (set(widths) == {1} and int(header[2]) != 1 and int(header[1]) != len(widths)):
        if widths and min(widths) > int(header[2]) and len(widths) > 1:
            raise InputError(f"The header promises {int(header[2])} dimensions, but the lines hold {usual} numbers.")
        return int(header[1]), int(header[2]), start
    if usual == 0:
        raise InputError(
            "The upload is not a vector file that Nearword reads: word2vec text or binary, GloVe text, fastText "
            ".vec or .bin, or a Nearword archive. Text to train on goes to /v1/corpora."
        )
    return None, usual, 0


def read_text(blocks: Iterable[bytes], collector: Collector, workspace: Workspace) -> str:
    """Returns the format's name."""
    whole = _whole_lines(blocks)
    first = b"".join(islice(whole, 2)).removeprefix(b"\xef\xbb\xbf")
    stated, dim, start = _shape(first)
    check_dim(dim)
    done, rest = first.count(b"\n", 0, start), chain([first[start:]], whole)
    while not collector.is_full and (wave := list(islice(rest, 4 * workspace.threads))):
        for parsed in workspace.map(lambda block: _parsed(block, dim), wave):
            _collect(parsed, done, collector)
            done += len(parsed.vectors)
    if stated is not None:
        collector.check_count(stated)
    return "glove" if stated is None else "word2vec-text"
