"""Commands that move text and models in and out, and train."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any, cast, get_args

import typer

from app.cli.options import Call, client_command
from app.cli.output import fail, print_json, warn
from app.cli.private import private_server
from nearword_client import Client
from nearword_client.schemas.corpora import Corpus, CorpusUpload
from nearword_client.schemas.files import Export, Format, ModelImport
from nearword_client.schemas.jobs import Job
from nearword_client.schemas.models import Model
from nearword_client.schemas.training import Training

_SCHEMAS = get_args(get_args(Training)[0])
_ALGORITHMS = [name for schema in _SCHEMAS for name in get_args(schema.model_fields["algorithm"].annotation)]
_BY_SUFFIX: dict[str, Format] = {
    ".bin": "word2vec-binary",
    ".vec": "word2vec-text",
    ".txt": "word2vec-text",
    ".safetensors": "safetensors",
    ".npz": "npz",
    ".zip": "projector",
    ".csv": "neighbors-csv",
    ".parquet": "neighbors-parquet",
    ".tar": "nearword",
}
Name = Annotated[str | None, typer.Option(help="A name in use gets a new version.", show_default="the file's")]


def _name_of(path: Path) -> str:
    stem = re.sub(
        r"(\.(txt|csv|tsv|jsonl?|parquet|vec|bin|nearword|zip|tar|t?gz|bz2|xz|zst))+$", "", path.resolve().name
    )
    return re.sub(r"[^A-Za-z0-9._-]+", "-", stem).strip("._-")[:100] or "upload"


def _format_for(out: Path, given: Format | None) -> Format:
    """Checked before any work is done, which a bad target would waste."""
    if not out.parent.is_dir() or out.is_dir():
        fail(f"Cannot write {out}: {'it is a folder' if out.is_dir() else 'its folder does not exist'}.", 2)
    if not (chosen := given or _BY_SUFFIX.get(out.suffix)):
        fail(f"The name {out.name} does not tell the format. End it in one of {', '.join(_BY_SUFFIX)}, or name one.", 2)
    return chosen


def _await(client: Client, job: Job) -> Any:
    try:
        return client.wait(job).result
    except KeyboardInterrupt:
        client.cancel(job)
        fail(f"Job {job.id} was cancelled.", 130)


def _tell(made: Corpus | Model, say: Callable[[str], None] = print) -> None:
    if isinstance(made, Corpus):
        say(f"{made.reference}: {made.documents:,} documents, {made.tokens:,} tokens, {made.vocabulary:,} words")
    else:
        say(f"{made.reference}: {made.algorithm}, {made.vocabulary:,} words x {made.dim}")
    for verb, notes in (("Left out", made.left_out), ("Changed", getattr(made, "changed", {}))):
        for reason, note in notes.items():
            warn(f"{verb}: {reason.replace('_', ' ')} ({note.count:,}), such as {', '.join(note.examples[:3])}")


@client_command(reading=[CorpusUpload])
def upload(call: Call, paths: Annotated[list[Path], typer.Argument(exists=True)], name: Name = None) -> None:
    """Upload files or folders as a corpus."""
    job = call.client.start_upload(paths, name or _name_of(paths[0]), **call.options["reading"])
    (print_json if call.as_json else _tell)(Corpus.model_validate(_await(call.client, job)))


@client_command("corpus", training=_SCHEMAS, reading=[CorpusUpload])
def train(
    call: Call,
    sources: Annotated[list[str], typer.Argument(help="Files or folders, or else corpora on the server.")],
    algorithm: Annotated[str, typer.Option(help=", ".join(_ALGORITHMS))] = "skipgram",
    model: Annotated[str | None, typer.Option(help="The name to publish under on the server.")] = None,
    name: Annotated[
        str | None, typer.Option(help="Of the corpus that files become.", show_default="the file's")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Write the vectors here. Without --model, needs no server.")] = None,
    out_format: Annotated[Format | None, typer.Option(show_default="by the file's ending")] = None,
    wait: Annotated[bool, typer.Option(help="Or print the job's id at once.")] = True,
) -> None:
    """Train a model: on the server, or from a file to a file with no server running."""
    if not model and not out:
        fail("Say where the model goes: --model NAME on the server, or --out FILE.", 2)
    paths, exported = [Path(each) for each in sources], _format_for(out, out_format) if out else None
    are_files = not model or bool(call.options["reading"]) or any(path.exists() for path in paths)
    with nullcontext(call.client) if model else private_server() as client:
        corpus: Any = sources if len(sources) > 1 else sources[0]
        if are_files:
            job = client.start_upload(paths, name or _name_of(paths[0]), **call.options["reading"])
            _tell(corpus := Corpus.model_validate(_await(client, job)), warn)
        job = client.start_training(algorithm, corpus, model or corpus.name, **call.options["training"])
        if not wait and not out:
            return print_json(job) if call.as_json else print(job.id)
        made = Model.model_validate(_await(client, job))
        if out:
            client.model(made.reference).export(out, cast(Format, exported))
    (print_json if call.as_json else _tell)(made)


@client_command(reading=[ModelImport])
def import_model(call: Call, path: Annotated[Path, typer.Argument(exists=True)], name: Name = None) -> None:
    """Import word2vec, GloVe or fastText vectors, or a Nearword archive."""
    job = call.client.start_import(path, name or _name_of(path), **call.options["reading"])
    (print_json if call.as_json else _tell)(Model.model_validate(_await(call.client, job)))


@client_command(writing=[Export])
def export(call: Call, model: str, out: Path) -> None:
    """Write a model to a file, whose ending tells the format unless --format does."""
    chosen = _format_for(out, call.options["writing"].pop("format", None))
    handle = call.client.model(model)
    handle.export(out, chosen, **call.options["writing"])
    result = {"model": handle.info.reference, "file": str(out), "format": chosen, "bytes": out.stat().st_size}
    print_json(result) if call.as_json else print("{model} is in {file}: {format}, {bytes:,} bytes".format(**result))
