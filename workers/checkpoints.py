"""A trainer's state, saved now and then, from which a later attempt carries on."""

import json
import time

import numpy as np

from nearword import __version__
from nearword.errors import DamagedError
from nearword.folder import map_array, seal, verify
from nearword.train.trainer import Given, Progress, State
from store.errors import OutageError
from store.logs import event, log
from workers.run import Run

_WORK_PER_SAVE = 20  # so saving takes at most a twentieth of the time, however large the model


class Checkpoints:
    def __init__(self, run: Run, params: Given) -> None:
        self._run, self._key, self._count = run, run.job.checkpoint, 0
        self._origin = json.dumps([__version__, params], sort_keys=True)
        self._due = time.monotonic() + run.store.settings.checkpoint_seconds

    def load(self) -> State | None:
        """Nothing is lost but time if the checkpoint is damaged or another release's."""
        if self._key is None:
            return None
        folder = self._run.store.storage.fetch(self._key)
        try:
            info = verify(folder)["info"]
        except DamagedError:
            log.warning("the checkpoint is damaged, so training starts again", exc_info=True)
            return None
        if info["origin"] != self._origin:
            return None
        event("training resumes", fraction=info["fraction"])
        self._run.resume_at(info["fraction"])
        return {path.stem: map_array(path) for path in folder.glob("*.npy")}

    def _save(self, state: State, fraction: float) -> None:
        run, store = self._run, self._run.store
        self._count += 1
        key = f"{run.job.id}/{run.attempt.number}-checkpoint-{self._count}"
        with store.scratch.folder() as folder:
            for name, array in state.items():
                np.save(folder / f"{name}.npy", array)
            seal(folder, {"origin": self._origin, "fraction": fraction})
            store.storage.put(folder, key)
        store.storage.uncache(key)
        store.attempts.record(run.attempt, checkpoint=key)
        older, self._key = self._key, key
        if older:
            store.storage.delete(older)

    def offer(self, progress: Progress) -> None:
        """The last round is not saved: a trainer that resumed there would yield no losses."""
        if progress.state is None or progress.fraction >= 1 or (began := time.monotonic()) < self._due:
            return
        try:
            self._save(progress.state, progress.fraction)
        except OutageError, OSError:
            log.warning("a checkpoint could not be stored, and training goes on", exc_info=True)
        now = time.monotonic()
        self._due = now + max(self._run.store.settings.checkpoint_seconds, _WORK_PER_SAVE * (now - began))
