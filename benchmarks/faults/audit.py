"""What must hold once the faults are over. Each check yields what does not."""

import time
from collections import Counter
from collections.abc import Iterator

from benchmarks.faults.cluster import Cluster
from benchmarks.faults.load import Load, exported
from nearword.arrays import BREAK
from nearword.corpus.stored import Corpus
from nearword.folder import damage
from nearword_client.schemas.jobs import Job
from store.backup import damaged
from store.storage import upload_key
from store.store import Store


def jobs_ended_once(store: Store, load: Load) -> Iterator[str]:
    jobs = {job.id: job for job in store.queue.newest(None, None, 10**9)}
    made = Counter(version.job for version in store.registry.all())
    yield from (f"job {lost} was acknowledged and is gone" for lost in load.acknowledged - set(jobs))
    for job in jobs.values():
        if job.id in load.ends and Job.model_validate(job, from_attributes=True) != load.ends[job.id]:
            yield f"job {job.id} changed after it had ended"
        if job.error and job.error["status"] != 507:
            yield f"job {job.id} failed: {job.error['detail']}"
        if made[job.id] != (job.state == "succeeded") and not (job.id in load.deleted and not made[job.id]):
            yield f"job {job.id} is {job.state} and has {made[job.id]} versions"
    results = Counter((job.result["name"], job.result["version"]) for job in jobs.values() if job.result)
    for name, count in Counter(name for name, _ in results.elements()).items():
        if any(results[name, version + 1] != 1 for version in range(count)):
            yield f"the versions of {name} have a gap or a repeat"


def versions_are_whole(store: Store, load: Load, url: str) -> Iterator[str]:
    yield from (f"{version.reference}: {cause}" for version, cause in damaged(store, damage))
    for version in store.registry.all():
        if version.kind == "model" and exported(url, version.reference) != load.calm[version.info["algorithm"]]:
            yield f"{version.reference} differs from an undisturbed run"
        if text := load.texts.get(version.job):
            corpus = Corpus(store.storage.fetch(version.folder))
            if corpus.words.take(corpus.tokens[corpus.tokens != BREAK].tolist()) != text.split():
                yield f"{version.reference} differs from its upload"


def _leftovers(store: Store, cluster: Cluster) -> list[str]:
    versions = store.registry.all()
    needed = {each.folder for each in versions} | {upload_key(each.job) for each in versions if each.kind == "corpus"}
    local = [path for pattern in ("nearword-scratch/*", "cache/*") for path in cluster.disk.glob(f"*/{pattern}")]
    stray = [str(path.relative_to(cluster.disk)) for path in local if path.name.replace("+", "/") not in needed]
    return [*needed.symmetric_difference(store.storage.keys()), *stray]


def no_file_is_left(store: Store, cluster: Cluster) -> Iterator[str]:
    """The nodes' own sweeps have to see to it."""
    deadline = time.monotonic() + 180
    while (left := _leftovers(store, cluster)) and time.monotonic() < deadline:
        time.sleep(0.5)
    yield from (f"{each} is left over or missing" for each in left)
