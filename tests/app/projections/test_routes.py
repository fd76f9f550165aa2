from concurrent.futures import ThreadPoolExecutor, as_completed

import httpx
import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize
from typer.testing import CliRunner

from app.cli.main import cli
from nearword_client import Client, InvalidError, UnknownWordError
from tests.servers import running, until
from tests.texts import GROUPS

WORDS = [word for group in GROUPS for word in group]


def places(projection):
    return np.array([[point.x, point.y] for point in projection.points])


@pytest.fixture(scope="module", params=["dense", "sparse"])
def model(request, client, groups):
    return groups if request.param == "dense" else client.train("ppmi", "groups", "projected-ppmi")


def test_pca_is_that_of_the_unit_vectors(model):
    peer, found = PCA(2), model.project(WORDS)
    np.testing.assert_allclose(np.abs(places(found)), np.abs(peer.fit_transform(normalize(model[WORDS]))), atol=1e-3)
    np.testing.assert_allclose(found.explained, peer.explained_variance_ratio_, atol=1e-4)


def test_axes_are_cosines_with_the_mean_step(model):
    unit = dict(zip(WORDS, vectors := normalize(model[WORDS]), strict=True))
    x, y = normalize([unit["red"] - unit["oak"] + unit["blue"] - unit["elm"], unit["one"] - unit["cat"]])
    pairs = [("oak", "red"), ("elm", "blue")]
    found = model.project(WORDS, method="axes", x=pairs, y=[("cat", "one")])
    np.testing.assert_allclose(places(found), vectors @ np.array([x, y]).T, atol=1e-5)
    across = PCA(1).fit_transform(vectors - np.outer(vectors @ x, x))[:, 0]
    np.testing.assert_allclose(
        np.abs(places(model.project(WORDS, method="axes", x=pairs))[:, 1]), np.abs(across), atol=1e-3
    )


def test_words_come_in_order_with_their_counts(groups, subwords):
    frequent = groups.project(most_frequent=10_000).points
    assert [(each.word, each.count) for each in frequent] == [(each.word, each.count) for each in groups.words()]
    near = [point.word for point in groups.project(near="oak", k=7).points]
    assert near == ["oak", *(each.word for each in groups.neighbors("oak", 7).neighbors)]
    found = groups.project(["zzz", "Oak", "elm", "elm"])
    assert ([point.word for point in found.points], found.unknown) == (["Oak", "elm"], ["zzz"])
    found = subwords.project(["oak", "greens"])
    assert (found.composed, found.points[1].count) == (["greens"], None)
    assert places(groups.project("oak", method="tsne", clusters=3)).tolist() == [[0, 0]]


def test_tsne_and_clusters_find_the_planted_groups_and_follow_the_seed(server, groups):
    found = groups.project(WORDS, method="tsne", clusters=4)
    assert [point.cluster for point in found.points] == [n // 5 for n in range(20)]
    assert (cdist(places(found), places(found)).argsort(1)[:, 1] // 5).tolist() == [n // 5 for n in range(20)]
    for path in server.data.glob("nearword-layouts/*"):
        path.write_bytes(b"cut")
    assert groups.project(WORDS, method="tsne", clusters=4) == found
    assert groups.project(WORDS, method="tsne", clusters=4, seed=2) != found


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({}, InvalidError, "one of words"),
        ({"near": "oak", "most_frequent": 3}, InvalidError, "one of words"),
        ({"most_frequent": 10_001}, InvalidError, "10,?000"),
        ({"most_frequent": 3, "k": 2}, InvalidError, "only to near"),
        ({"near": "oak", "perplexity": 5}, InvalidError, "only to the method tsne"),
        ({"near": "oak", "method": "axes"}, InvalidError, "needs x"),
        ({"near": "oak", "y": [["oak", "elm"]]}, InvalidError, "only to the method axes"),
        ({"near": "oak", "method": "axes", "x": [["oak", "elm"], ["elm", "oak"]]}, InvalidError, "cancel out"),
        ({"near": "oak", "method": "axes", "x": [["oak", "elk"]]}, UnknownWordError, "elk.*elm"),
        ({"words": ["zzz"]}, UnknownWordError, "zzz"),
    ],
)
def test_a_refusal_names_its_cause(groups, options, error, cause):
    with pytest.raises(error, match=cause):
        groups.project(**options)


def test_the_command_prints_coordinates(server, groups):
    line = "project groups oak red --method axes --x oak --x red"
    result = CliRunner().invoke(cli, line.split(), env={"NEARWORD_URL": server.url, "NO_PROXY": "*"})
    oak, red = (float(row.split("\t")[1]) for row in result.stdout.splitlines())
    assert red == -oak == pytest.approx(np.sqrt((1 - groups.similarity("oak", "red")) / 2), abs=1e-4)


def test_large_layouts_hold_up_nothing_and_end_with_the_server(tmp_path):
    rows = np.random.default_rng(0).normal(size=(10_000, 4))
    text = "".join(f"w{n} {' '.join(map(str, row))}\n" for n, row in enumerate(rows))
    with ThreadPoolExecutor(10) as pool, running(tmp_path, "--processes", "1") as server:
        with Client(server.url, trust_env=False, retries=0) as client:
            model = client.import_model(text.encode(), "large")
            url, body = f"{server.url}/v1/models/large/projection", {"most_frequent": 10_000, "method": "tsne"}
            asked = [pool.submit(httpx.post, url, json=body, timeout=300, trust_env=False)]
            [child] = until(lambda: server.children("nearword.projection.tsne_process"))
            child.suspend()
            try:
                assert len(model.project(most_frequent=10, method="tsne").points) == len(
                    model.neighbors("w1").neighbors
                )
                asked += [pool.submit(httpx.post, url, json=body, timeout=300, trust_env=False) for _ in range(8)]
                assert next(as_completed(asked, 240)).result().status_code == 503
                assert len(model.project(most_frequent=10).points) == 10
            finally:
                child.resume()
        server.process.terminate()
        server.process.wait()
        until(lambda: not child.is_running() or child.status() == "zombie")
    assert len(list(tmp_path.glob("nearword-layouts/*"))) == 1  # the small one
