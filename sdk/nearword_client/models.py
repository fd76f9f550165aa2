"""Making and managing models. `queries.py` asks them things."""

from collections.abc import Callable
from typing import Any

from nearword_client.jobs import JobOperations
from nearword_client.schemas.common import Stored
from nearword_client.schemas.jobs import Job
from nearword_client.schemas.models import Alias, Model
from nearword_client.steps import Call, Steps, operation, path
from nearword_client.uploads import Source


def references(value: object) -> Any:
    """`name@version` for a stored thing or a model's handle, or for each of a list. A name stays as it is."""
    if isinstance(value, list | tuple):
        return [references(item) for item in value]
    value = getattr(value, "info", value)
    return value.reference if isinstance(value, Stored) else value


class ModelOperations[H](JobOperations):
    _handle: Callable[[Any, Model, str, bool], H]

    def _made(self, job: Job, progress: bool | None) -> Steps[H]:
        info = Model.model_validate((yield from self._result(job, progress)))
        return self._handle(self, info, info.name, False)

    @operation
    def start_training(self, /, algorithm: str, corpus: Any, model: str, **params: Any) -> Steps[Job]:
        """Queue a training job on a corpus, given by name or as `upload` returned it."""
        request = {"algorithm": algorithm, "corpus": references(corpus), "model": model} | params
        return self._start(path("jobs"), request)

    @operation
    def train(
        self, /, algorithm: str, corpus: Any, model: str, *, progress: bool | None = None, **params: Any
    ) -> Steps[H]:
        """`start_training`, and wait for the model."""
        job = yield from ModelOperations.start_training(self, algorithm, corpus, model, **params)
        return (yield from self._made(job, progress))

    @operation
    def start_import(self, /, source: Source, name: str, *, progress: bool | None = None, **options: Any) -> Steps[Job]:
        """Send a vector file. `options` are the fields of `ModelImport`."""
        return self._send_file(path("models"), source, {"name": name} | options, progress)

    @operation
    def import_model(self, /, source: Source, name: str, *, progress: bool | None = None, **options: Any) -> Steps[H]:
        """`start_import`, and wait for the model."""
        job = yield from ModelOperations.start_import(self, source, name, progress=progress, **options)
        return (yield from self._made(job, progress))

    @operation
    def retrofit(
        self, model: str, lexicon: str, name: str, *, strength: float | None = None, progress: bool | None = None
    ) -> Steps[H]:
        """Derive a model in which each word is drawn towards its synonyms in a lexicon."""
        request = {"lexicon": lexicon, "name": name} | ({} if strength is None else {"strength": strength})
        return (yield from self._made((yield from self._start(path("models", model, "retrofit"), request)), progress))

    @operation
    def model(self, model: str, *, follow: bool = False) -> Steps[H]:
        """A handle on `name`, `name@3` or `name@alias`.

        It keeps to today's version until `refresh()`. With `follow`, each query asks whichever is current.
        """
        return self._handle(
            self, (yield from self._exchange.ask(Model, Call("GET", path("models", model)))), model, follow
        )

    @operation
    def models(self) -> Steps[list[Model]]:
        """The newest version of each."""
        return self._exchange.collect(Model, path("models"))

    @operation
    def model_versions(self, name: str) -> Steps[list[Model]]:
        return self._exchange.collect(Model, path("models", name, "versions"))

    @operation
    def delete_model(self, model: str) -> Steps[None]:
        """Delete `name@3`, or every version of `name`."""
        yield from self._exchange.send(Call("DELETE", path("models", model)))

    @operation
    def aliases(self, name: str) -> Steps[list[Alias]]:
        return self._exchange.collect(Alias, path("models", name, "aliases"))

    @operation
    def set_alias(self, name: str, alias: str, version: int, *, expected: int | None = None) -> Steps[Alias]:
        """With `expected`, raises `ConflictError` if the alias points elsewhere now."""
        move = {"version": version, "expected": expected}
        return self._exchange.ask(Alias, Call("PUT", path("models", name, "aliases", alias), json=move))

    @operation
    def delete_alias(self, name: str, alias: str) -> Steps[None]:
        yield from self._exchange.send(Call("DELETE", path("models", name, "aliases", alias)))
