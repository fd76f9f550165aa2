"""Commands for datasets, evaluations and sweeps."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from app.cli import classics
from app.cli.options import Call, client_command
from app.cli.output import print_json, print_list, print_one, print_table, warn
from nearword_client.schemas.evaluation import DatasetUpload, Evaluation, Measure, Scoring, Standing
from nearword_client.schemas.sweeps import Sweeping

datasets = typer.Typer(help="Datasets to evaluate models on.", no_args_is_help=True)
_LISTED = ("reference", "task", "rows")


def _interval(measure: Measure) -> list[float]:
    return [measure.value, measure.low, measure.high]


def _print_scores(as_json: bool, found: Sequence[Evaluation]) -> None:
    if as_json:
        return print_json(found)
    rows = [[e.dataset, name, *_interval(measure), e.coverage] for e in found for name, measure in e.measures.items()]
    print_table(("dataset", "measure", "score", "low", "high", "coverage"), rows)
    for each in found:
        if each.reason:
            warn(f"{each.dataset}: {each.reason}")


def _standing(place: int, item: Standing) -> list[object]:
    verdict = "best" if place == 0 else "within noise" if item.within_noise else "worse"
    return [item.model, *_interval(item.score), verdict, item.coverage]


_STANDING = ("model", "score", "low", "high", "verdict", "coverage")


@datasets.command("upload")
@client_command("name", reading=[DatasetUpload])
def upload_dataset(call: Call, files: list[Path], name: Annotated[str | None, typer.Option()] = None) -> None:
    """Upload a dataset: a file, or a file or folder for each label. It is named after the first by default."""
    name = name or files[0].resolve().name.partition(".")[0].replace(" ", "-")
    print_one(call.as_json, call.client.upload_dataset(files, name, **call.options["reading"]))


@datasets.command()
@client_command()
def fetch(call: Call, source: Annotated[str, typer.Option(help="The URL of a folder.")] = classics.SOURCE) -> None:
    """Download Google's analogies, SimLex-999 and WordSim-353, check their hashes, and upload those that are absent."""
    present = {each.name: each for each in call.client.datasets()}
    files = {Path(file).stem: file for file in classics.SHA256}
    contents = {name: classics.download(source, file) for name, file in files.items() if name not in present}
    present |= {name: call.client.upload_dataset(content, name) for name, content in contents.items()}
    print_list(call.as_json, [present[name] for name in files], *_LISTED)


@datasets.command("list")
@client_command()
def list_datasets(call: Call) -> None:
    """The newest version of each."""
    print_list(call.as_json, call.client.datasets(), *_LISTED)


@datasets.command("delete")
@client_command()
def delete_dataset(call: Call, dataset: str) -> None:
    """Delete NAME@3, or every version of NAME."""
    call.client.delete_dataset(dataset)


@client_command(scoring=[Scoring])
def evaluate(call: Call, model: str, datasets: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """Score a model on datasets. Without any, show the scores that it has."""
    client = call.client
    found = client.evaluate(model, datasets, **call.options["scoring"]) if datasets else client.evaluations(model)
    _print_scores(call.as_json, found)


@client_command(scoring=[Scoring])
def leaderboard(
    call: Call, dataset: str, models: Annotated[list[str] | None, typer.Argument()] = None, measure: str | None = None
) -> None:
    """Rank evaluated models on the rows that all of them cover."""
    board = call.client.leaderboard(dataset, models or (), measure=measure, **call.options["scoring"])
    if call.as_json:
        return print_json(board)
    print_table(_STANDING, (_standing(*each) for each in enumerate(board.items)))
    warn(f"{board.measure} on {board.common:,} of {board.rows:,} rows")
    for model, reason in board.unranked.items():
        warn(f"{model}: {reason}")


@client_command(trials=[Sweeping])
def sweep(call: Call, corpus: str, model: str, datasets: list[str]) -> None:
    """Train a grid as versions of MODEL, and rank them. For example: --grid '{"window": [2, 5, 10]}'"""
    result = call.client.sweep(corpus, model, datasets, **call.options["trials"])
    if call.as_json:
        return print_json(result)
    rows = (
        [*_standing(place, item), " ".join(f"{name}={value}" for name, value in item.params.items())]
        for place, item in enumerate(result.items)
    )
    print_table((*_STANDING, "params"), rows)
    for trial in result.failed:
        warn(f"{trial.params}: {trial.reason}")


def add_commands(cli: typer.Typer) -> None:
    cli.add_typer(datasets, name="datasets", rich_help_panel="Evaluate")
    for command in (evaluate, leaderboard, sweep):
        cli.command(rich_help_panel="Evaluate")(command)
