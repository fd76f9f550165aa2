"""Score a model on datasets."""

from typing import Any

from sqlalchemy import Connection

from store.evaluations import keep_scores
from workers.run import Run
from workers.scoring import score_folder


def run(run: Run) -> None:
    request = run.job.request
    model = run.store.registry.resolve("model", request["model"])
    scores = score_folder(run, run.input("model", model.reference), request["datasets"], request)

    def record(connection: Connection) -> dict[str, Any]:
        keep_scores(connection, model.number, scores)
        items = [each.report | {"model": model.reference, "dataset": each.dataset} for each in scores]
        return {"model": model.reference, "items": items}

    run.conclude(record)
