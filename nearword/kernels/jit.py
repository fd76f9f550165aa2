"""The options that kernels are compiled with, and where their machine code is kept."""

import atexit
import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import numba
import platformdirs


def _cache_folder() -> str:
    """Numba notices edits only in a function's own file, so the folder is named by every kernel's source."""
    sources = (path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py")))
    name = hashlib.sha256(b"".join(text for text in sources if b"nearword.kernels" in text)).hexdigest()[:16]
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("nearword"), f"kernels-{name}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:  # a read-only home: compile on every start, rather than fail at import
        folder = Path(tempfile.mkdtemp(prefix="nearword-kernels-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return str(folder)


_CACHE = _cache_folder()
# Without Numba's runtime a kernel cannot allocate, and no array is reference-counted in a hot loop.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Compile a function that Python calls. Its caller allocates every array.

    The compiler may reorder arithmetic and assume that no value is NaN, so check finiteness in NumPy.
    """
    numba.config.CACHE_DIR = _CACHE
    return cast(F, numba.njit(cache=True, fastmath=True, **_OPTIONS)(function))


def inlined[F: Callable[..., Any]](function: F) -> F:
    """Compile a step into each kernel that calls it."""
    options = _OPTIONS | {"fastmath": True, "forceinline": True, "no_cpython_wrapper": True}
    return cast(F, numba.njit(**options)(function))
