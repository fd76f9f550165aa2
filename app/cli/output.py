"""What commands print."""

import sys
from typing import NoReturn

import typer


def fail(message: str, status: int = 1) -> NoReturn:
    print(f"nearword: {message}", file=sys.stderr)
    raise typer.Exit(status)
