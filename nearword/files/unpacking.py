"""The files of an upload, with compression and archives undone. Content decides, never a name.

Entries are streamed, and no name from an archive becomes a path.
"""

import io
import shutil
import stat
import tarfile
import tempfile
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import IO, Any, NamedTuple, Self

from xopen import xopen

from nearword.errors import InputError
from nearword.limits import Limits
from nearword.notes import Notes

_HEAD = 1 << 17
_BLOCK = 1 << 20
_DEEPEST = 3  # archives within archives
_CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}
_OFFICE = {"[Content_Types].xml", "mimetype"}  # members of .docx, .xlsx, .odt and .epub


class Upload(NamedTuple):
    name: str  # empty for a bare body
    path: Path


@contextmanager
def parsing(name: str, kind: str) -> Iterator[None]:
    """Turn whatever a library raises on a damaged file into a refusal. Trouble with the machine passes."""
    try:
        yield
    except InputError, MemoryError:
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.errno not in (None, 22):
            raise
        raise InputError(f"Cannot read {name} as {kind}: it may be cut short or damaged ({error}).") from None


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


class _StrictHeader(tarfile.TarInfo):
    """`tarfile` takes a damaged or missing header for the end of the archive."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise EOFError(str(error)) from None

    def _proc_member(self, archive: tarfile.TarFile) -> Any:
        if self.type in b"xXgLK" and self.size > _BLOCK:  # long names and attributes are read into memory
            raise EOFError("oversized header")
        return super()._proc_member(archive)  # type: ignore[misc]


class Entry(NamedTuple):
    name: str
    stream: io.BufferedReader[Any]
    head: bytes  # the first 128 kB
    is_alone: bool  # the upload is this file, and not an archive or one of several
    stored: IO[bytes] | None  # the file on disk, if it is there as it is
    scratch: Path

    @property
    def label(self) -> str:
        return repr(self.name) if self.name else "the upload"

    def blocks(self) -> Iterator[bytes]:
        return iter(lambda: self.stream.read(_BLOCK), b"")

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        if self.stored:
            yield self.stored
            return
        with tempfile.TemporaryFile(dir=self.scratch) as copy:
            shutil.copyfileobj(self.stream, copy, _BLOCK)
            yield copy


def _zip_name(member: zipfile.ZipInfo) -> str:
    if not member.flag_bits & 0x800:  # macOS writes UTF-8 without the flag that says so
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


class Unpacker:
    def __init__(
        self, uploads: Sequence[Upload], pattern: str | None, limits: Limits, notes: Notes, scratch: Path
    ) -> None:
        """Of an archive's files, only those that match `pattern` are read."""
        self._uploads, self._pattern, self._limits = uploads, pattern, limits
        self._notes, self._scratch = notes, scratch
        self._expanded: Counter[int] = Counter()  # by depth, so that an archive's bytes count once
        self._members = self._done = 0
        self._size = sum(upload.path.stat().st_size for upload in uploads)
        self._file: IO[bytes] | None = None

    @property
    def fraction(self) -> float:
        at = self._file.tell() if self._file and not self._file.closed else 0
        return min((self._done + at) / max(self._size, 1), 1)

    def _expand(self, depth: int, size: int) -> None:
        self._expanded[depth] += size
        self._limits.check("max_expanded_bytes", self._expanded[depth], "The upload expands to too many bytes")

    def _is_wanted(self, name: str, is_regular: bool) -> bool:
        parts = [part for part in name.split("/") if part not in (".", "..")] or [""]
        if any(part.startswith(".") or part in _CLUTTER for part in parts):
            self._notes.add("hidden_files", [name])
        elif not is_regular:
            self._notes.add("links", [name])
        else:
            return True
        return False

    def _count_members(self, count: int) -> None:
        self._members += count
        self._limits.check("max_archive_entries", self._members, "The archive has too many entries")

    def _from_zip(self, entry: Entry) -> Iterator[tuple[str, Any]]:
        with entry.seekable() as file:
            with parsing(entry.label, "a zip"):
                archive = zipfile.ZipFile(file)
            self._count_members(len(archive.infolist()))
            size = sum(member.file_size for member in archive.infolist())
            self._limits.check("max_expanded_bytes", size, "The zip expands to too many bytes")
            if _OFFICE.intersection(archive.namelist()):
                if entry.is_alone:
                    raise InputError("The upload is an office document or an e-book. Save it as text or CSV.")
                return self._notes.add("not_text", [entry.name])
            for member in archive.infolist():
                name = _zip_name(member).replace("\\", "/")
                if not name.endswith("/") and self._is_wanted(name, not stat.S_ISLNK(member.external_attr >> 16)):
                    if member.flag_bits & 1:
                        raise InputError(f"{name!r} is encrypted. Upload a zip without a password.")
                    with parsing(entry.label, "a zip"):
                        source = archive.open(member)
                    yield name, source

    def _from_tar(self, entry: Entry) -> Iterator[tuple[str, Any]]:
        with parsing(entry.label, "a tar"):
            archive: Any = tarfile.open(None, "r|", entry.stream, _HEAD, tarinfo=_StrictHeader, errors="replace")  # noqa: SIM115
        while True:
            with parsing(entry.label, "a tar"):
                member = archive.next()
            if member is None:
                break
            archive.members.clear()
            self._count_members(1)
            if not member.isdir() and self._is_wanted(member.name, member.isreg()):
                yield member.name.removeprefix("./"), archive.extractfile(member)
        for _ in entry.blocks():  # a compressed stream's checksum is at its end
            pass

    def _open(self, name: str, source: Any, depth: int) -> Iterator[Entry]:
        label = repr(name) if name else "the upload"
        packed = io.BufferedReader(_Metered(source, label, lambda _: None), _HEAD)
        with parsing(label, "a compressed file"):
            plain = xopen(packed, "rb", threads=0)
        stream = io.BufferedReader(_Metered(plain, label, lambda size: self._expand(depth, size)), _HEAD)
        stored = source if depth == 0 and plain is packed else None
        entry = Entry(name, stream, stream.peek(), depth == 0 and len(self._uploads) == 1, stored, self._scratch)
        is_zip = entry.head.startswith((b"PK\3\4", b"PK\5\6"))
        if is_zip or entry.head[257:263] in (b"ustar\0", b"ustar "):
            if depth == _DEEPEST:
                raise InputError(f"{label} is an archive inside {_DEEPEST} others. Unpack it first.")
            for inner, member in self._from_zip(entry) if is_zip else self._from_tar(entry):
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
