"""Derive a model by training one further on new text."""

from nearword.change.continuing import Continuation, check_spelling
from nearword.corpus.selection import select_documents
from nearword.model.stored import Model
from workers.corpora import lineage, open_corpora
from workers.run import Run
from workers.training import run_trainer


def run(run: Run) -> None:
    request = run.job.request
    given = {name: value for name, value in request.items() if name not in ("model", "corpus", "name", "threads")}
    run.reporter("preparing")(0)
    model, corpora = Model(run.input("model", request["model"])), open_corpora(run)
    check_spelling(model, corpora[0].tokenizer)
    with run.workspace(request.get("threads")) as workspace:
        continuation = Continuation(model, select_documents(corpora), run.job.resolved or given, workspace)
        vectors = run_trainer(run, continuation.plan, workspace)
        run.reporter("saving")(0)
        info = continuation.write(vectors, run.output, lineage(run, corpora) | {"parent": request["model"]}, workspace)
    run.publish("model", request["name"], info)
