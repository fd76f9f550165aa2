"""Working folders. Each is locked while in use, so what a killed process left can be told from the rest."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


@contextmanager
def locked(folder: Path, how: int) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, how)
        yield
    finally:
        os.close(descriptor)


class Scratch:
    def __init__(self, root: Path) -> None:
        self._root = root
        root.mkdir(mode=0o700, exist_ok=True)

    @contextmanager
    def folder(self) -> Iterator[Path]:
        """An empty folder, which is removed afterwards unless it has been moved away."""
        with ExitStack() as stack:
            with locked(self._root, fcntl.LOCK_SH):  # keeps `sweep` away until the folder has its own lock
                folder = Path(tempfile.mkdtemp(dir=self._root))
                stack.enter_context(locked(folder, fcntl.LOCK_EX))
            stack.callback(shutil.rmtree, folder, ignore_errors=True)
            yield folder

    def sweep(self) -> None:
        """Remove the folders that no living process holds."""
        folders: list[Path] = []
        with suppress(BlockingIOError), locked(self._root, fcntl.LOCK_EX | fcntl.LOCK_NB):
            folders = list(self._root.iterdir())
        for folder in folders:
            with suppress(BlockingIOError, FileNotFoundError), locked(folder, fcntl.LOCK_EX | fcntl.LOCK_NB):
                shutil.rmtree(folder, ignore_errors=True)
