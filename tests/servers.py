"""Real server and worker processes."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-P", "-m", "app"]


def environment(**settings):
    paths = {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "sdk")])}
    return os.environ | paths | {f"NEARWORD_{name.upper()}": str(value) for name, value in settings.items()}


class Server(NamedTuple):
    url: str
    data: Path
    process: subprocess.Popen

    def children(self, *words):
        """Its descendants whose command line holds these words."""
        family = psutil.Process(self.process.pid).children(recursive=True)
        return [each for each in family if each.status() != "zombie" and set(words) <= set(each.cmdline())]

    def stored(self):
        """The folders of artifacts and of scratch."""
        return {*self.data.glob("artifacts/*"), *self.data.glob("nearword-scratch/*")}


@contextmanager
def started(data, *arguments, **settings):
    command = [*COMMAND, *arguments, "--data-dir", str(data)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment(**settings)) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def running(data, *options, **settings):
    with started(data, "serve", "--port", "0", *options, **settings) as process:
        yield Server(re.findall(r"http://[^,]+", process.stdout.readline())[0], data, process)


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
