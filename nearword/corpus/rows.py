"""A table's rows as documents: one column is the text, and the others are its metadata."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nearword.corpus.passage import Passage, concatenated, no_metadata, numbered
from nearword.corpus.reading import Reading
from nearword.errors import InputError
from nearword.notes import listed
from nearword.tables.columns import find_column, matching

_NUMBER = re.compile(r"[-+]?[\d.,]+")
_TWO_WORDS = r"\pL\PL*\s\PL*\pL|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{4}"
_SAMPLE = 200


def _is_list(column: pa.ChunkedArray) -> bool:
    return bool(pa.types.is_list(column.type))


def _holds_text(column: pa.ChunkedArray) -> bool:
    sample = column[:_SAMPLE]
    return _is_list(column) or (pc.sum(pc.match_substring_regex(sample, _TWO_WORDS)).as_py() or 0) > len(sample) / 5


def _is_header(table: pa.Table) -> bool:
    """Whether the column names could not as well be a first row of data."""
    for n, (name, column) in enumerate(zip(table.column_names, table.columns, strict=True), 1):
        is_value = _NUMBER.fullmatch(name) and name != str(n)  # a column without a name goes by its number
        if is_value or len(name.split()) > 3 or name in column[:_SAMPLE].to_pylist():
            return False
        if _holds_text(column) and not re.fullmatch(r"[\w.-]+", name):
            return False
    return True


def choose_text_column(table: pa.Table, wanted: str | None, label: str, may_lack_header: bool) -> str:
    names: list[str] = table.column_names
    if wanted is not None:
        return find_column(names, wanted, label)
    if len(usual := matching(names, "text") or matching(names, "tokens")) == 1:
        return usual[0]
    candidates = names if len(names) == 1 else [name for name in names if _holds_text(table[name])]
    is_doubtful = may_lack_header and not _is_header(table)
    if len(candidates) == 1 and not is_doubtful:
        return candidates[0]
    header = " If that row is data, set header=false, and the columns go by their numbers." if is_doubtful else ""
    raise InputError(
        f"Set text_column: {label} is a table with the columns {listed(names)}.{header} "
        "For a table of events, set item_column and group_by. If it is prose after all, set format=text."
    )


def clean_items(items: pa.Array) -> pa.Array:
    """Items stay as they are, but for what would split them."""
    trimmed = pc.ascii_trim_whitespace(items.fill_null(""))
    return pc.replace_substring_regex(trimmed, r"[\t\r\n]", " ")


def as_strings(column: pa.ChunkedArray, separator: str = ", ") -> pa.Array:
    values = column.combine_chunks()
    if not _is_list(column):
        return values
    lengths = pc.list_value_length(values).fill_null(0).to_numpy()
    offsets = np.append(0, np.cumsum(lengths)).astype(np.int32)
    return pc.binary_join(pa.ListArray.from_arrays(offsets, clean_items(values.flatten())), separator)


def _metadata(columns: dict[str, pa.Array], count: int) -> pa.Array:
    if not columns:
        return no_metadata(count)
    values = pa.concat_arrays(list(columns.values()))
    filled = pc.not_equal(values, "").fill_null(False).to_numpy(zero_copy_only=False).reshape(len(columns), count)
    rows, fields = np.nonzero(filled.T)
    offsets = np.append(0, np.cumsum(filled.sum(0))).astype(np.int32)
    return pa.MapArray.from_arrays(offsets, pa.array(list(columns)).take(fields), values.take(fields * count + rows))


class RowReader:
    """Reads the tables of one upload, and remembers what it found for the report."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.fields: dict[str, None] = {}
        self.text_columns: dict[str, None] = {}

    def read(
        self, tables: Iterable[pa.Table], label: str, prefix: str, constant: dict[str, str], may_lack_header: bool
    ) -> Iterator[Passage]:
        done, text_name, id_name, is_items = 0, None, None, False
        for table in tables:
            if text_name is None:
                text_name = choose_text_column(table, self._reading.text_column, label, may_lack_header)
                if self._reading.id_column or len(matching(table.column_names, "id")) == 1:
                    id_name = find_column(table.column_names, self._reading.id_column or "id", label)
                is_items = _is_list(table[text_name]) and self._reading.tokenizer in (None, "whitespace")
                self.text_columns[text_name] = None
            count, names = len(table), numbered(prefix, done, len(table))
            columns = {name: as_strings(table[name]) for name in table.column_names if name != text_name}
            if id_name in columns:
                names = pc.if_else(pc.not_equal(columns[id_name], "").fill_null(False), columns[id_name], names)
            columns |= {name: pa.repeat(value, count) for name, value in constant.items()}
            self.fields |= dict.fromkeys(columns)
            texts = pa.repeat("", count)
            if text_name in table.column_names:
                texts = as_strings(table[text_name], "\t" if is_items else " ").fill_null("")
            text, offsets = concatenated(pc.binary_join_element_wise(texts, "", "\n"))
            yield Passage(text, offsets[1:], names, _metadata(columns, count), is_items)
            done += count
