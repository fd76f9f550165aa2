import signal

import psutil
import pytest

from nearword_client import Client, JobError
from tests.servers import Server, running, started, until
from tests.texts import zipf

SLOW = {"dim": 64, "epochs": 40, "threads": 1}


@pytest.fixture(scope="module")
def own(tmp_path_factory, fresh):
    """A server whose processes these tests may kill, and the model of an undisturbed job."""
    with (
        running(tmp_path_factory.mktemp("data"), lease_seconds=3, checkpoint_seconds=0, **fresh()) as server,
        Client(server.url, trust_env=False) as client,
    ):
        model = client.train("skipgram", client.upload(zipf(200_000).encode(), "text"), "calm", **SLOW)
        yield server, client, model.lookup(["w1", "w7"])


def in_training(client, **params):
    job = client.start_training("skipgram", "text", "disturbed", **SLOW | params)
    until(lambda: client.job(job.id).progress.losses)
    return job


@pytest.mark.parametrize(
    ("victim", "number"), [("train", "SIGKILL"), ("--attached", "SIGKILL"), ("--attached", "SIGTERM")]
)
def test_a_killed_workers_job_is_taken_up_again_to_the_same_bytes(own, victim, number):
    server, client, expected = own
    job = in_training(client)
    [child], [process] = server.children("train"), server.children(victim)
    process.send_signal(getattr(signal, number))
    done = client.wait(job)
    assert done.attempts == 2 and 0 < done.progress.resumed_at < 1
    assert done.result["losses"] == client.model("calm").info.losses
    until(lambda: len(server.stored(job.id)) == 1)  # no checkpoint is left
    assert client.model(done.result["model"]).lookup(["w1", "w7"]) == expected
    assert not child.is_running() or child.status() == "zombie"


def test_cancelling_ends_the_work_and_leaves_nothing(own):
    server, client, _ = own
    job = in_training(client, epochs=10_000)
    assert client.cancel(job).state == "cancelled"
    # The child is killed, unless it notices first and stops by itself.
    until(lambda: not server.stored(job.id) and not any(server.data.glob("nearword-scratch/*/output")))
    assert client.train("ppmi-svd", "text", "after").info.version == 1


def test_a_separate_worker_runs_the_jobs_and_stops_with_its_children(tmp_path):
    with running(tmp_path, "--no-worker") as server, Client(server.url, trust_env=False) as client:
        job = client.start_upload(b"oak elm", "waiting")
        assert not server.children("workers")
        with started(tmp_path, "worker") as worker:
            assert client.wait(job).result["tokens"] == 2
            family = Server("", tmp_path, worker, {}).children()
    assert family
    assert psutil.wait_procs(family, 30)[1] == []


def test_small_jobs_share_a_large_machine_and_one_that_can_never_fit_is_refused(tmp_path):
    machine = {"cores": 4, "memory_bytes": 10**8}
    with running(tmp_path, "--processes", "1", **machine) as server, Client(server.url, trust_env=False) as client:
        client.upload(zipf(100_000, 20_000).encode(), "text")
        with pytest.raises(JobError, match=r"needs about .* has 90.0 MB for jobs. Lower dim"):
            client.train("skipgram", "text", "huge", dim=1000, min_count=1)
        endless = {"dim": 8, "epochs": 10_000, "replicas": 2}
        first, second, third = (client.start_training("skipgram", "text", "m", **endless) for _ in range(3))
        until(lambda: all(client.job(job.id).progress.phase == "training" for job in (first, second)))
        assert client.job(third.id).state == "queued"
        client.cancel(first)
        until(lambda: client.job(third.id).progress.phase == "training")
