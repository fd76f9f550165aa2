"""Jobs: whatever takes longer than a request."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from nearword_client.schemas.common import Answer, Name, Paging, Problem, Request, example

State = Literal["queued", "running", "succeeded", "failed", "cancelled"]


class Waiting(Request):
    wait: bool = False
    """Answer when the job ends: 200, or the job's error as a problem."""


class Uploading(Waiting):
    name: Name = Field(examples=["wiki"])
    """A name in use gets a new version."""
    filename: str | None = Field(None, max_length=1000)
    """The name of the file that is the body."""
    files: str | None = Field(None, max_length=200)
    """Read only the archive's files that match this, such as `*.txt`."""
    encoding: str | None = Field(None, max_length=40)
    """Of text without a byte-order mark. UTF-8 by default."""


class JobFilter(Paging):
    state: State | None = None


class Progress(Answer):
    phase: str = "queued"
    fraction: float = 0
    """How much of this phase is done, from 0 to 1."""
    words_per_second: float | None = None
    eta_seconds: float | None = None
    """Until this phase ends."""
    losses: list[float] = Field(default_factory=list)
    """The mean loss of each finished epoch."""
    resumed_at: float | None = None
    """The fraction of the training that this attempt found done in a checkpoint."""


class Job(Answer):
    model_config = example(
        id="5f0c2b1d9e3a4c7b8a6d0e1f",
        kind="train",
        state="running",
        request={"algorithm": "skipgram", "corpus": "wiki@1", "model": "wiki"},
        progress={"phase": "training", "fraction": 0.4, "words_per_second": 2e7, "eta_seconds": 2.6, "losses": [2.4]},
        result=None,
        error=None,
        attempts=1,
        created_at="2027-01-04T12:00:00Z",
        started_at="2027-01-04T12:00:00Z",
        finished_at=None,
    )

    id: str
    kind: str
    state: State
    request: dict[str, Any]
    parent: str | None = None
    """The sweep that queued it."""
    progress: Progress
    result: dict[str, Any] | None
    """What the job made, as `GET` shows it, with its `name@version` under `corpus` or `model`."""
    error: Problem | None
    attempts: int
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None

    @property
    def ended(self) -> bool:
        return self.state not in ("queued", "running")


class Worker(Answer):
    model_config = example(
        id="9b1f04c27a3e",
        host="trainer-1",
        cores=16,
        memory=61_847_529_062,
        alive=True,
        started_at="2027-01-04T12:00:00Z",
        heartbeat_at="2027-01-04T12:30:00Z",
        jobs=["5f0c2b1d9e3a4c7b8a6d0e1f"],
    )

    id: str
    host: str
    cores: int
    memory: int
    """The bytes that its training jobs may take together."""
    alive: bool
    """Whether its last heartbeat is within the lease."""
    started_at: datetime
    heartbeat_at: datetime
    jobs: list[str]
    """Those that it is running."""
