"""The command that places words on a plane."""

from typing import Annotated

import typer

from app.cli.options import Call, client_command
from app.cli.output import print_json, print_list, warn
from nearword_client.schemas.projections import ProjectionQuery

Pairs = Annotated[list[str] | None, typer.Option(help="For axes: a word to lead from, then one to lead to, and so on.")]


def _paired(words: list[str]) -> list[list[str]]:
    if len(words) % 2:
        raise typer.BadParameter("an axis takes its words in pairs, as in --x man --x woman")
    return [words[start : start + 2] for start in range(0, len(words), 2)]


@client_command(placing=[ProjectionQuery])
def project(
    call: Call,
    model: str,
    words: Annotated[list[str] | None, typer.Argument(help="Or --near a word, or the --most-frequent.")] = None,
    x: Pairs = None,
    y: Pairs = None,
) -> None:
    """Two coordinates for each word."""
    axes = {name: _paired(given) for name, given in {"x": x, "y": y}.items() if given}
    found = call.client.model(model).project(words or None, **axes, **call.options["placing"])
    if call.as_json:
        return print_json(found)
    for word in found.unknown:
        warn(f"{word!r} is not in {found.model}.")
    print_list(False, found.points, "word", "x", "y", *["cluster"] * ("clusters" in call.options["placing"]))
