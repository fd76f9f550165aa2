"""One attempt at a job, as the code for its kind sees it."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol

from sqlalchemy import Connection

from nearword import machine
from nearword.errors import DamagedError
from nearword.files.unpacking import Upload
from nearword.folder import DamagedFolderError
from nearword.train.trainer import Progress
from nearword.workspace import Workspace
from store.errors import OutageError
from store.evaluations import Score
from store.jobs import Attempt, Job
from store.registry import Draft, Version
from store.storage import upload_key
from store.store import Store

_REPORT_SECONDS = 0.25


class Run:
    def __init__(self, store: Store, job: Job, attempt: Attempt, scratch: Path) -> None:
        self.store, self.job, self.attempt, self.scratch = store, job, attempt, scratch
        self.output = scratch / "output"
        self.output.mkdir()
        self._progress: dict[str, Any] = {}
        self._phase_start = (0.0, Progress("", 0))
        self._reported = 0.0
        self._inputs: dict[Path, Version] = {}

    def report(self, progress: Progress) -> None:
        now, (began, first) = time.monotonic(), self._phase_start
        self._progress |= {"phase": progress.phase, "fraction": progress.fraction, "eta_seconds": None}
        if progress.losses:
            self._progress["losses"] = progress.losses
        if progress.phase != first.phase:
            self._phase_start = now, progress
        elif (gained := progress.fraction - first.fraction) > 0:
            self._progress["eta_seconds"] = (now - began) * (1 - progress.fraction) / gained
            if progress.words:
                self._progress["words_per_second"] = (progress.words - (first.words or 0)) / (now - began)
        if now - self._reported > _REPORT_SECONDS or progress.phase != first.phase:
            with suppress(OutageError, OSError):  # the work goes on while the database is away or full
                self.store.attempts.record(self.attempt, progress=self._progress)
            self._reported = time.monotonic()

    def resume_at(self, fraction: float) -> None:
        self._progress["resumed_at"] = fraction

    def reporter(self, phase: str) -> Callable[[float], None]:
        return lambda fraction: self.report(Progress(phase, fraction))

    def workspace(self, threads: int | None = None) -> Workspace:
        return Workspace(threads or machine.cores(), self.scratch)

    def options(self) -> dict[str, Any]:
        """How an upload is to be read."""
        return {field: value for field, value in self.job.request.items() if field not in ("name", "filename")}

    def uploads(self) -> list[Upload]:
        folder = self.store.storage.fetch(upload_key(self.job.id))
        return [Upload(name, folder / str(n)) for n, name in enumerate(json.loads((folder / "names.json").read_text()))]

    def input(self, kind: str, reference: str) -> Path:
        version = self.store.registry.resolve(kind, reference)
        self._inputs[folder := self.store.storage.fetch(version.folder)] = version
        return folder

    @contextmanager
    def naming_damage(self) -> Iterator[None]:
        try:
            yield
        except DamagedFolderError as error:
            if version := self._inputs.get(error.folder):
                self.store.storage.uncache(version.folder)
            name = f"{version.kind} {version.reference}" if version else "job's input"
            raise DamagedError(f"The {name} is damaged: {error}.") from None

    def keep(self, folder: Path) -> str:
        """Store a folder, for a `Draft` with the key that is returned."""
        self.store.storage.put(folder, key := f"{self.job.id}/{self.attempt.number}-{folder.name}")
        return key

    def _done(self) -> dict[str, Any]:
        return self._progress | {"phase": "done", "fraction": 1, "eta_seconds": 0}

    def publish(self, kind: str, name: str, info: dict[str, Any], scores: Sequence[Score] = ()) -> None:
        """Store `output` as the name's next version, and end the job."""
        self.store.attempts.succeed(self.attempt, Draft(kind, name, self.keep(self.output), info, scores), self._done())

    def conclude(self, record: Callable[[Connection], dict[str, Any]]) -> None:
        """End a job that makes something other than one version. See `Attempts.conclude`."""
        self.store.attempts.conclude(self.attempt, record, self._done())


class Kind(Protocol):
    """A module of `workers.kinds`.

    One that has kernels also has `rehearse(scratch)`, a generator that loads or compiles them on a toy input and
    yields where a real job may cut in.
    """

    def run(self, run: Run) -> None: ...
