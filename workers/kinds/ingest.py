"""Turn an upload into a corpus."""

from collections.abc import Iterator
from pathlib import Path

from nearword.corpus.ingest import ingest
from nearword.corpus.writer import Splitting
from nearword.limits import Limits
from nearword.text.tokenizer import Tokenizer
from nearword.train.trainer import Progress
from nearword_client.schemas.corpora import CorpusUpload
from store.store import upload_key
from workers.run import Run


def run(run: Run) -> None:
    request = CorpusUpload.model_validate(run.job.request)
    lowercase = request.tokenizer != "whitespace" if request.lowercase is None else request.lowercase
    splitting = Splitting(Tokenizer(request.tokenizer, lowercase), "line", request.skip_long_tokens)
    upload = run.store.storage.fetch(upload_key(run.job.id)) / "0"
    info = ingest(
        upload, run.output, splitting, request.encoding, Limits(), lambda done: run.report(Progress("reading", done))
    )
    run.publish("corpus", request.name, info)


def rehearse(scratch: Path) -> Iterator[None]:
    (scratch / "toy").write_text("oak elm\n")
    for kind in ("words", "whitespace"):
        (scratch / kind).mkdir()
        ingest(scratch / "toy", scratch / kind, Splitting(Tokenizer(kind)), None, Limits(), lambda _: None)
        yield
