"""Commands that list, show and delete jobs, models and corpora."""

from typing import Annotated

import typer

from app.cli.options import Call, client_command
from app.cli.output import print_json, print_list, print_one, print_table
from nearword_client.schemas.jobs import State

jobs, models, corpora = (typer.Typer(invoke_without_command=True) for _ in range(3))
Limit = Annotated[int, typer.Option(min=1)]
_MODEL = ("reference", "algorithm", "vocabulary", "dim", "corpus", "aliases")
_CORPUS = ("reference", "documents", "tokens", "vocabulary")


@jobs.callback()
@client_command()
def list_jobs(call: Call, context: typer.Context, state: State | None = None, limit: Limit = 20) -> None:
    """List jobs, or show, wait for or cancel one."""
    if context.invoked_subcommand:
        return None
    found = call.client.jobs(state, limit)
    if call.as_json:
        return print_json(found)
    rows = [
        (
            job.id,
            job.kind,
            job.request.get("model") or job.request.get("name"),
            job.state,
            f"{job.progress.fraction:.0%}",
        )
        for job in found
    ]
    print_table(("id", "kind", "name", "state", "done"), rows)


@jobs.command("show")
@client_command()
def show_job(call: Call, job: str) -> None:
    """Everything about a job."""
    print_one(call.as_json, call.client.job(job))


@jobs.command("wait")
@client_command()
def wait_for_job(call: Call, job: str) -> None:
    """Follow a job to its end."""
    print_one(call.as_json, call.client.wait(job))


@jobs.command("cancel")
@client_command()
def cancel_job(call: Call, job: str) -> None:
    """Stop a job."""
    print_one(call.as_json, call.client.cancel(job))


@models.callback()
@client_command()
def list_models(call: Call, context: typer.Context) -> None:
    """List models, or show, alias or delete one."""
    if not context.invoked_subcommand:
        print_list(call.as_json, call.client.models(), *_MODEL)


@models.command("show")
@client_command()
def show_model(call: Call, model: str) -> None:
    """Everything about a version."""
    print_one(call.as_json, call.client.model(model).info)


@models.command("versions")
@client_command()
def model_versions(call: Call, name: str) -> None:
    """Every version of a name."""
    print_list(call.as_json, call.client.model_versions(name), *_MODEL)


@models.command("alias")
@client_command()
def set_alias(call: Call, name: str, alias: str, version: int, expected: int | None = None) -> None:
    """Point NAME@ALIAS at a version."""
    print_one(call.as_json, call.client.set_alias(name, alias, version, expected=expected))


@models.command("unalias")
@client_command()
def delete_alias(call: Call, name: str, alias: str) -> None:
    """Remove an alias."""
    call.client.delete_alias(name, alias)


@models.command("delete")
@client_command()
def delete_model(call: Call, model: str) -> None:
    """Delete NAME@3, or every version of NAME."""
    call.client.delete_model(model)


@corpora.callback()
@client_command()
def list_corpora(call: Call, context: typer.Context) -> None:
    """List corpora, or show or delete one."""
    if not context.invoked_subcommand:
        print_list(call.as_json, call.client.corpora(), *_CORPUS)


@corpora.command("show")
@client_command()
def show_corpus(call: Call, corpus: str) -> None:
    """What was read, and what was left out."""
    print_one(call.as_json, call.client.corpus(corpus))


@corpora.command("words")
@client_command()
def corpus_words(call: Call, corpus: str, limit: Limit = 20) -> None:
    """The most frequent words."""
    print_list(call.as_json, call.client.corpus_words(corpus, limit), "word", "count")


@corpora.command("delete")
@client_command()
def delete_corpus(call: Call, corpus: str) -> None:
    """Delete NAME@3, or every version of NAME."""
    call.client.delete_corpus(corpus)
