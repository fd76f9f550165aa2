"""Turn an uploaded vector file into a model."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from nearword.errors import InputError
from nearword.files.unpacking import Upload
from nearword.formats.reading.importing import Importing, read_vectors
from nearword.limits import Limits
from nearword.model.writer import finish_model
from nearword.train.trainer import Progress
from nearword.workspace import Workspace
from nearword_client.schemas.models import Model
from workers.run import Run


def run(run: Run) -> None:
    name, importing = run.job.request["name"], Importing(**run.options())
    with run.workspace() as workspace:
        reading = run.reporter("reading")
        words, info = read_vectors(run.uploads(), run.output, importing, Limits(), workspace, run.scratch, reading)
        run.report(Progress("saving", 0))
        info = finish_model(run.output, words, info, workspace)
    try:  # an archive brings its own description, which every list of models will show
        Model.model_validate(info | {"name": name, "version": 1, "job": None, "created_at": 0})
    except ValidationError as error:
        raise InputError(f"The archive's manifest has a bad `{error.errors()[0]['loc'][0]}`.") from None
    run.publish("model", name, info)


def rehearse(scratch: Path) -> Iterator[None]:
    (scratch / "toy").write_text("oak 1 2\n")
    read_vectors([Upload("", scratch / "toy")], scratch, Importing(), Limits(), Workspace(), scratch)
    yield
