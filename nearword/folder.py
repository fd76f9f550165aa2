"""A sealed folder: plain files and a manifest that holds their checksums. No pickle."""

import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np
import xxhash
from numpy.typing import DTypeLike

from nearword import __version__
from nearword.arrays import Array
from nearword.errors import DamagedError

FORMAT = 1
MANIFEST = "manifest.json"


class DamagedFolderError(DamagedError):
    def __init__(self, folder: Path, cause: str) -> None:
        super().__init__(cause)
        self.folder = folder


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxhash.xxh3_128).hexdigest()


def _digest(value: object) -> str:
    return xxhash.xxh3_128_hexdigest(json.dumps(value, sort_keys=True).encode())


def seal(folder: Path, info: dict[str, Any]) -> dict[str, Any]:
    files = {path.name: checksum(path) for path in sorted(folder.iterdir()) if path.name != MANIFEST}
    manifest = {"format": FORMAT, "library": __version__, "info": info, "files": files}
    (folder / MANIFEST).write_text(json.dumps(manifest | {"checksum": _digest(manifest)}, indent=1))
    return manifest


def verify(folder: Path) -> dict[str, Any]:
    """The manifest, once it and every file that it lists have passed their checksums."""
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        whole = manifest.pop("checksum") == _digest(manifest)
    except FileNotFoundError, ValueError, KeyError, TypeError, AttributeError:
        whole = False
    if not whole:
        raise DamagedFolderError(folder, f"{MANIFEST} is missing or altered")
    if manifest["format"] > FORMAT:
        raise DamagedFolderError(folder, f"it has format {manifest['format']}, which needs a newer Nearword")
    present = {path.name for path in folder.iterdir()}
    for name, expected in manifest["files"].items():
        if name not in present:
            raise DamagedFolderError(folder, f"{name} is missing")
        if checksum(folder / name) != expected:
            raise DamagedFolderError(folder, f"{name} does not match its checksum")
    return manifest


def damage(folder: Path) -> str | None:
    """What is wrong with the folder, if anything."""
    try:
        verify(folder)
    except DamagedError as error:
        return str(error)
    return None


def folder_bytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.iterdir())


def map_array(path: Path) -> Array:
    # A plain view, because indexing an np.memmap is several times slower.
    return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))


def map_raw(path: Path, dtype: DTypeLike) -> Array:
    return np.asarray(np.memmap(path, dtype, "r"))
