"""CSV and TSV. Python's reader is strict where Arrow's lets an unclosed quote swallow the rest of the file."""

import csv
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from nearword.errors import InputError
from nearword.notes import Notes
from nearword.tables.layout import Layout
from nearword.tables.lines import Lines

_WAYS_OUT = "Quote the cells that hold the delimiter or a line break, or set delimiter, quotes or format=text."


def _names(header: list[str]) -> list[str]:
    """A column without a name goes by its number, and a repeated name gets the number added."""
    names: dict[str, None] = {}
    for n, cell in enumerate(header, 1):
        name = cell.strip() or str(n)
        while name in names:
            name += f".{n}"
        names[name] = None
    return list(names)


def _batch(names: list[str], rows: list[list[str]]) -> pa.Table:
    return pa.table([pa.array(column, pa.string()) for column in zip(*rows, strict=True)], names)


def _batches(reader: Any, lines: Lines, layout: Layout, has_header: bool, notes: Notes) -> Iterator[pa.Table]:
    filled = (row for row in reader if "".join(row).strip())
    notes.add("title_rows", [layout.delimiter.join(next(filled, [])) for _ in range(layout.title_rows)])
    if (header := next(filled, None)) is None:
        return
    lines.limits.check("max_columns", len(header), f"The table in {lines.label} has too many columns")
    names, rows = (_names(header), []) if has_header else (_names([""] * len(header)), [header])
    width, block = len(names), lines.blocks_read
    for row in reader:
        if len(row) != width:
            if not "".join(row).strip():
                continue
            if len(row) < width or "".join(row[width:]).strip():
                where = f"Line {reader.line_num} of {lines.label}"
                raise InputError(f"{where} has {len(row)} cells, but the table has {width} columns. {_WAYS_OUT}")
            del row[width:]
        if row == header and has_header:  # files that were joined end to end
            notes.add("repeated_headers", [f"line {reader.line_num}"])
        elif any(row):
            rows.append(row)
        if block != lines.blocks_read and rows:
            yield _batch(names, rows)
            rows, block = [], lines.blocks_read
    if rows:
        yield _batch(names, rows)


def read_delimited(lines: Lines, layout: Layout, has_header: bool, notes: Notes) -> Iterator[pa.Table]:
    csv.field_size_limit(max(lines.limits.max_record_bytes, 1 << 17))
    quoting: Any = csv.QUOTE_MINIMAL if layout.quotes else csv.QUOTE_NONE
    reader = csv.reader(lines, delimiter=layout.delimiter, quoting=quoting, strict=True, skipinitialspace=True)
    try:
        yield from _batches(reader, lines, layout, has_header, notes)
    except csv.Error as error:
        if "field limit" in str(error):
            raise lines.limits.refusal("max_record_bytes", f"A cell of {lines.label} has too many bytes") from None
        where = f"By line {reader.line_num} of {lines.label}"
        raise InputError(f"{where}, a quotation mark is out of place or never closed ({error}). {_WAYS_OUT}") from None
