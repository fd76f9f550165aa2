"""One file of an upload, as every reader gets it."""

import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from nearword.errors import InputError

HEAD, BLOCK = 1 << 17, 1 << 20


class Entry(NamedTuple):
    name: str
    stream: io.BufferedReader[Any]
    head: bytes  # the first HEAD bytes
    is_alone: bool  # the upload is this file, and not an archive or one of several
    stored: IO[bytes] | None  # the file on disk, if it is there as it is
    scratch: Path

    @property
    def label(self) -> str:
        return repr(self.name) if self.name else "the upload"

    def blocks(self) -> Iterator[bytes]:
        return iter(lambda: self.stream.read(BLOCK), b"")

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        if self.stored:
            yield self.stored
            return
        with tempfile.TemporaryFile(dir=self.scratch) as copy:
            shutil.copyfileobj(self.stream, copy, BLOCK)
            yield copy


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
