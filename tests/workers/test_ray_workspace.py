"""On a real Ray cluster of two one-core nodes."""

import os

import pytest

from benchmarks.ray_nodes import LOOPBACK, ray_nodes
from nearword.train.algorithms import plan
from nearword.train.trainer import finish
from nearword_client import Client
from tests.servers import running
from tests.texts import census, train, zipf

os.environ.update(LOOPBACK)
pytest.importorskip("ray")
from workers.cluster import open_workspace

TEXT = zipf(120_000, 3000)
ROUNDS = {"dim": 20, "epochs": 2, "round_tokens": 9000}


@pytest.fixture(scope="module")
def nodes():
    with ray_nodes(2) as nodes:
        yield nodes


@pytest.fixture(scope="module")
def workspace(nodes, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NEARWORD_RAY_ADDRESS", nodes.address)
        opened = open_workspace(1, tmp_path_factory.mktemp("scratch"))
    with opened:
        yield opened


@pytest.mark.parametrize(
    ("algorithm", "given"),
    [
        ("skipgram", ROUNDS | {"replicas": 2}),
        ("cbow", ROUNDS | {"replicas": 5}),
        ("fasttext", ROUNDS | {"replicas": 3}),
        ("glove", {"dim": 20, "epochs": 2}),
        ("ppmi-svd", {"dim": 20, "window_side": "left"}),
    ],
)
def test_nodes_give_the_bytes_that_threads_give(workspace, algorithm, given):
    assert workspace.cores() == 2
    there = finish(plan(algorithm, census(TEXT), given, workspace).train(workspace))
    here = train(algorithm, TEXT, 2, **given)[1]
    assert (there.words.tobytes(), there.losses) == (here.words.tobytes(), here.losses)


def test_a_server_with_the_address_gives_a_replica_to_each_core_of_the_cluster(nodes, tmp_path):
    text = zipf(250_000, 3000)
    with running(tmp_path, ray_address=nodes.address) as server, Client(server.url, trust_env=False) as client:
        corpus = client.upload(text.encode(), "text")
        there = client.train("skipgram", corpus, "there", dim=20, epochs=1, threads=1, memory_limit=10**8)
        served = there.vectors(["w1", "w2"])
    chosen, here = train("skipgram", text, dim=20, epochs=1, replicas=2)
    assert served.tobytes() == here.words[[chosen.text.words.index(word) for word in ("w1", "w2")]].tobytes()


def test_a_node_that_dies_changes_no_byte(nodes, workspace, caplog):
    given = ROUNDS | {"replicas": 2}
    training = plan("skipgram", census(TEXT), given, workspace).train(workspace)
    next(step for step in training if step.fraction > 0.3)
    nodes.kill()
    assert finish(training).words.tobytes() == train("skipgram", TEXT, 2, **given)[1].words.tobytes()
    assert "the round is repeated" in caplog.text
    assert workspace.cores() == 1
    nodes.add()
