import subprocess

import psutil

from nearword_client import Client
from tests.servers import COMMAND, environment, running, until


def test_it_listens_on_loopback(server):
    listening = [each for each in psutil.Process(server.process.pid).net_connections() if each.status == "LISTEN"]
    assert {each.laddr.ip for each in listening} == {"127.0.0.1"}


def test_a_taken_port_is_named(server, tmp_path):
    command = [*COMMAND, "serve", "--port", server.url.rpartition(":")[2], "--data-dir", tmp_path]
    result = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert result.returncode == 1
    assert "Choose another --host or --port" in result.stderr


def test_the_demo_trains_and_its_model_outlives_a_killed_server(tmp_path):
    with running(tmp_path, "--demo") as server:
        line = next(line for line in server.process.stdout if line.split()[:1] == ["france"])
        assert {"spain", "germany", "italy", "russia", "britain", "belgium"} & set(line.replace(",", "").split())
        family = server.children()
        server.process.kill()
        until(lambda: all(not each.is_running() or each.status() == "zombie" for each in family))
    with running(tmp_path, "--no-worker") as server, Client(server.url, trust_env=False) as client:
        assert client.model("sotu").neighbors("france").neighbors[0].word in line
