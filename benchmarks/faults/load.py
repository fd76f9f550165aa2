"""Users who upload, train, ask, cancel and delete, and who write down what the server has told them."""

import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from random import Random

import httpx

from benchmarks.faults.cluster import Cluster
from nearword_client import ApiError, Client, UnreachableError
from nearword_client.schemas.jobs import Job
from tests.texts import zipf

RECIPES = {
    "skipgram": {"dim": 32, "epochs": 12, "replicas": 2},
    "cbow": {"dim": 32, "epochs": 20, "replicas": 1},
    "fasttext": {"dim": 16, "epochs": 6, "buckets": 2000, "replicas": 1},
    "glove": {"dim": 32, "epochs": 60},
    "ppmi-svd": {"dim": 16},
}


def exported(url: str, model: str) -> bytes:
    return httpx.get(f"{url}/v1/models/{model}/export", timeout=300, trust_env=False).raise_for_status().content


class Load:
    def __init__(self, cluster: Cluster) -> None:
        self.statuses = Counter[tuple[str, int]]()
        self.texts: dict[str, str] = {}  # by job
        self.acknowledged: set[str] = set()
        self.ends: dict[str, Job] = {}  # as first seen
        self.deleted: set[str] = set()  # the jobs of versions whose deletion was asked for
        self.stop = threading.Event()
        hooks = {"response": [lambda response: self.statuses.update([(response.request.method, response.status_code)])]}
        self._clients = [Client(url, trust_env=False, event_hooks=hooks) for url in cluster.urls]
        client = self._clients[0]
        client.upload(zipf(100_000).encode(), "text")
        calm = {name: client.train(name, "text", f"calm-{name}", **params) for name, params in RECIPES.items()}
        self.calm = {name: exported(cluster.urls[0], f"calm-{name}") for name in calm}
        self._neighbors = calm["skipgram"].most_similar("w7")

    def _see_out(self, client: Client, job: Job, random: Random) -> None:
        self.acknowledged.add(job.id)
        if random.random() < 0.1:
            self.stop.wait(random.random())
            client.cancel(job)
        while not job.ended:
            if self.stop.wait(0.2):
                return
            with suppress(UnreachableError, ApiError):
                job = client.job(job.id)
        self.ends[job.id] = job
        if job.result and job.kind == "train":
            client.model(job.result["model"]).neighbors("w7")
        if job.result and random.random() < 0.3:
            self.deleted.add(job.id)
            kind = "model" if job.kind == "train" else "corpus"
            getattr(client, f"delete_{kind}")(job.result[kind])

    def upload(self, client: Client, random: Random) -> None:
        text = zipf(random.randrange(1000, 30_000), seed=random.randrange(2**32))
        job = client.start_upload(text.encode(), f"upload{random.randrange(3)}")
        self.texts[job.id] = text
        self._see_out(client, job, random)

    def train(self, client: Client, random: Random) -> None:
        name = random.choice(list(RECIPES))
        self._see_out(client, client.start_training(name, "text", name, **RECIPES[name]), random)

    def ask(self, client: Client, random: Random) -> None:
        assert client.model("calm-skipgram").most_similar("w7") == self._neighbors

    def use(self, action: Callable[[Client, Random], None], pause: float, random: Random) -> None:
        while not self.stop.wait(pause):
            with suppress(UnreachableError, ApiError):  # the audit judges the statuses
                action(random.choice(self._clients), random)
