"""Turn an upload into a corpus."""

from collections.abc import Iterator
from pathlib import Path

from nearword.corpus.ingest import ingest
from nearword.corpus.reading import Reading
from nearword.files.unpacking import Upload
from nearword.limits import Limits
from workers.run import Run


def run(run: Run) -> None:
    info = ingest(run.uploads(), run.output, Reading(**run.options()), Limits(), run.scratch, run.reporter("reading"))
    run.publish("corpus", run.job.request["name"], info)


def rehearse(scratch: Path) -> Iterator[None]:
    (scratch / "toy").write_text("oak elm\n")
    for n, reading in enumerate([Reading("words"), Reading("whitespace"), Reading(format="edges")]):
        (folder := scratch / str(n)).mkdir()
        ingest([Upload("", scratch / "toy")], folder, reading, Limits(), scratch)
        yield
