"""The files in a zip or a tar, as streams. No name from an archive becomes a path."""

import stat
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Self

from nearword.errors import InputError
from nearword.files.entry import BLOCK, HEAD, Entry, parsing
from nearword.limits import Limits
from nearword.notes import Notes

_CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}
_OFFICE = {"[Content_Types].xml", "mimetype"}  # members of .docx, .xlsx, .odt and .epub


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
        if self.type in b"xXgLK" and self.size > BLOCK:  # long names and attributes are read into memory
            raise EOFError("oversized header")
        return super()._proc_member(archive)  # type: ignore[misc]


def _zip_name(member: zipfile.ZipInfo) -> str:
    if not member.flag_bits & 0x800:  # macOS writes UTF-8 without the flag that says so
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


class Archives:
    """The archives of one upload, which share its limits."""

    def __init__(self, limits: Limits, notes: Notes) -> None:
        self._limits, self._notes, self._members = limits, notes, 0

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
            archive: Any = tarfile.open(None, "r|", entry.stream, HEAD, tarinfo=_StrictHeader, errors="replace")  # noqa: SIM115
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

    def members(self, entry: Entry) -> Iterator[tuple[str, Any]] | None:
        """The name and the stream of each file, or None if the entry is no archive."""
        if entry.head.startswith((b"PK\3\4", b"PK\5\6")):
            return self._from_zip(entry)
        return self._from_tar(entry) if entry.head[257:263] in (b"ustar\0", b"ustar ") else None
