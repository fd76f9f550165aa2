"""Continuing, aligning and comparing models, and timelines."""

from typing import Any

from nearword_client.models import ModelOperations, references
from nearword_client.schemas.change import Changes, Comparison, History, Timeline
from nearword_client.schemas.jobs import Job
from nearword_client.steps import Call, Steps, operation, path


class ChangeOperations[H](ModelOperations[H]):
    @operation
    def continue_training(
        self, /, model: Any, corpus: Any, name: str, *, progress: bool | None = None, **options: Any
    ) -> Steps[H]:
        """Derive a model that has also learnt from a corpus. `options` are the fields of `Continuing`."""
        request = {"corpus": references(corpus), "name": name} | options
        job = yield from self._start(path("models", references(model), "continue"), request)
        return (yield from self._made(job, progress))

    @operation
    def align(self, /, model: Any, to: Any, name: str, *, progress: bool | None = None, **options: Any) -> Steps[H]:
        """Derive a model that is rotated onto the model `to`."""
        job = yield from self._start(
            path("models", references(model), "align"), {"to": references(to), "name": name} | options
        )
        return (yield from self._made(job, progress))

    @operation
    def compare(self, model: Any, other: Any, word: str, k: int = 10) -> Steps[Comparison]:
        """A word's neighbours in two models, and their overlap."""
        params = {"other": references(other), "word": word, "k": k}
        return self._exchange.ask(Comparison, Call("GET", path("models", references(model), "compare"), params))

    @operation
    def start_timeline(self, /, corpus: Any, name: str, **options: Any) -> Steps[Job]:
        """Of a corpus with `by`, or of a list of corpora. `options` are the fields of `TimelineRequest`."""
        return self._start(path("timelines"), {"corpus": references(corpus), "name": name} | options)

    @operation
    def train_timeline(
        self, /, corpus: Any, name: str, *, progress: bool | None = None, **options: Any
    ) -> Steps[Timeline]:
        """`start_timeline`, and wait."""
        job = yield from ChangeOperations.start_timeline(self, corpus, name, **options)
        return Timeline.model_validate((yield from self._result(job, progress)))

    @operation
    def timeline(self, timeline: str) -> Steps[Timeline]:
        return self._exchange.ask(Timeline, Call("GET", path("timelines", timeline)))

    @operation
    def timelines(self, name: str | None = None) -> Steps[list[Timeline]]:
        """The newest version of each, or every version of one name."""
        return self._exchange.collect(Timeline, path("timelines", name, "versions") if name else path("timelines"))

    @operation
    def delete_timeline(self, timeline: str) -> Steps[None]:
        """Its periods' models stay."""
        yield from self._exchange.send(Call("DELETE", path("timelines", timeline)))

    @operation
    def changes(self, /, timeline: Any, **options: Any) -> Steps[Changes]:
        """The words that moved most. `options` are the fields of `ChangesQuery`."""
        return self._exchange.ask(Changes, Call("GET", path("timelines", references(timeline), "changes"), options))

    @operation
    def history(self, timeline: Any, word: str, k: int = 10) -> Steps[History]:
        """A word through the periods."""
        return self._exchange.ask(
            History, Call("GET", path("timelines", references(timeline), "word"), {"word": word, "k": k})
        )
