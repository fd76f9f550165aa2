"""The files of an upload, with compression and archives undone. Content decides, never a name."""

import io
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import IO, Any, NamedTuple

from xopen import xopen

from nearword.errors import InputError
from nearword.files.archives import Archives
from nearword.files.entry import HEAD, Entry, parsing
from nearword.limits import Limits
from nearword.notes import Notes

_DEEPEST = 3  # archives within archives


class Upload(NamedTuple):
    name: str  # empty for a bare body
    path: Path


class _Metered(io.RawIOBase):
    def __init__(self, source: Any, label: str, count: Callable[[int], None]) -> None:
        self._source, self._label, self._count = source, label, count

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with parsing(self._label, "a compressed file or an archive"):
            size: int = self._source.readinto(buffer)
        self._count(size)
        return size


class Unpacker:
    def __init__(
        self, uploads: Sequence[Upload], pattern: str | None, limits: Limits, notes: Notes, scratch: Path
    ) -> None:
        """Of an archive's files, only those that match `pattern` are read."""
        self._uploads, self._pattern, self._limits = uploads, pattern, limits
        self._notes, self._scratch = notes, scratch
        self._expanded: Counter[int] = Counter()  # by depth, so that an archive's bytes count once
        self._archives, self._done = Archives(limits, notes), 0
        self._size = sum(upload.path.stat().st_size for upload in uploads)
        self._file: IO[bytes] | None = None

    @property
    def fraction(self) -> float:
        at = self._file.tell() if self._file and not self._file.closed else 0
        return min((self._done + at) / max(self._size, 1), 1)

    def _expand(self, depth: int, size: int) -> None:
        self._expanded[depth] += size
        self._limits.check("max_expanded_bytes", self._expanded[depth], "The upload expands to too many bytes")

    def _open(self, name: str, source: Any, depth: int) -> Iterator[Entry]:
        label = repr(name) if name else "the upload"
        packed = io.BufferedReader(_Metered(source, label, lambda _: None), HEAD)
        with parsing(label, "a compressed file"):
            plain = xopen(packed, "rb", threads=0)
        stream = io.BufferedReader(_Metered(plain, label, lambda size: self._expand(depth, size)), HEAD)
        stored = source if depth == 0 and plain is packed else None
        entry = Entry(name, stream, stream.peek(), depth == 0 and len(self._uploads) == 1, stored, self._scratch)
        if members := self._archives.members(entry):
            if depth == _DEEPEST:
                raise InputError(f"{label} is an archive inside {_DEEPEST} others. Unpack it first.")
            for inner, member in members:
                yield from self._open(f"{name}/{inner}" if name and not entry.is_alone else inner, member, depth + 1)
        elif entry.is_alone or any(fnmatchcase(each, self._pattern or "*") for each in (name, name.rpartition("/")[2])):
            yield entry
        else:
            self._notes.add("other_files", [name])

    def __iter__(self) -> Iterator[Entry]:
        for name, path in self._uploads:
            with path.open("rb") as self._file:
                yield from self._open(name, self._file, 0)
            self._done += path.stat().st_size
