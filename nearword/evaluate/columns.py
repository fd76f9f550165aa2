"""Which columns of a sheet are the inputs and the target, and so what its task is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nearword.arrays import Array
from nearword.errors import InputError
from nearword.evaluate.sheets import Sheet
from nearword.notes import listed
from nearword.tables.columns import find_column

INPUTS = {"word-similarity": 2, "analogy": 4, "classification": 1, "sentence-similarity": 2, "duplicates": 2}
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}
_TRUTHS = {"true": "1", "false": "0", "yes": "1", "no": "0"}
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?")
_INPUT = re.compile(r"(#\d )?(word|sentence|question|text|string|term|item|review)([ _]?[1-4a-d])?|[wsq][1-4]")
_TARGET = re.compile(
    r"(\w+_)?(score|similarity|label)|sim|simlex999|human \(mean\)|rating|gold|relatedness|quality"
    r"|(is_)?duplicate|sentiment|class|target"
)
_SECTION = re.compile(r"section|category|relation")
_ID = re.compile(r"(.*[ _])?q?id\d?|idx|index|unnamed: \d+|#|no\.?")


class Choices(NamedTuple):
    """What the request says about the columns."""

    task: str | None = None
    inputs: Sequence[str] = ()
    target: str | None = None
    section: str | None = None
    header: bool | None = None


def _spelt(cell: str) -> str:
    cell = cell.casefold().replace("\u2212", "-").removesuffix("%").strip()
    return _TRUTHS.get(cell, cell)


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(_spelt(cell)))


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
        if self.is_named(_ID) or not all(cell.isdecimal() and len(cell) < 19 for cell in self.sample):
            return self.is_named(_ID)
        values = np.array(self.sample, np.int64)
        return bool(len(values) > 2 and (np.median(values) > 1000 or (values[0] <= 1 and np.diff(values).min() > 0)))

    def numbers(self) -> Array:
        """NaN where a value is missing. A comma is a decimal mark."""
        cells = [_spelt(cell) for cell in self.cells]
        has_points = any("." in cell for cell in cells)
        for row, cell in enumerate(cells):
            if cell not in MISSING and (not _NUMBER.fullmatch(cell) or ("," in cell and has_points)):
                problem = "among numbers with a decimal point" if _NUMBER.fullmatch(cell) else "which is not a number"
                raise InputError(f"Row {row + 1} of column {self.name!r} holds {self.cells[row][:60]!r}, {problem}.")
        return np.array([np.nan if cell in MISSING else float(cell.replace(",", ".")) for cell in cells])


class Roles(NamedTuple):
    task: str
    inputs: list[Column]
    target: Column | None
    section: Column | None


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
    usual = [any(Column(cell, []).is_named(each) for each in (_INPUT, _TARGET, _SECTION)) for cell in cells]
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


def _asked(columns: list[Column], name: str) -> Column:
    names = [column.name for column in columns]
    if name not in names and name.isdecimal() and len(name) < 6 and 1 <= int(name) <= len(columns):
        return columns[int(name) - 1]
    return columns[names.index(find_column(names, name, "the dataset"))]


def _find_inputs(free: list[Column], sizes: Sequence[int], has_target: bool) -> list[Column]:
    texts = [each for each in free if not each.is_numeric and not each.is_named(_TARGET) and not each.is_named(_ID)]
    has_target = has_target or any(each not in texts and not each.is_id for each in free)
    if not has_target and len(texts) == 2:  # one of them holds the labels
        texts.remove(min(texts, key=lambda each: (each.has_sentences, each.distinct)))
    varied = [each for each in texts if each.distinct > 12 or each.distinct * 4 > len(each.sample)]
    named = sorted((each for each in free if each.is_named(_INPUT)), key=lambda each: each.name[-1].casefold())
    candidates = [named, texts, varied]
    if not texts and len(free) == 3:  # ids of items, and a score
        candidates.append(free[:2])
    for found in candidates:
        if len(found) in sizes and len({each.has_sentences for each in found}) == 1:
            return found
    raise InputError(
        f"It is not clear which columns hold the words or texts. Set inputs to {' or '.join(map(str, sizes))} of "
        f"{listed([each.name for each in free])}, or set delimiter or header if those are not the columns."
    )


def _agree(columns: list[Column]) -> bool:
    """Whether they are one score on several scales."""
    if not all(each.is_numeric and len(each.sample) >= 10 for each in columns):
        return False
    with np.errstate(all="ignore"):
        return bool(np.corrcoef([each.numbers() for each in columns]).min() > 0.999)


def _find_target(free: list[Column], are_labels: bool) -> Column:
    fit = [each for each in free if (are_labels or each.is_numeric) and not each.is_named(_ID)]
    found = [each for each in fit if each.is_named(_TARGET)] or [each for each in fit if not each.is_id] or fit
    if len(found) == 1 or (found and _agree(found)):
        return found[0]
    what = "labels" if are_labels else "scores"
    if not free:
        raise InputError(f"The dataset has no column of {what}.")
    raise InputError(
        f"It is not clear which column holds the {what}. "
        f"Set target to one of {listed([each.name for each in found or free])}."
    )


def assign_roles(columns: list[Column], headings: Column | None, choices: Choices) -> Roles:
    inputs = [_asked(columns, name) for name in choices.inputs]
    target, section = (_asked(columns, name) if name else None for name in (choices.target, choices.section))
    sizes = [INPUTS[choices.task]] if choices.task else [1, 2, 4]
    if inputs and len(inputs) not in sizes:
        raise InputError(f"inputs names {len(inputs)} columns, and the task takes {' or '.join(map(str, sizes))}.")
    free = [each for each in columns if each.sample and each not in (target, section)]
    if not free:
        raise InputError("The dataset has no rows.")
    if len(free) > 4 and not section and not headings:
        marked = [each for each in free if each.is_named(_SECTION) or each.sample[0].startswith(": ")]
        section = marked[0] if marked else None
    inputs = inputs or _find_inputs([each for each in free if each is not section], sizes, target is not None)
    if len(inputs) == 4:
        return Roles("analogy", inputs, None, section or headings)
    target = target or _find_target([each for each in free if each not in inputs], len(inputs) == 1)
    if not choices.task and len(inputs) == 1 and target.is_numeric and (target.numbers() % 1 > 0).any():
        raise InputError(
            f"{target.name!r} holds scores, which are for pairs, and only {inputs[0].name!r} holds words or texts. "
            "If those are labels, set task=classification."
        )
    if choices.task or len(inputs) == 1:
        return Roles(choices.task or "classification", inputs, target, None)
    if {_spelt(cell).removesuffix(".0") for cell in target.cells} - MISSING == {"0", "1"}:
        return Roles("duplicates", inputs, target, None)
    has_spaces = sum(" " in cell for each in inputs for cell in each.sample) > len(inputs[0].sample)
    return Roles(
        "sentence-similarity" if has_spaces or inputs[0].has_sentences else "word-similarity", inputs, target, None
    )
