"""Real server and worker processes."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

from store.settings import StoreSettings
from store.store import Store

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-P", "-m", "app"]


def environment(**settings):
    settings = {"warm_up": False} | settings  # most servers here live for one job
    paths = {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "sdk")])}
    return os.environ | paths | {f"NEARWORD_{name.upper()}": str(value) for name, value in settings.items()}


class Server(NamedTuple):
    url: str
    data: Path
    process: subprocess.Popen
    settings: dict

    def children(self, *words):
        """Its descendants whose command line holds these words."""
        family = psutil.Process(self.process.pid).children(recursive=True)
        return [each for each in family if each.status() != "zombie" and set(words) <= set(each.cmdline())]

    def store(self):
        return closing(Store(StoreSettings(data_dir=self.data, **self.settings)))

    def stored(self, job=None):
        """The keys in storage and, unless of one job, the folders of scratch."""
        with self.store() as store:
            return {*store.storage.keys(job), *([] if job else self.data.glob("nearword-scratch/*"))}

    def command(self, *arguments):
        return command(self.data, *arguments, **self.settings)


def command(data, *arguments, **settings):
    line = [*COMMAND, *map(str, arguments), "--data-dir", str(data)]
    return subprocess.run(line, capture_output=True, text=True, env=environment(**settings))


def damage(store, kind, reference, file):
    key = store.registry.resolve(kind, reference).folder
    with store.storage.original(key) as original, store.scratch.folder() as folder:
        shutil.copytree(original, folder, dirs_exist_ok=True)
        (folder / file).write_bytes((folder / file).read_bytes()[:-4] + b"dust")
        store.storage.put(folder, key)
    store.storage.uncache(key)


@contextmanager
def started(data, *arguments, log=None, **settings):
    line = [*COMMAND, *arguments, "--data-dir", str(data)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=log, text=True, env=environment(**settings)) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def running(data, *options, **settings):
    with started(data, "serve", "--port", "0", *options, **settings) as process:
        places = {name: value for name, value in settings.items() if name in ("database_url", "storage_url")}
        yield Server(re.findall(r"http://[^,]+", process.stdout.readline())[0], data, process, places)


def get(url, **options):
    """On a new connection, which any of the server's processes may take."""
    return httpx.get(url, trust_env=False, timeout=120, **options)


def until(condition, seconds=240):
    """Wait for a true value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return value


def detail(response, status):
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    assert response.json()["status"] == status
    return response.json()["detail"]
