"""What the client can upload, as a body that can be streamed more than once."""

import os
import tarfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

type Source = str | os.PathLike[str] | bytes | Sequence[str | os.PathLike[str]]
_BLOCK = 1 << 20


@dataclass(frozen=True)
class Upload:
    filename: str | None
    size: int
    blocks: Callable[[], Iterator[bytes]]


def _read(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(lambda: file.read(_BLOCK), b"")


def _tar(files: list[tuple[str, Path]]) -> Iterator[bytes]:
    for name, path in files:
        entry = tarfile.TarInfo(name)
        entry.size = path.stat().st_size
        yield entry.tobuf()
        yield from _read(path)
        yield bytes(-entry.size % tarfile.BLOCKSIZE)
    yield bytes(2 * tarfile.BLOCKSIZE)


def _files(path: Path) -> list[tuple[str, Path]]:
    if not path.is_dir():
        return [(path.name, path)]
    found = [(file.relative_to(path), file) for file in sorted(path.rglob("*")) if file.is_file()]
    # Hidden files stay on this machine: a folder of text often has a .git or a .env beside it.
    return [(name.as_posix(), file) for name, file in found if not any(part[0] == "." for part in name.parts)]


def prepare(source: Source) -> Upload:
    """Bytes and a file go as they are. A folder, or a list of files, goes as one tar."""
    if isinstance(source, bytes):
        return Upload(None, len(source), lambda: iter([source]))
    paths = [Path(source)] if isinstance(source, str | os.PathLike) else [Path(item) for item in source]
    if len(paths) == 1 and not paths[0].is_dir():
        return Upload(paths[0].name, paths[0].stat().st_size, lambda: _read(paths[0]))
    files = [file for path in paths for file in _files(path)]
    return Upload(None, sum(path.stat().st_size + 768 for _, path in files), lambda: _tar(files))
