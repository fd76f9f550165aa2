import pytest
from sqlalchemy import update

from store.errors import OutageError
from store.registry import Draft
from store.tables import holds
from tests.store.test_storage import keep


def test_a_sweep_keeps_what_a_version_or_a_running_job_needs_and_what_it_does_not_know(store):
    for job in ("done", "cancelled", "running", "foreign"):
        for part in ("upload", "1-output", "2-output"):
            keep(store, f"{job}/{part}", a=b"")
        if job != "foreign":
            store.queue.submit(job, "train", {})
    store.attempts.succeed(store.attempts.claim(["train"]).attempt, Draft("model", "m", "done/2-output", {}), {})
    store.queue.cancel("cancelled")
    before = set(store.storage.keys())
    with store.holds.holding(None):
        store.sweep()
        assert set(store.storage.keys()) == before
    store.sweep()
    gone = {"done/1-output", "cancelled/upload", "cancelled/1-output", "cancelled/2-output"}
    assert before - set(store.storage.keys()) == gone


def test_the_upload_of_a_process_that_stalls_is_collected_and_never_queued(store):
    store.holds._seconds = 1000
    with store.scratch.folder() as folder:
        (folder / "0").write_text("oak")
        with store.uploaded(folder, "job"):
            store.sweep()
            assert store.storage.keys() == ["job/upload"]
            with store.database.write() as connection:
                connection.execute(update(holds).values(lease_until=store.database.now - 1))
            store.sweep()
            assert store.storage.keys() == []
            with pytest.raises(OutageError):
                store.queue.submit("job", "ingest", {})
