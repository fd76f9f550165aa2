import numpy as np
import pytest

from nearword.train.trainer import Progress
from workers import checkpoints
from workers.checkpoints import Checkpoints
from workers.run import Run


def attempt(store, params):
    job = store.attempts.claim(["train"])
    with store.scratch.folder() as scratch:
        return job, Checkpoints(Run(store, job, job.attempt, scratch), params)


@pytest.mark.parametrize("trouble", [None, "damage", "other parameters"])
def test_the_next_attempt_finds_the_last_state_unless_it_cannot_be_trusted(store, monkeypatch, trouble):
    monkeypatch.setattr(checkpoints, "_WORK_PER_SAVE", 0)
    store.settings.checkpoint_seconds = 0
    store.queue.submit("a", "train", {})
    job, first = attempt(store, {"dim": 2})
    for rounds in (1, 2, 3):
        first.offer(Progress("training", rounds / 3, state={"rounds": np.array([rounds])}))
    store.attempts.hand_back(job.attempt)
    [key] = store.storage.keys()
    if trouble == "damage":
        (store.storage.fetch(key) / "rounds.npy").write_text("dust")
    found = attempt(store, {"dim": 3 if trouble == "other parameters" else 2})[1].load()
    assert found == (None if trouble else {"rounds": [2]})
