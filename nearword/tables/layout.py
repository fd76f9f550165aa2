"""Finding a delimited table's layout from its start, and telling such a table from prose."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

DELIMITERS = ",\t;|"
_USUAL_NAMES = {"id", "text", "label", "title", "body", "content", "sentence", "tokens", "item", "score", "word1"}
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n')
_MOST_TITLE_ROWS = 10
_SAMPLE_ROWS = 200


class Layout(NamedTuple):
    delimiter: str
    quotes: bool
    title_rows: int  # rows above the table, blank ones aside
    is_evident: bool  # prose would not look like this


def folded(name: str) -> str:
    return name.strip().casefold()


def _rows(sample: str, delimiter: str, quotes: bool, strict: bool = False) -> list[list[str]]:
    quoting = csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE
    reader = csv.reader(io.StringIO(sample), delimiter=delimiter, quoting=quoting, strict=strict)  # type: ignore[arg-type]
    return list(islice((row for row in reader if "".join(row).strip()), _SAMPLE_ROWS))


def _uses_quotes(sample: str, delimiter: str) -> bool:
    """Tab-separated files often quote nothing, and then a quotation mark is just a character."""
    if delimiter != "\t":
        return True
    if re.search(r'(^|\t)"', sample, re.MULTILINE):
        for ending in ("", '"'):  # the sample may end inside a field
            with suppress(csv.Error):
                _rows(sample + ending, delimiter, True, strict=True)
                return not ending or len(sample) > 30_000
    return False


def _judge(sample: str, delimiter: str, quotes: bool, wanted: set[str]) -> tuple[tuple[float, ...], Layout]:
    rows = _rows(sample, delimiter, quotes) or [[""]]
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    top = rows[: _MOST_TITLE_ROWS + 1]
    naming = [n for n, row in enumerate(top) if not wanted.isdisjoint(map(folded, row)) and (n == 0 or len(row) > 1)]
    full = [n for n, row in enumerate(top) if len(row) >= width and "".join(row[1:]).strip()]
    first = min(naming[:1] + full[:1], default=0)
    header, table = rows[first], rows[first:]
    is_named = first in naming and len(table) > 1 and max(map(len, header)) <= 64
    even = sum(len(row) == len(header) for row in table) / len(table)
    # In prose a space follows a comma, and a tab indents.
    is_prose = sum(not row[0].strip() or "".join(row[1:2]).startswith(" ") for row in table) > len(table) / 2
    is_bare = is_named and not any(" " in cell for cell in header)
    is_regular = even >= 0.9 and (is_named or (len(table) >= 3 and not is_prose))
    is_evident = (is_bare or is_regular) if len(header) > 1 else is_named and folded(header[0]) == "text"
    rank = (is_evident, is_named, len(header) > 1, even, delimiter == "\t", len(header))
    return rank, Layout(delimiter, quotes, first, is_evident)


def find_layout(start: bytes, delimiters: str, quotes: bool | None, columns: Collection[str]) -> Layout:
    """The likeliest layout of a text that begins with `start`, and has these columns if any are given."""
    sample = start[: 1 << 16].decode(errors="ignore")
    if len(start) > 1 << 16:
        sample = sample[: sample.rfind("\n") + 1 or None]
    if hint := _EXCEL_HINT.match(sample):
        layout = find_layout(sample[hint.end() :].encode(), hint[1].replace('"', ","), quotes, columns)
        return layout._replace(title_rows=layout.title_rows + 1, is_evident=True)
    wanted = set(map(folded, columns)) or _USUAL_NAMES
    present = [each for n, each in enumerate(delimiters) if n == 0 or each in sample]
    judged = [
        _judge(sample, each, _uses_quotes(sample, each) if quotes is None else quotes, wanted) for each in present
    ]
    return max(judged, key=lambda pair: pair[0])[1]
