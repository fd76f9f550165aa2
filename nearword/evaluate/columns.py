"""A sheet's columns: their names, if its first row holds any, and what kind of values they have."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nearword.arrays import Array
from nearword.errors import InputError
from nearword.evaluate.sheets import Sheet

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}
_TRUTHS = {"true": "1", "false": "0", "yes": "1", "no": "0"}
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?")
INPUT_NAMES = re.compile(r"(#\d )?(word|sentence|question|text|string|term|item|review)([ _]?[1-4a-d])?|[wsq][1-4]")
TARGET_NAMES = re.compile(
    r"(\w+_)?(score|similarity|label)|sim|simlex999|human \(mean\)|rating|gold|relatedness|quality"
    r"|(is_)?duplicate|sentiment|class|target"
)
SECTION_NAMES = re.compile(r"section|category|relation")
ID_NAMES = re.compile(r"(.*[ _])?q?id\d?|idx|index|unnamed: \d+|#|no\.?")


class Choices(NamedTuple):
    """What the request says about the columns."""

    task: str | None = None
    inputs: Sequence[str] = ()
    target: str | None = None
    section: str | None = None
    header: bool | None = None


def plain_value(cell: str) -> str:
    cell = cell.casefold().replace("\u2212", "-").removesuffix("%").strip()
    return _TRUTHS.get(cell, cell)


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(plain_value(cell)))


@dataclass(eq=False)
class Column:
    name: str
    cells: list[str]

    def is_named(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.fullmatch(self.name.casefold()))

    @cached_property
    def sample(self) -> list[str]:
        return [cell for cell in self.cells[:: 1 + len(self.cells) // 2000] if cell.casefold() not in MISSING]

    @cached_property
    def is_numeric(self) -> bool:
        return sum(map(_is_number, self.sample)) > 0.6 * len(self.sample)

    @cached_property
    def has_sentences(self) -> bool:
        """By spaces, or by length for a script without them."""
        return sum(cell.count(" ") > 1 or len(cell.encode()) > 30 for cell in self.sample) * 2 > len(self.sample)

    @cached_property
    def distinct(self) -> int:
        return len(set(self.sample))

    @cached_property
    def is_id(self) -> bool:
        if self.is_named(ID_NAMES) or not all(cell.isdecimal() and len(cell) < 19 for cell in self.sample):
            return self.is_named(ID_NAMES)
        values = np.array(self.sample, np.int64)
        return bool(len(values) > 2 and (np.median(values) > 1000 or (values[0] <= 1 and np.diff(values).min() > 0)))

    def numbers(self) -> Array:
        """NaN where a value is missing. A comma is a decimal mark."""
        cells = [plain_value(cell) for cell in self.cells]
        has_points = any("." in cell for cell in cells)
        for row, cell in enumerate(cells):
            if cell not in MISSING and (not _NUMBER.fullmatch(cell) or ("," in cell and has_points)):
                problem = "among numbers with a decimal point" if _NUMBER.fullmatch(cell) else "which is not a number"
                raise InputError(f"Row {row + 1} of column {self.name!r} holds {self.cells[row][:60]!r}, {problem}.")
        return np.array([np.nan if cell in MISSING else float(cell.replace(",", ".")) for cell in cells])


def _has_header(sheet: Sheet, choices: Choices) -> bool:
    top, rest = [cells[0] for cells in sheet.columns], [Column("", cells[1:]) for cells in sheet.columns]
    if any(not name.isdecimal() for name in [*choices.inputs, choices.target, choices.section] if name):
        return True
    if numeric := [cell for cell, column in zip(top, rest, strict=True) if column.is_numeric]:
        return any(cell.casefold() not in MISSING and not _is_number(cell) for cell in numeric) or _are_names(top)
    is_lone_label = any(
        cell not in column.cells and 1 < column.distinct <= len(column.sample) / 5
        for cell, column in zip(top, rest, strict=True)
    )
    return _are_names(top) or (len(top) == 2 and is_lone_label)


def _are_names(cells: list[str]) -> bool:
    usual = [
        any(Column(cell, []).is_named(each) for each in (INPUT_NAMES, TARGET_NAMES, SECTION_NAMES)) for cell in cells
    ]
    endings = "".join(cell[-1:] for cell in cells).lower()
    return sum(usual) > max(1, len(cells) / 2 + 0.5) or all(usual) or "1234" in endings or "abcd" in endings


def named_columns(sheet: Sheet, choices: Choices) -> tuple[list[Column], Column | None]:
    """The columns, and the sections if headings gave any. A column without a name goes by its number."""
    skip = int(sheet.names is None and (_has_header(sheet, choices) if choices.header is None else choices.header))
    names = sheet.names or [cells[0] if skip else "" for cells in sheet.columns]
    rows = [
        n
        for n in range(skip, len(sheet.columns[0]))
        if any(c[n] != name for c, name in zip(sheet.columns, names, strict=True))
    ]
    columns = [
        Column(name or str(n), [cells[row] for row in rows])
        for n, (name, cells) in enumerate(zip(names, sheet.columns, strict=True), 1)
    ]
    return columns, (sheet.sections and Column("section", [sheet.sections[row] for row in rows])) or None
