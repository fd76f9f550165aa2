"""Derive a corpus with phrases joined."""

from collections.abc import Iterator
from pathlib import Path

from nearword.corpus.ingest import ingest
from nearword.corpus.phrasing import Phrasing, find_phrases
from nearword.corpus.reading import Reading
from nearword.corpus.stored import Corpus
from nearword.corpus.usage import context_counts
from nearword.files.unpacking import Upload
from nearword.folder import seal
from nearword.limits import Limits
from nearword.workspace import Workspace
from workers.run import Run


def run(run: Run) -> None:
    given = dict(run.job.request)
    source, name = given.pop("corpus"), given.pop("name")
    with run.workspace() as workspace:
        corpus = Corpus(run.input("corpus", source))
        info = find_phrases(corpus, run.output, Phrasing(**given), workspace, run.reporter("joining"))
    seal(run.output, info := info | {"parent": source})
    run.publish("corpus", name, info)


def rehearse(scratch: Path) -> Iterator[None]:
    (scratch / "toy").write_text("oak elm\n")
    (scratch / "corpus").mkdir()
    ingest([Upload("", scratch / "toy")], scratch / "corpus", Reading(), Limits(), scratch)
    yield
    find_phrases(corpus := Corpus(scratch / "corpus"), scratch, Phrasing(), Workspace())
    yield
    context_counts(corpus, 0, 1, "both")  # the API then finds these kernels compiled
