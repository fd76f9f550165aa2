"""Formats that hold several arrays or files: safetensors, `.npz`, Embedding Projector, and Nearword's archive."""

import io
import json
import re
import struct
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain

import numpy as np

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


def _zipped(files: dict[str, tuple[int, Iterable[bytes]]]) -> Iterator[bytes]:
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


def write_npz(export: Export) -> Iterator[bytes]:
    words = export.respelt(re.compile(r"\0$", re.MULTILINE), lambda word: word + "_")  # NumPy drops a last NUL
    kind = f"<U{max(map(len, words))}"
    padded = (np.array(words[part], kind).tobytes() for part in slices(len(words), 1024))
    vectors = _npy("<f4", export.vectors.shape, _matrix(export))
    return _zipped(
        {
            "words.npy": (zipfile.ZIP_DEFLATED, _npy(kind, (len(words),), padded)),
            "vectors.npy": (zipfile.ZIP_STORED, vectors),
        }
    )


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
