"""Finding a table's columns by name."""

from collections.abc import Sequence

from nearword.errors import InputError
from nearword.notes import listed
from nearword.tables.layout import folded


def matching(names: Sequence[str], wanted: str) -> list[str]:
    """The column of exactly that name, or else those that differ only in case."""
    return [wanted] if wanted in names else [name for name in names if folded(name) == folded(wanted)]


def find_column(names: Sequence[str], wanted: str, label: str) -> str:
    if len(found := matching(names, wanted)) != 1:
        raise InputError(f"There is no column {wanted!r} in {label}. Its columns are {listed(names)}.")
    return found[0]
