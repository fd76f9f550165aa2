"""Files as they are packed."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def tarred(files):
    """A content of None makes a link."""
    with tarfile.open(fileobj=(out := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            if content is None:
                member.type, member.linkname = tarfile.SYMTYPE, "elsewhere.txt"
            member.size = len(_bytes(content or b""))
            archive.addfile(member, io.BytesIO(_bytes(content or b"")))
    return out.getvalue()


def parquet(**columns):
    pq.write_table(pa.table(columns), out := io.BytesIO())
    return out.getvalue()


PACKINGS = {
    "gzip": gzip.compress,
    "gzip in two members": lambda data: gzip.compress(data[:5]) + gzip.compress(data[5:]),
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zstd": lambda data: pa.compress(data, "zstd", asbytes=True),
    "zip": lambda data: zipped({"a": data}),
    "tar": lambda data: tarred({"a": data}),
    "tar.gz": lambda data: gzip.compress(tarred({"a": data})),
    "gzip in a zip in a tar": lambda data: tarred({"b.zip": zipped({"a.gz": gzip.compress(data)})}),
}
