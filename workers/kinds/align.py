"""Derive a model that is turned to another's axes."""

from nearword.change.aligning import align
from nearword.model.stored import Model
from workers.run import Run


def run(run: Run) -> None:
    request = run.job.request
    run.reporter("aligning")(0)
    model, target = (Model(run.input("model", request[field])) for field in ("model", "to"))
    with run.workspace() as workspace:
        info = align(
            model, target, request["anchors"], run.output, {"parent": request["model"], "to": request["to"]}, workspace
        )
    run.publish("model", request["name"], info)
