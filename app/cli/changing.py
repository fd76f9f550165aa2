"""Commands for models that change."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Annotated

import typer

from app.cli.asking import Count
from app.cli.options import Call, client_command
from app.cli.output import print_json, print_list, print_one, print_table, warn
from nearword_client.schemas.change import Aligning, ChangesQuery, Continuing, TimelineRequest
from nearword_client.schemas.queries import Neighbor

timelines = typer.Typer(help="How words change over time.", no_args_is_help=True)
NewName = Annotated[str, typer.Argument(help="Of the model to make.")]


def _words(neighbors: Sequence[Neighbor]) -> list[str]:
    return [each.word for each in neighbors]


@client_command(training=[Continuing])
def continue_model(call: Call, model: str, corpus: str, name: NewName) -> None:
    """Derive a model that has also learnt from a corpus."""
    print_one(call.as_json, call.client.continue_training(model, corpus, name, **call.options["training"]).info)


@client_command(fitting=[Aligning])
def align(call: Call, model: str, to: str, name: NewName) -> None:
    """Derive a model that is rotated onto the model TO."""
    print_one(call.as_json, call.client.align(model, to, name, **call.options["fitting"]).info)


@client_command()
def compare(call: Call, model: str, other: str, word: str, k: Count = 10) -> None:
    """A word's neighbours in two models."""
    found = call.client.compare(model, other, word, k)
    if call.as_json:
        return print_json(found)
    print_table((found.model, found.other), zip_longest(_words(found.neighbors), _words(found.other_neighbors)))
    warn(f"overlap {found.overlap:.0%}")


@timelines.command("train")
@client_command(periods=[TimelineRequest])
def train_timeline(call: Call, name: str, corpus: list[str]) -> None:
    """Train a model for each CORPUS, or with --by for each period of the documents."""
    print_one(call.as_json, call.client.train_timeline(corpus, name, **call.options["periods"]))


@timelines.command("list")
@client_command()
def list_timelines(call: Call) -> None:
    """The newest version of each."""
    print_list(call.as_json, call.client.timelines(), "reference", "algorithm", "models")


@timelines.command()
@client_command(ranking=[ChangesQuery])
def changes(call: Call, timeline: str) -> None:
    """The words that moved furthest beyond their noise."""
    found = call.client.changes(timeline, **call.options["ranking"])
    if call.as_json:
        return print_json(found)
    rows = (
        [e.word, e.distance, e.floor, e.count_then, e.count_now, _words(e.neighbors_then), _words(e.neighbors_now)]
        for e in found.items
    )
    print_table(("word", "distance", "floor", "count then", "count now", found.then, found.now), rows)


@timelines.command("word")
@client_command()
def history(call: Call, timeline: str, word: str, k: Count = 10) -> None:
    """A word's neighbours in each period, with how often each recurs in resampled text."""
    found = call.client.history(timeline, word, k)
    if call.as_json:
        return print_json(found)
    rows = (
        [each.period, each.count, each.distance, each.floor, [f"{n.word} {n.recurrence:.0%}" for n in each.neighbors]]
        for each in found.stages
    )
    print_table(("period", "count", "distance", "floor", "neighbours"), rows)


@timelines.command("delete")
@client_command()
def delete_timeline(call: Call, timeline: str) -> None:
    """Delete NAME@3, or every version of NAME. Its models stay."""
    call.client.delete_timeline(timeline)


def add_commands(cli: typer.Typer) -> None:
    for name, command in {"continue": continue_model, "align": align, "compare": compare}.items():
        cli.command(name, rich_help_panel="Change")(command)
    cli.add_typer(timelines, name="timelines", rich_help_panel="Change")
