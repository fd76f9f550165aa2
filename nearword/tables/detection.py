"""Which kind of file an entry is, and its tables if it has any."""

import re
from collections.abc import Collection, Iterator
from itertools import chain
from typing import NamedTuple

import pyarrow as pa

from nearword.files.decoding import decode
from nearword.files.entry import Entry
from nearword.limits import Limits
from nearword.notes import Notes
from nearword.tables.delimited import read_delimited
from nearword.tables.json_rows import STARTS_LIKE_JSON, read_json
from nearword.tables.layout import DELIMITERS, find_layout
from nearword.tables.lines import Lines
from nearword.tables.parquet_rows import read_parquet

_SUFFIX = re.compile(r"\.(txt|csv|tsv|jsonl|ndjson|json)(\.(gz|bz2|xz|zst))?$", re.IGNORECASE)
_MAGIC = {
    "a PDF": (b"%PDF-",),
    "an image": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"),
    "an office document": (b"\xd0\xcf\x11\xe0", b"{\\rtf"),
    "a 7z or RAR archive": (b"7z\xbc\xaf", b"Rar!\x1a"),
}


class Hints(NamedTuple):
    """What the request says about its files."""

    format: str | None = None
    encoding: str | None = None
    header: bool | None = None
    delimiter: str | None = None
    quotes: bool | None = None
    columns: Collection[str] = ()


class Content(NamedTuple):
    format: str
    blocks: Iterator[bytes]  # of text, as UTF-8
    tables: Iterator[pa.Table]  # of any other format


def _suffix(name: str) -> str | None:
    return match[1].lower() if (match := _SUFFIX.search(name)) else None


def binary_kind(entry: Entry, hints: Hints) -> str | None:
    """What the file is, if it is plainly neither text nor a table."""
    if kind := next((kind for kind, magic in _MAGIC.items() if entry.head.startswith(magic)), None):
        return kind
    may_be_text = entry.is_alone or hints.encoding or _suffix(entry.name)  # decoding will then say what is wrong
    if may_be_text or entry.head.startswith((b"PAR1", b"\xff\xfe", b"\xfe\xff")) or b"\0" not in entry.head:
        return None
    return "a binary file"


def open_content(entry: Entry, hints: Hints, limits: Limits, notes: Notes) -> Content:
    if hints.format == "parquet" or (entry.head.startswith(b"PAR1") and b"\0" in entry.head):
        return Content("parquet", iter(()), read_parquet(entry, limits, notes))
    rest = decode(entry.blocks(), hints.encoding, entry.label)
    start = next(filter(None, rest), b"")
    blocks, suffix = chain([start], rest), _suffix(entry.name)
    lines = Lines(blocks, entry.label, limits)
    if hints.format == "text":
        return Content("text", blocks, iter(()))
    is_json = suffix in ("jsonl", "ndjson", "json") or STARTS_LIKE_JSON.match(start[:4096])
    if hints.format == "jsonl" or (hints.format is None and is_json):
        return Content("jsonl", iter(()), read_json(lines, notes))
    stated = hints.format or suffix
    delimiters = hints.delimiter or ("\t" if stated == "tsv" else DELIMITERS)
    layout = find_layout(start, delimiters, hints.quotes, hints.columns)
    is_asked = hints.delimiter or hints.header is not None or (hints.columns and (entry.is_alone or suffix != "txt"))
    if layout.is_evident or stated in ("csv", "tsv") or is_asked:
        tables = read_delimited(lines, layout, hints.header is not False, notes)
        return Content("tsv" if layout.delimiter == "\t" else "csv", iter(()), tables)
    return Content("text", blocks, iter(()))
