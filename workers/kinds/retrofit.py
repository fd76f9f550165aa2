"""Derive a model that is retrofitted to a lexicon."""

from nearword.lexicon.retrofitting import retrofit
from nearword.lexicon.stored import Lexicon
from nearword.model.stored import Model
from workers.run import Run


def run(run: Run) -> None:
    request = run.job.request
    run.reporter("retrofitting")(0)
    model, lexicon = Model(run.input("model", request["model"])), Lexicon(run.input("lexicon", request["lexicon"]))
    info = {"parent": request["model"], "params": {name: request[name] for name in ("lexicon", "strength")}}
    with run.workspace() as workspace:
        info = retrofit(model, lexicon, request["strength"], run.output, info, workspace)
    run.publish("model", request["name"], info)
