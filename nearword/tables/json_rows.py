"""JSON Lines, and one JSON array of rows. Numbers keep their spelling, and nested keys are joined by dots."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import pyarrow as pa

from nearword.errors import InputError
from nearword.notes import Notes
from nearword.tables.lines import Lines

STARTS_LIKE_JSON = re.compile(rb'\s*(\[\s*)?(\{\s*"|\[\s*("[^\n]*?"\s*[,\]]|\d+\s*,[\d\s,]+\]\s*[,\n]))')
_SURROGATE = re.compile("[\ud800-\udfff]")
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)
_BATCH_CELLS = 1 << 20

Row = dict[str, Any]


def _scalar(value: Any) -> str | None:
    return value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _flat(value: Any, prefix: str = "") -> Row:
    if not isinstance(value, dict):
        return _flat({"tokens" if isinstance(value, list) else "text": value})
    row: Row = {}
    for key, item in value.items():
        if isinstance(item, str):
            row[prefix + key] = item
        elif isinstance(item, dict):
            row |= _flat(item, f"{prefix}{key}.")
        else:
            row[prefix + key] = list(map(_scalar, item)) if isinstance(item, list) else _scalar(item)
    return row


def _mended(value: Any, notes: Notes) -> Any:
    """A text that was cut inside an emoji holds half a surrogate pair, which is no character."""
    if isinstance(value, list):
        return [_mended(item, notes) for item in value]
    if value is None or not _SURROGATE.search(value):
        return value
    mended = _SURROGATE.sub("\ufffd", value)
    notes.add("half_characters", [mended])
    return mended


def _column(values: list[Any], notes: Notes) -> pa.Array:
    kind = pa.string()
    if any(isinstance(value, list) for value in values):
        kind, values = pa.list_(kind), [[value] if isinstance(value, str) else value for value in values]
    try:
        return pa.array(values, kind)
    except UnicodeError:
        return pa.array(_mended(values, notes), kind)


def _values(lines: Lines) -> Iterator[Any]:
    source, is_first, number = enumerate(lines, 1), True, 0
    try:
        for number, line in source:  # noqa: B007
            if not (line := line.strip().removeprefix("\ufeff")):
                continue
            if is_first and (line[-1] not in '}]"' or re.match(r"\[\s*[{\[]", line)) and line[0] in "[{":
                parts, size = [line, "\n"], 0  # one value over many lines
                for _, rest in source:
                    parts.append(rest)
                    size += len(rest)
                    lines.limits.check("max_record_bytes", size, "Use JSON Lines: one JSON value has too many bytes")
                whole = _DECODER.decode("".join(parts))
                yield from whole if isinstance(whole, list) else [whole]
            else:
                yield _DECODER.decode(line)
            is_first = False
    except json.JSONDecodeError as error:
        where = f"Line {number + error.lineno - 1} of {lines.label}"
        raise InputError(f"{where} is not JSON: {error.msg}. If the file is prose, set format=text.") from None


def read_json(lines: Lines, notes: Notes) -> Iterator[pa.Table]:
    rows, names, block = list[Row](), dict[str, Any](), 0
    try:
        for row in chain(map(_flat, _values(lines)), [None]):
            if rows and (row is None or block != lines.blocks_read or len(rows) * len(names) > _BATCH_CELLS):
                columns = [_column([each.get(name) for each in rows], notes) for name in names]
                yield pa.table(columns, [_SURROGATE.sub("\ufffd", name) for name in names])
                rows, names, block = [], {}, lines.blocks_read
            if row is not None:
                rows.append(row)
                names |= row
                lines.limits.check("max_columns", len(names), "The rows have too many different keys")
    except RecursionError:
        raise InputError(f"The JSON in {lines.label} is nested too deeply.") from None
