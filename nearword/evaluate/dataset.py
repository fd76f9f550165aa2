"""A dataset, and its stored form."""

from collections import Counter
from collections.abc import Iterable
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson

from nearword.errors import InputError
from nearword.evaluate.columns import MISSING, Choices, Column, named_columns
from nearword.evaluate.roles import Roles, assign_roles
from nearword.evaluate.sheets import Sheet
from nearword.folder import seal, verify
from nearword.notes import Notes, listed

_FILE = "dataset.json"
_MOST_ROWS, _MOST_GROUPS = 2_000_000, 1000


class Dataset(NamedTuple):
    task: str
    inputs: list[list[str]]  # by column
    target: list[float]  # a score, or the number of a label or section among `groups`
    groups: list[str]
    info: dict[str, Any]

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_bytes(orjson.dumps([self.task, self.inputs, self.target, self.groups]))
        seal(folder, self.info)


def open_dataset(folder: Path) -> Dataset:
    info = verify(folder)["info"]
    return Dataset._make([*orjson.loads((folder / _FILE).read_bytes()), info])


def _joined(sheets: Iterable[Sheet], choices: Choices) -> tuple[list[Column], Column | None]:
    columns: list[Column] = []
    headings: list[str] = []
    for sheet in sheets:
        own, sections = named_columns(sheet, choices)
        names = [each.name for each in own]
        if columns and names != [each.name for each in columns]:
            raise InputError(
                f"The columns of {sheet.label}, {listed(names)}, differ from those of the file before it. "
                "Upload them as separate datasets, or choose with `files`."
            )
        columns = columns or [Column(name, []) for name in names]
        for column, more in zip(columns, own, strict=True):
            column.cells += more.cells
        headings += sections.cells if sections else [""] * len(own[0].cells)
    if len(headings) > _MOST_ROWS:
        raise InputError(f"A dataset has at most {_MOST_ROWS:,} rows. Upload a sample.")
    return columns, Column("section", headings) if any(headings) else None


def _targets(roles: Roles) -> list[Any]:
    """None where one is missing."""
    if roles.target is None:
        sections = roles.section.cells if roles.section else [""] * len(roles.inputs[0].cells)
        return [cell.lstrip(":").strip() or "all" for cell in sections]
    if roles.task == "classification":
        is_missing = MISSING.__contains__ if roles.target.is_numeric else "".__eq__  # `none` can be a label
        return [None if is_missing(cell.casefold()) else cell for cell in roles.target.cells]
    return [value if abs(value) < 1e100 else None for value in roles.target.numbers().tolist()]


def _check_groups(roles: Roles, counts: Counter[Any]) -> None:
    name = (roles.target or roles.section or roles.inputs[0]).name
    if roles.task == "duplicates" and set(counts) != {0, 1}:
        raise InputError(f"For duplicates, column {name!r} holds both 0 and 1 (or false and true), and nothing else.")
    if roles.task in ("classification", "analogy") and len(counts) > _MOST_GROUPS:
        raise InputError(
            f"Column {name!r} has {len(counts):,} values. Labels and sections are at most {_MOST_GROUPS:,}."
        )
    if roles.task == "classification" and sum(count > 1 for count in counts.values()) < 2:
        raise InputError(f"Classification needs two labels with two texts each, and column {name!r} has fewer.")
    if roles.task.endswith("similarity") and len(counts) < 2:
        raise InputError(f"Column {name!r} has one score for all pairs, so nothing can correlate with it.")


def make_dataset(sheets: Iterable[Sheet], choices: Choices, notes: Notes) -> Dataset:
    roles = assign_roles(*_joined(sheets, choices), choices)
    targets, rows = _targets(roles), list(zip(*(each.cells for each in roles.inputs), strict=True))
    kept = np.array([all(row) and target is not None for row, target in zip(rows, targets, strict=True)])
    notes.add("empty_cells", [f"row {n + 1}" for n in np.flatnonzero(~kept).tolist()])
    if not kept.any():
        raise InputError("No row of the dataset has all of its cells.")
    targets = list(compress(targets, kept))
    _check_groups(roles, counts := Counter(targets))
    groups = dict(counts) if roles.task in ("classification", "analogy") else {}
    numbers = {group: n for n, group in enumerate(groups)}
    info = {"task": roles.task, "rows": len(targets), "groups": groups, "left_out": notes.by_reason, "baseline": {}}
    info |= {"inputs": [each.name for each in roles.inputs], "target": roles.target and roles.target.name}
    inputs = [list(compress(each.cells, kept)) for each in roles.inputs]
    return Dataset(roles.task, inputs, [numbers.get(each, each) for each in targets], list(groups), info)
