"""Formats that hold several arrays or files: safetensors, `.npz`, Embedding Projector, and Nearword's archive."""

import io
import json
import re
import struct
import tarfile
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from itertools import chain

import numpy as np

from nearword.arrays import Array
from nearword.formats.writing.export import Export, Spool
from nearword.formats.writing.word2vec import number_lines
from nearword.workspace import slices


def _matrix(export: Export) -> Iterator[bytes]:
    return (export.vectors[part].tobytes() for part in export.parts())


def write_safetensors(export: Export) -> Iterator[bytes]:
    """`words` is UTF-8 with line feeds between the words, since the format's header is limited in size."""
    words, end = "\n".join(export.words()).encode(), export.vectors.nbytes
    tensors = {
        "vectors": {"dtype": "F32", "shape": export.vectors.shape, "data_offsets": [0, end]},
        "words": {"dtype": "U8", "shape": [len(words)], "data_offsets": [end, end + len(words)]},
    }
    header = json.dumps(tensors).encode()
    header += b" " * (-len(header) % 8)
    return chain([struct.pack("<Q", len(header)), header], _matrix(export), [words])


def _zipped(files: Mapping[str, tuple[int, Iterable[bytes]]]) -> Iterator[bytes]:
    spool = Spool()
    with zipfile.ZipFile(spool, "w") as archive:
        for name, (compression, blocks) in files.items():
            member = zipfile.ZipInfo(name)
            member.compress_type, member.external_attr = compression, 0o100644 << 16
            with archive.open(member, "w", force_zip64=True) as file:
                for block in blocks:
                    file.write(block)
                    yield from spool.drain()
    yield from spool.drain()


def _npy(kind: str, shape: tuple[int, ...], blocks: Iterable[bytes]) -> Iterator[bytes]:
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": kind, "fortran_order": False, "shape": shape})
    return chain([header.getvalue()], blocks)


def _strings(words: list[str]) -> tuple[int, Iterator[bytes]]:
    kind = f"<U{max(map(len, words))}"
    padded = (np.array(words[part], kind).tobytes() for part in slices(len(words), 1024))
    return zipfile.ZIP_DEFLATED, _npy(kind, (len(words),), padded)


def _numbers(array: Array) -> tuple[int, Iterator[bytes]]:
    blocks = (array.reshape(-1)[part].tobytes() for part in slices(array.size, 1 << 18))
    return zipfile.ZIP_STORED, _npy(array.dtype.str, array.shape, blocks)


def write_npz(export: Export) -> Iterator[bytes]:
    """A sparse model has the arrays of `scipy.sparse.save_npz` in place of `vectors`, and its `dimensions`."""
    words = export.respelt(re.compile(r"\0$", re.MULTILINE), lambda word: word + "_")  # NumPy drops a last NUL
    model, files = export.model, {"words.npy": _strings(words)}
    if not (model.is_sparse and model.labels):
        return _zipped(files | {"vectors.npy": _numbers(export.vectors)})
    starts = model.arrays["row_starts"][: export.size + 1]
    arrays = {"data": model.arrays["row_values"][: starts[-1]], "indices": model.arrays["row_indices"][: starts[-1]]}
    arrays |= {"indptr": starts, "shape": np.array([export.size, len(model.labels)]), "format": np.array(b"csr")}
    files |= {f"{name}.npy": _numbers(array) for name, array in arrays.items()}
    return _zipped(files | {"dimensions.npy": _strings(model.labels.all())})


def write_projector(export: Export) -> Iterator[bytes]:
    """One column of metadata has no header. The projector skips blank lines, which would shift every label."""
    words = export.respelt(re.compile(r"[\t\r]|^\s+$", re.MULTILINE), lambda word: re.sub(r"\s", "_", word))
    vectors = (b"\n".join([*number_lines(export.vectors[part], b"\t"), b""]) for part in export.parts())
    labels = "\n".join([*words, ""]).encode()
    return _zipped({"vectors.tsv": (zipfile.ZIP_STORED, vectors), "metadata.tsv": (zipfile.ZIP_DEFLATED, [labels])})


def write_archive(export: Export) -> Iterator[bytes]:
    with ExitStack() as stack:  # open files outlive the deletion of the version
        files = {path.name: stack.enter_context(path.open("rb")) for path in sorted(export.model.folder.iterdir())}
        for name, file in files.items():
            member = tarfile.TarInfo(name)
            member.size = file.seek(0, io.SEEK_END)
            file.seek(0)
            yield member.tobuf()
            while block := file.read(1 << 20):
                yield block
            yield bytes(-member.size % tarfile.BLOCKSIZE)
    yield bytes(2 * tarfile.BLOCKSIZE)
