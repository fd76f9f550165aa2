"""Queue a training job for each trial of a grid, wait for all, and rank them."""

import time
from typing import Any

from sqlalchemy import Connection

from nearword.errors import InputError
from nearword.evaluate.measures import Outcomes, main_measure
from nearword.evaluate.ranking import Contest, rank
from nearword.evaluate.settings import settings_key
from nearword_client.schemas.evaluation import Scoring
from nearword_client.schemas.sweeps import Sweep, Sweeping
from store import registry
from store.errors import NotFoundError
from store.jobs import Job, new_job_id
from workers.run import Run

_READS = {"corpus": "corpus", "evaluate": "dataset"}


def _train_all(run: Run, sweep: Sweeping) -> list[Job]:
    shared = {"corpus": sweep.corpus, "model": sweep.model, "evaluate": sweep.datasets}
    for n, trial in enumerate(sweep.trials()):  # by its key, a later attempt finds the trial that an earlier queued
        run.store.queue.submit(new_job_id(), "train", trial | shared, _READS, f"{run.job.id}/{n}", parent=run.attempt)
    while True:
        children = run.store.queue.children(run.job.id)
        run.reporter("waiting for trials")(ended := sum(child.ended for child in children) / len(children))
        if ended == 1:
            return children
        time.sleep(0.2)


def _contest(run: Run, dataset: str, models: list[int]) -> Contest:
    task = run.store.registry.resolve("dataset", dataset).info["task"]
    outcomes = run.store.evaluations.outcomes(dataset, settings_key(task, Scoring().model_dump()), models)
    return Contest(dataset, task, main_measure(task), {m: Outcomes.from_bytes(each) for m, each in outcomes.items()})


def run(run: Run) -> None:
    sweep = Sweeping(**run.job.request)
    made, failed, numbers = {}, [], []
    for params, child in zip(sweep.trials(), _train_all(run, sweep), strict=True):
        trial: dict[str, Any] = {"job": child.id, "params": params}
        try:
            if child.result:
                numbers.append(run.store.registry.resolve("model", child.result["model"]).number)
                made[child.result["model"]] = trial
            else:
                failed.append(trial | {"reason": child.error["detail"] if child.error else "It was cancelled."})
        except NotFoundError:
            failed.append(trial | {"reason": "Its model was deleted."})
    ranking = rank([_contest(run, dataset, numbers) for dataset in dict.fromkeys(sweep.datasets)])
    failed += [made[model] | {"reason": reason} for model, reason in ranking.unranked.items()]
    if not ranking.items:
        raise InputError(f"No trial could be ranked. {failed[0]['reason']}")
    items = [item | {"params": made[item["model"]]["params"]} for item in ranking.items]
    result = {"model": items[0]["model"], "alias": sweep.alias, "items": items, "common": ranking.common}

    def record(connection: Connection) -> dict[str, Any]:
        if sweep.alias:
            registry.point_alias(connection, sweep.alias, registry.resolve(connection, "model", items[0]["model"]))
        return Sweep.model_validate(result | {"failed": failed}).model_dump()

    run.conclude(record)
