"""A dataset's files as one sheet of cells, from the layouts that such files are published in."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from nearword.errors import InputError
from nearword.files.decoding import decode
from nearword.files.entry import Entry
from nearword.limits import Limits
from nearword.notes import Notes, listed
from nearword.tables.delimited import read_delimited
from nearword.tables.detection import Hints, binary_kind
from nearword.tables.json_rows import STARTS_LIKE_JSON, read_json
from nearword.tables.layout import DELIMITERS, Layout, find_layout
from nearword.tables.lines import Lines
from nearword.tables.parquet_rows import read_parquet

_SECTION = re.compile(r'\s*"?:\s*([^\W_][^,;|\t"]*?)\s*[,;|\t"]*\s*')  # as in Mikolov's analogies
_LABELLED = re.compile(r"\s*__label__(\S+)(.*)")  # as fastText's classifier reads
_SAMPLE = 200


class Sheet(NamedTuple):
    label: str
    names: list[str] | None  # None if the first row may hold them
    columns: list[list[str]]
    sections: list[str] | None = None


def _from_tables(tables: Iterable[Any], label: str, limits: Limits) -> Sheet:
    columns: dict[str, list[str]] = {}
    rows = size = 0
    for table in tables:
        size += table.nbytes
        limits.check("max_record_bytes", size, "The dataset has too many bytes")
        for name in dict.fromkeys([*columns, *table.column_names]):
            cells = table[name].to_pylist() if name in table.column_names else [None] * len(table)
            columns.setdefault(name, [""] * rows).extend("" if cell is None else str(cell).strip() for cell in cells)
        rows += len(table)
    return Sheet(label, list(columns), list(columns.values()))


def _is_regular(rows: Iterable[Sequence[str]], widest: int, fewest: int) -> bool:
    widths = Counter(len(row) for row in islice(rows, _SAMPLE))
    width, count = max(widths.items(), key=lambda pair: pair[1], default=(0, 0))
    return 2 <= width <= widest and count >= max(fewest, 0.7 * widths.total())


def _layout(entry: Entry, lines: list[str], hints: Hints) -> Layout | None:
    """None for prose. The delimiter is a space where any run of white space is one."""
    sample = [line for line in lines[: 5 * _SAMPLE] if line.strip()]
    layout = find_layout("\n".join([*sample, ""]).encode(), hints.delimiter or DELIMITERS, None, ())
    fewest = 1 if entry.is_alone else 3
    if hints.delimiter or layout.is_evident:
        return layout
    if sum(layout.delimiter in line for line in sample) * 2 > len(sample):
        is_stated = PurePosixPath(entry.name.lower()).suffix in (".csv", ".tsv")
        rows = csv.reader((line[:10_000] for line in sample), delimiter=layout.delimiter)
        return layout if is_stated or _is_regular(rows, 100, fewest) else None
    has_numbers = sum(line.rstrip()[-1].isdigit() for line in sample) * 2 > len(sample)
    is_table = (entry.is_alone or has_numbers) and _is_regular(map(str.split, sample), 6, fewest)
    return Layout(" ", False, 0, True) if is_table else None


def _from_lines(entry: Entry, lines: list[str], hints: Hints, limits: Limits, notes: Notes) -> Sheet | None:
    """Comments and headings become blank lines, so that a message's line number is the file's."""
    cells, sections, section = list(lines), [], ""
    has_sections = any(_SECTION.fullmatch(line) for line in islice(filter(str.strip, lines), 12) if len(line) < 200)
    at_top = True
    for n, line in enumerate(lines):
        if at_top and line.startswith("# "):
            cells[n] = ""
        elif has_sections and len(line) < 200 and (heading := _SECTION.fullmatch(line)):
            cells[n], section = "", heading[1]
        at_top = at_top and not cells[n].strip()
        sections.append(section)
    if (layout := _layout(entry, cells, hints)) is None:
        return None
    if layout.delimiter == " ":
        cells, layout = ["\t".join(line.split()) for line in cells], layout._replace(delimiter="\t")
    if has_sections:
        mark = layout.delimiter
        cells = [
            f"{own}{mark}{line}" if line.strip(mark + " ") else "" for own, line in zip(sections, cells, strict=True)
        ]
    tables = read_delimited(Lines(["\n".join(cells).encode()], entry.label, limits), layout, False, notes)
    columns = _from_tables(tables, entry.label, limits).columns
    found = columns.pop(0) if has_sections and columns else None
    return Sheet(entry.label, None, columns, found)


def _from_labelled_lines(label: str, lines: list[str]) -> Sheet:
    labels, texts = [], []
    for number, line in enumerate(lines, 1):
        if (match := _LABELLED.fullmatch(line)) and "__label__" not in match[2]:
            labels.append(match[1])
            texts.append(match[2].strip())
        elif line.strip():
            raise InputError(f"Line {number} of {label} does not start with exactly one __label__.")
    return Sheet(label, ["text", "label"], [texts, labels])


def _from_classes(files: dict[str, list[str]]) -> Sheet:
    """A folder for each label with a file for each text, or else a file for each label with a text on each line."""
    paths = [PurePosixPath(name) for name in files]
    if len(paths) < 2:
        raise InputError(
            "The file has no columns. If its lines are the texts of one label, upload it together with "
            "the other labels' files. If it is a table, set delimiter."
        )
    if len({path.parent.name for path in paths}) > 1:
        rows = [(" ".join(lines), path.parent.name) for path, lines in zip(paths, files.values(), strict=True)]
    else:
        labels = [path.stem for path in paths] if len({p.stem for p in paths}) > 1 else [p.suffix[1:] for p in paths]
        rows = [(line, label) for label, lines in zip(labels, files.values(), strict=True) for line in lines]
    return Sheet("the upload", ["text", "label"], [[row[n] for row in rows] for n in (0, 1)])


def read_sheets(entries: Iterable[Entry], hints: Hints, limits: Limits, notes: Notes) -> list[Sheet]:
    sheets, prose, size = [], dict[str, list[str]](), 0
    for entry in entries:
        if kind := binary_kind(entry, hints):
            if entry.is_alone:
                raise InputError(f"The upload is {kind}. Save it as CSV.")
            notes.add("not_text", [entry.name])
            continue
        if entry.head.startswith(b"PAR1") and b"\0" in entry.head:
            sheets.append(_from_tables(read_parquet(entry, limits, notes), entry.label, limits))
            continue
        text = bytearray()
        for block in decode(entry.blocks(), hints.encoding, entry.label):
            text += block
            size += len(block)
            limits.check("max_record_bytes", size, "The dataset has too many bytes")
        lines = text.decode().split("\n")
        if STARTS_LIKE_JSON.match(text[:4096]):
            sheets.append(
                _from_tables(read_json(Lines([bytes(text)], entry.label, limits), notes), entry.label, limits)
            )
        elif text.lstrip().startswith(b"__label__"):
            sheets.append(_from_labelled_lines(entry.label, lines))
        elif sheet := _from_lines(entry, lines, hints, limits, notes):
            sheets.append(sheet)
        elif filled := [line.strip() for line in lines if line.strip()]:
            prose.setdefault(entry.name, []).extend(filled)
    sheets = [sheet for sheet in sheets if sheet.columns]
    if not sheets and not prose:
        raise InputError("The upload holds no rows.")
    if sheets and any(not PurePosixPath(name).name.lower().startswith(("readme", "licen")) for name in prose):
        tables, others = ", ".join(sheet.label for sheet in sheets[:5]), listed(list(prose), 5)
        raise InputError(f"Some files are tables ({tables}) and some are not ({others}). Choose with `files`.")
    notes.add("other_files", list(prose) if sheets else [])
    return sheets or [_from_classes(prose)]
