"""A Ray cluster of one-core nodes on this machine's loopback, for the scaling benchmark and the tests.

It runs in a process of its own, which ends its nodes when its input closes.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

# Without the first, Ray finds its address by routing to a public DNS server, and listens on every interface.
# Drivers need these as the nodes do, before they import Ray.
LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0", "RAY_AUTH_MODE": "disabled"}


@dataclass
class Nodes:
    address: str
    _process: subprocess.Popen[str]

    def _order(self, word: str) -> None:
        assert self._process.stdin and self._process.stdout
        print(word, file=self._process.stdin, flush=True)
        assert self._process.stdout.readline()

    def add(self) -> None:
        self._order("add")

    def kill(self) -> None:
        """The newest node, without warning."""
        self._order("kill")


@contextmanager
def ray_nodes(count: int, store_bytes: int = 100 * 2**20) -> Iterator[Nodes]:
    with tempfile.TemporaryDirectory(prefix="ray-") as home:
        # Without this file Ray asks the clouds' metadata addresses where it is, even with its statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        cache = os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache"))  # of the compiled kernels
        root = Path(__file__).parents[1]
        own = {"HOME": home, "RAY_TMPDIR": home, "XDG_CACHE_HOME": cache, "PYTHONPATH": f"{root}:{root / 'sdk'}"}
        command, pipe = [sys.executable, "-m", "benchmarks.ray_nodes", str(store_bytes)], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=os.environ | LOOPBACK | own) as process:
            assert process.stdout
            nodes = Nodes(process.stdout.readline().strip(), process)
            for _ in range(count):
                nodes.add()
            yield nodes


def main() -> None:
    from ray.cluster_utils import Cluster

    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    common = {"node_ip_address": "127.0.0.1", "object_store_memory": int(sys.argv[1]), "include_dashboard": False}
    cluster, nodes = Cluster(enable_token_auth=False), []
    checks = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 500, "health_check_failure_threshold": 4}
    cluster.add_node(
        num_cpus=0, no_monitor=True, include_log_monitor=False, _system_config=checks, **common
    )  # the drivers' node
    print(cluster.address, file=replies)
    for line in sys.stdin:
        if line.strip() == "add":
            nodes.append(cluster.add_node(num_cpus=1, **common))
        else:
            cluster.remove_node(nodes.pop(), allow_graceful=False)
        print("done", file=replies)
    cluster.shutdown()


if __name__ == "__main__":
    main()
