"""Derive a model that is turned to another's axes."""

from nearword import machine
from nearword.change.aligning import align
from nearword.model.stored import Model
from nearword.workspace import Workspace
from workers.run import Run


def run(run: Run) -> None:
    request = run.job.request
    run.reporter("aligning")(0)
    model, target = (Model(run.input("model", request[field])) for field in ("model", "to"))
    with Workspace(machine.cores(), run.scratch) as workspace:
        info = align(
            model, target, request["anchors"], run.output, {"parent": request["model"], "to": request["to"]}, workspace
        )
    run.publish("model", request["name"], info)
