"""What commands print. Results go to standard output, and everything else to standard error."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, NoReturn

import typer
from pydantic_core import to_jsonable_python
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def plain(value: object) -> str:
    """A word from a corpus must not steer the terminal."""
    value = ", ".join(value) if isinstance(value, list) else value
    text = f"{value:.4f}" if isinstance(value, float) else "" if value is None else str(value)
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def warn(message: str) -> None:
    print(f"nearword: {plain(message)}", file=sys.stderr)


def fail(message: str, status: int = 1) -> NoReturn:
    warn(message)
    raise typer.Exit(status)


def print_json(value: Any) -> None:
    print(json.dumps(to_jsonable_python(value), indent=2))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned on a terminal, and tab-separated without the headers in a pipe."""
    cells = [[plain(cell) for cell in row] for row in rows]
    if not sys.stdout.isatty():
        sys.stdout.writelines("\t".join(row) + "\n" for row in cells)
        return
    table = Table(*(Column(Text(plain(name)), overflow="fold") for name in headers), box=None, pad_edge=False)
    for row in cells:
        table.add_row(*map(Text, row))
    Console().print(table)


def print_list(as_json: bool, items: Sequence[Any], *fields: str) -> None:
    if as_json:
        return print_json(items)
    print_table(fields, ([getattr(item, field) for field in fields] for item in items))


def print_one(as_json: bool, item: Any) -> None:
    if as_json:
        return print_json(item)
    fields = to_jsonable_python(item).items()
    shown = [
        (name, json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value)
        for name, value in fields
        if value not in (None, [], {})
    ]
    print_table(("field", "value"), shown)
