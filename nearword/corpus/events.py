"""Unsorted rows of (group, item, time) as a sequence of items for each group.

The rows go to a scratch file, and DuckDB sorts that within a fixed amount of memory.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from nearword.corpus.passage import Passage, concatenated, no_metadata
from nearword.corpus.reading import Reading
from nearword.corpus.rows import as_strings, clean_items
from nearword.errors import InputError
from nearword.notes import Notes
from nearword.tables.columns import find_column

# An order is a whole part and a fraction, since a double cannot tell nanoseconds since 1970 apart.
_ROWS = pa.schema(
    {"key": pa.string(), "whole": pa.int64(), "part": pa.float64(), "row": pa.int64(), "item": pa.string()}
)
_KINDS = {"numbers": pa.float64(), "times": pa.timestamp("ns"), "times with a zone": pa.timestamp("ns", "UTC")}
_SORT_BYTES = 1 << 28


def _parsed(values: pa.Array, kind: str) -> tuple[pa.Array, pa.Array]:
    if kind != "numbers":
        return values.cast(_KINDS[kind]).cast(pa.int64()), pa.repeat(0.0, len(values))
    with suppress(pa.ArrowInvalid):
        return values.cast(pa.int64()), pa.repeat(0.0, len(values))
    numbers = values.cast(pa.float64())
    return pc.floor(numbers).cast(pa.int64()), pc.subtract(numbers, pc.floor(numbers))


def _fits(values: pa.Array, kind: str) -> bool:
    with suppress(pa.ArrowInvalid):
        return bool(_parsed(values, kind))
    return False


def _reformatted(values: pa.Array, pattern: str) -> pa.Array:
    coded = values.dictionary_encode()
    try:
        times = [datetime.strptime(value, pattern).isoformat() for value in coded.dictionary.to_pylist()]
    except Exception as error:  # a bad pattern can raise `re.error` too
        raise InputError(f"order_format does not fit: {error}.") from None
    return pa.array(times, pa.string()).take(coded.indices)


class Events:
    def __init__(self, reading: Reading, notes: Notes, scratch: Path) -> None:
        self._reading, self._notes, self._scratch = reading, notes, scratch
        self._file = pq.ParquetWriter(scratch / "events.parquet", _ROWS, use_dictionary=False)
        self._count = 0
        self._kind: str | None = None

    def _order(self, values: pa.Array) -> tuple[pa.Array, pa.Array]:
        if self._reading.order_format:
            values = _reformatted(values, self._reading.order_format)
        self._kind = self._kind or next((kind for kind in _KINDS if _fits(values[:1], kind)), None)
        with suppress(pa.ArrowInvalid):
            if self._kind:
                return _parsed(values, self._kind)
        while self._kind and len(values) > 1:  # halve down to the first value that does not fit
            half = len(values) // 2
            values = values[half:] if _fits(values[:half], self._kind) else values[:half]
        raise InputError(
            f"Cannot order by {values[0].as_py()[:60]!r}: {self._reading.order_by!r} must hold only "
            f"{self._kind or 'numbers or ISO 8601 times'}. For other times set order_format, such as %d/%m/%Y %H:%M."
        )

    def add(self, tables: Iterable[pa.Table], label: str) -> None:
        reading, done = self._reading, 0
        wanted = [reading.item_column, *reading.group_by, reading.order_by]
        for table in tables:
            names = [find_column(table.column_names, name, label) for name in wanted if name]
            columns = [clean_items(as_strings(table[name])) for name in names]
            whole = np.all([pc.binary_length(column).to_numpy() > 0 for column in columns], 0)
            rows = np.flatnonzero(~whole) + done + 1
            self._notes.add("incomplete_rows", [f"row {row} of {label}" for row in rows[:20]], len(rows))
            done += len(table)
            items, *keys = (column.filter(whole) for column in columns)
            if not (count := len(items)):
                continue
            order = self._order(keys.pop()) if reading.order_by else (pa.repeat(0, count), pa.repeat(0.0, count))
            numbers = np.arange(self._count, self._count + count)
            self._file.write_table(
                pa.table([pc.binary_join_element_wise(*keys, "\t"), *order, numbers, items], schema=_ROWS)
            )
            self._count += count

    def _sorted(self) -> Iterator[pa.RecordBatch]:
        import duckdb  # slow to import, and only events need it

        self._file.close()
        settings: dict[str, Any] = {
            "memory_limit": f"{_SORT_BYTES}B",
            "threads": 2,
            "temp_directory": str(self._scratch / "sorting"),
        }
        with duckdb.connect(config=settings) as sorter:
            rows = sorter.read_parquet(str(self._scratch / "events.parquet"), hive_partitioning=False)
            yield from rows.order('"key", whole, part, "row"').select("key", "item").to_arrow_reader(1 << 16)

    def passages(self) -> Iterator[Passage]:
        """A document for each group, named by it. Items of equal time stay in the order of the file."""
        last = None
        for batch in self._sorted():
            keys, items = batch.columns
            before = pa.concat_arrays([keys[:1] if last is None else last, keys[:-1]])
            is_new = pc.not_equal(keys, before)
            text, offsets = concatenated(pc.binary_join_element_wise(pc.if_else(is_new, "\n", "\t"), items, ""))
            ends = offsets[:-1][is_new.to_numpy(zero_copy_only=False)] + 1
            skip = int(last is None)  # nothing comes before the first item
            yield Passage(text[skip:], ends - skip, before.filter(is_new), no_metadata(len(ends)), True)
            last = keys[-1:]
        if last is not None:
            yield Passage(b"\n", np.ones(1, np.int64), last, no_metadata(1), True)
