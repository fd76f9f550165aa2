"""The queue and the workers as metrics. They come from the database, so every server tells the same."""

from collections.abc import Iterator

from prometheus_client.core import GaugeMetricFamily, Metric

from store.jobs import UNFINISHED
from store.store import Store


class Gauges:
    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[Metric]:
        tallies, running = self._store.queue.tally()
        jobs = GaugeMetricFamily("nearword_jobs", "Jobs by kind and state", labels=["kind", "state"])
        counts = {(kind, state): 0 for kind in ("train", *(each.kind for each in tallies)) for state in UNFINISHED}
        for labels, count in (counts | {(each.kind, each.state): each.jobs for each in tallies}).items():
            jobs.add_metric(labels, count)
        yield jobs
        waited = max((each.oldest_seconds for each in tallies if each.state == "queued"), default=0)
        yield GaugeMetricFamily("nearword_queue_oldest_seconds", "The age of the oldest queued job", waited)
        rate = sum(each.get("words_per_second") or 0 for each in running if each.get("phase") == "training")
        yield GaugeMetricFamily("nearword_training_words_per_second", "Summed over running jobs", rate)
        alive = sum(worker["alive"] for worker in self._store.workers.all())
        yield GaugeMetricFamily("nearword_workers", "Workers whose heartbeat is within the lease", alive)
