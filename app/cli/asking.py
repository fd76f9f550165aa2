"""Commands that ask a model something."""

from typing import Annotated

import typer

from app.cli.options import Call, client_command
from app.cli.output import plain, print_json, print_list, warn
from nearword_client.errors import error_for
from nearword_client.schemas.batches import NeighborsBatch
from nearword_client.schemas.queries import Metric, Neighbors, Searching

Count = Annotated[int, typer.Option("-k", "--k", help="How many.")]


def _print_neighbors(call: Call, answer: Neighbors) -> None:
    if call.as_json:
        return print_json(answer)
    for word in answer.composed:
        warn(f"{word!r} is not in the vocabulary, and was composed from subwords.")
    print_list(False, answer.neighbors, "word", "score")


@client_command("queries", searching=[NeighborsBatch])
def neighbors(
    call: Call,
    model: str,
    words: Annotated[list[str], typer.Argument(help="Several are added up.")],
    minus: Annotated[list[str] | None, typer.Option(help="A word to subtract.")] = None,
    k: Count = 10,
) -> None:
    """The words nearest to a word, or to a sum of words."""
    handle, options = call.client.model(model), call.options["searching"]
    if len(words) == 1 and not minus and options.keys() <= Searching.model_fields.keys():
        return _print_neighbors(call, handle.neighbors(words[0], k, **options))
    [result] = handle.search([{"positive": words, "negative": minus or []}], k, **options).results
    if result.error:
        raise error_for(result.error)
    _print_neighbors(call, Neighbors(model=handle.info.reference, composed=result.composed, neighbors=result.neighbors))


@client_command(searching=[Searching])
def analogy(call: Call, model: str, a: str, b: str, c: str, k: Count = 10) -> None:
    """A is to B as C is to what?"""
    _print_neighbors(call, call.client.model(model).analogy(a, b, c, k, **call.options["searching"]))


@client_command()
def similarity(call: Call, model: str, a: str, b: str, metric: Metric = "cosine") -> None:
    """How alike two words are."""
    handle = call.client.model(model)
    score = handle.similarity(a, b, metric=metric)
    print_json({"model": handle.info.reference, "score": score}) if call.as_json else print(plain(score))
