"""Load from wrk, and an empty FastAPI route to compare with."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from fastapi import FastAPI

_SCRIPT = """
local requests = {}
function init()
  for line in io.lines(%s) do
    local path, body = line:match("([^\\t]*)\\t(.*)")
    requests[#requests + 1] = body == "" and wrk.format("GET", path)
      or wrk.format("POST", path, {["Content-Type"] = "application/json"}, body)
  end
end
function request() return requests[math.random(#requests)] end
function done(summary, latency)
  local errors = summary.errors.status + summary.errors.timeout + summary.errors.read
  print(summary.requests / summary.duration * 1e6, latency:percentile(50), latency:percentile(99), errors)
end
"""

empty = FastAPI()


@empty.get("/")
async def nothing() -> None:
    return None


class Load(NamedTuple):
    rate: float
    median: float  # milliseconds
    p99: float


def wrk(
    url: str, requests: Sequence[tuple[str, object]], folder: Path, connections: int = 16, seconds: int = 6
) -> Load:
    """Send the requests, each a path and a JSON body or None, in random order."""
    (folder / "requests").write_text(
        "".join(f"{path}\t{json.dumps(body) if body else ''}\n" for path, body in requests)
    )
    (folder / "load.lua").write_text(_SCRIPT % json.dumps(str(folder / "requests")))
    command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}", "--timeout", "30", "-s", str(folder / "load.lua"), url]
    rate, median, p99, errors = map(float, subprocess.check_output(command).splitlines()[-1].split())
    if errors:
        raise RuntimeError(f"{errors:.0f} requests failed")
    return Load(rate, median / 1000, p99 / 1000)


@contextmanager
def empty_server() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "uvicorn", "benchmarks.load:empty", "--port", str(port), "--workers", "2"]
    with subprocess.Popen([*command, "--log-level", "error", "--no-access-log"]) as process:
        try:
            time.sleep(4)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
