"""Conditions on documents' metadata. Numbers compare as numbers, and text, such as ISO dates, as text."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nearword.arrays import Flags
from nearword.errors import InputError

Filter = Mapping[str, Any]
_COMPARISONS = {"gt": pc.greater, "gte": pc.greater_equal, "lt": pc.less, "lte": pc.less_equal}
_NUMBER = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"


def _numbers(values: pa.Array, field: str | None) -> pa.Array:
    """With `field`, a value that is no number is refused. Without, it is null."""
    is_number = pc.match_substring_regex(values, _NUMBER)
    if field is not None and len(others := values.filter(pc.invert(is_number))):
        raise InputError(
            f"The filter compares {field!r} with a number, but it holds {others[0].as_py()[:60]!r}. "
            "Write the bound as a string to compare text."
        )
    return pc.if_else(is_number, values, None).cast(pa.float64())


def _is_among(values: pa.Array, wanted: list[Any]) -> pa.Array:
    found = pc.is_in(values, pa.array([each for each in wanted if isinstance(each, str)], pa.string()))
    if truths := [str(each).lower() for each in wanted if isinstance(each, bool)]:
        found = pc.or_(found, pc.is_in(pc.utf8_lower(values), pa.array(truths)))
    if numbers := [float(each) for each in wanted if type(each) in (int, float)]:
        found = pc.or_(found, pc.is_in(_numbers(values, None), pa.array(numbers)))
    return found


def field_values(documents: pa.RecordBatch, field: str, fields: list[str]) -> pa.Array:
    """`name` is the document's own, unless the metadata has such a field."""
    if field == "name" and field not in fields:
        return documents["name"]
    return pc.utf8_trim_whitespace(pc.map_lookup(documents["metadata"], pa.scalar(field), "first"))


def matches(documents: pa.RecordBatch, conditions: Filter, fields: list[str]) -> Flags:
    """Which documents meet every condition. One that lacks a field meets none on it."""
    kept = np.ones(len(documents), np.bool_)
    for field, condition in conditions.items():
        values = field_values(documents, field, fields)
        if isinstance(condition, Mapping):
            tests = [
                _COMPARISONS[name](values, bound)
                if isinstance(bound, str)
                else _COMPARISONS[name](_numbers(values, field), float(bound))
                for name, bound in condition.items()
            ]
        else:
            tests = [_is_among(values, condition if isinstance(condition, list) else [condition])]
        for test in tests:
            kept &= test.fill_null(False).to_numpy(zero_copy_only=False)
    return kept
