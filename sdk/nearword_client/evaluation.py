"""Datasets, evaluations, leaderboards and sweeps."""

from collections.abc import Sequence
from typing import Any

from nearword_client.jobs import JobOperations
from nearword_client.models import references
from nearword_client.schemas.evaluation import Dataset, Evaluation, Leaderboard
from nearword_client.schemas.jobs import Job
from nearword_client.schemas.sweeps import Sweep
from nearword_client.steps import Call, Steps, operation, path
from nearword_client.uploads import Source


def _list(values: Any) -> list[str]:
    return list(references(values if isinstance(values, list | tuple) else [values]))


class EvaluationOperations(JobOperations):
    @operation
    def upload_dataset(
        self, /, source: Source, name: str, *, progress: bool | None = None, **options: Any
    ) -> Steps[Dataset]:
        """Send a file, or a file for each label. `options` are the fields of `DatasetUpload`."""
        job = yield from self._send_file(path("datasets"), source, {"name": name} | options, progress)
        return Dataset.model_validate((yield from self._result(job, progress)))

    @operation
    def dataset(self, dataset: str) -> Steps[Dataset]:
        return self._exchange.ask(Dataset, Call("GET", path("datasets", dataset)))

    @operation
    def datasets(self, name: str | None = None) -> Steps[list[Dataset]]:
        """The newest version of each, or every version of one name."""
        return self._exchange.collect(Dataset, path("datasets", name, "versions") if name else path("datasets"))

    @operation
    def delete_dataset(self, dataset: str) -> Steps[None]:
        """Models keep their scores on it."""
        yield from self._exchange.send(Call("DELETE", path("datasets", dataset)))

    @operation
    def evaluate(
        self, /, model: Any, datasets: Any, *, progress: bool | None = None, **settings: Any
    ) -> Steps[list[Evaluation]]:
        """Score a model on one dataset or a list. `settings` are the fields of `Scoring`."""
        job = yield from self._start(
            path("models", references(model), "evaluations"), {"datasets": _list(datasets)} | settings
        )
        return [Evaluation.model_validate(each) for each in (yield from self._result(job, progress))["items"]]

    @operation
    def evaluations(self, model: Any, dataset: str | None = None) -> Steps[list[Evaluation]]:
        """The scores that are kept with a version, newest first."""
        return self._exchange.collect(Evaluation, path("models", references(model), "evaluations"), dataset=dataset)

    @operation
    def leaderboard(self, /, dataset: Any, models: Sequence[Any] = (), **options: Any) -> Steps[Leaderboard]:
        """`options` are `measure` and the fields of `Scoring`."""
        call = Call("GET", path("datasets", references(dataset), "leaderboard"), {"model": _list(models)} | options)
        return self._exchange.ask(Leaderboard, call)

    @operation
    def start_sweep(self, /, corpus: Any, model: str, datasets: Any, **options: Any) -> Steps[Job]:
        """`options` are `algorithms`, `grid`, `params` and `alias`."""
        request = {"corpus": references(corpus), "model": model, "datasets": _list(datasets)}
        return self._start(path("sweeps"), request | options)

    @operation
    def sweep(
        self, /, corpus: Any, model: str, datasets: Any, *, progress: bool | None = None, **options: Any
    ) -> Steps[Sweep]:
        """`start_sweep`, and wait for the ranking."""
        job = yield from EvaluationOperations.start_sweep(self, corpus, model, datasets, **options)
        return Sweep.model_validate((yield from self._result(job, progress)))
