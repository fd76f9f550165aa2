"""Which columns of a sheet are the inputs and the target, and so what its task is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nearword.errors import InputError
from nearword.evaluate.columns import (
    ID_NAMES,
    INPUT_NAMES,
    MISSING,
    SECTION_NAMES,
    TARGET_NAMES,
    Choices,
    Column,
    plain_value,
)
from nearword.notes import listed
from nearword.tables.columns import find_column

INPUTS = {"word-similarity": 2, "analogy": 4, "classification": 1, "sentence-similarity": 2, "duplicates": 2}


class Roles(NamedTuple):
    task: str
    inputs: list[Column]
    target: Column | None
    section: Column | None


def _asked(columns: list[Column], name: str) -> Column:
    names = [column.name for column in columns]
    if name not in names and name.isdecimal() and len(name) < 6 and 1 <= int(name) <= len(columns):
        return columns[int(name) - 1]
    return columns[names.index(find_column(names, name, "the dataset"))]


def _find_inputs(free: list[Column], sizes: Sequence[int], has_target: bool) -> list[Column]:
    texts = [
        each for each in free if not each.is_numeric and not each.is_named(TARGET_NAMES) and not each.is_named(ID_NAMES)
    ]
    has_target = has_target or any(each not in texts and not each.is_id for each in free)
    if not has_target and len(texts) == 2:  # one of them holds the labels
        texts.remove(min(texts, key=lambda each: (each.has_sentences, each.distinct)))
    varied = [each for each in texts if each.distinct > 12 or each.distinct * 4 > len(each.sample)]
    named = sorted((each for each in free if each.is_named(INPUT_NAMES)), key=lambda each: each.name[-1].casefold())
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
    fit = [each for each in free if (are_labels or each.is_numeric) and not each.is_named(ID_NAMES)]
    found = [each for each in fit if each.is_named(TARGET_NAMES)] or [each for each in fit if not each.is_id] or fit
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
        marked = [each for each in free if each.is_named(SECTION_NAMES) or each.sample[0].startswith(": ")]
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
    if {plain_value(cell).removesuffix(".0") for cell in target.cells} - MISSING == {"0", "1"}:
        return Roles("duplicates", inputs, target, None)
    has_spaces = sum(" " in cell for each in inputs for cell in each.sample) > len(inputs[0].sample)
    return Roles(
        "sentence-similarity" if has_spaces or inputs[0].has_sentences else "word-similarity", inputs, target, None
    )
