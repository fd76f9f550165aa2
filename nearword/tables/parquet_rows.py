"""Parquet. Nested fields are joined by dots, and columns that hold no text, such as images, are left out."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from nearword.files.entry import Entry, parsing
from nearword.limits import Limits
from nearword.notes import Notes

_BATCH_BYTES = 1 << 22
_FIRST_ROWS = 16


def _as_text(column: Any) -> Any:
    """The column as strings or lists of strings, or None."""
    kind = pa.list_(pa.string()) if hasattr(column.type, "value_field") else pa.string()
    if kind != pa.string() and pa.types.is_floating(column.type.value_type):
        return None
    try:
        text = column.cast(kind)
        text.validate(full=True)
    except pa.ArrowNotImplementedError, pa.ArrowTypeError, pa.ArrowInvalid:
        return None
    return text


def _batch_rows(file: pq.ParquetFile) -> int:
    """Measured on the first rows, since the stored sizes of a repetitive column say little."""
    first = next(file.iter_batches(_FIRST_ROWS), None)
    stored = sum(file.metadata.row_group(n).total_byte_size for n in range(file.num_row_groups))
    each = max(first.nbytes / len(first) if first else 1, stored / max(file.metadata.num_rows, 1), 64)
    return int(_BATCH_BYTES / each) + 1


def read_parquet(entry: Entry, limits: Limits, notes: Notes) -> Iterator[pa.Table]:
    with entry.seekable() as source, parsing(entry.label, "Parquet"):
        file = pq.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False)
        limits.check("max_columns", file.metadata.num_columns, f"The table in {entry.label} has too many columns")
        expanded, dropped = 0, set[str]()
        for batch in file.iter_batches(_batch_rows(file), use_threads=False):
            expanded += batch.nbytes
            limits.check("max_expanded_bytes", expanded, "The upload expands to too many bytes")
            table = pa.table(batch)
            while any(pa.types.is_struct(kind) for kind in table.schema.types):
                table = table.flatten()
            columns = dict(zip(table.column_names, map(_as_text, table.columns), strict=True))
            unread = sorted({name for name, column in columns.items() if column is None} - dropped)
            notes.add("columns_without_text", unread)
            dropped.update(unread)
            yield pa.table({name: column for name, column in columns.items() if column is not None})
