import numpy as np
import pytest
from scipy.spatial.distance import cdist

from tests.app.queries.test_routes import assert_same
from tests.servers import detail


@pytest.fixture
def post(http, groups):
    return lambda route, **body: http.post(f"/v1/models/groups/{route}", json=body)


def test_arithmetic_is_gensims_and_an_unknown_word_fails_alone(post, peer):
    weighted = {"positive": [{"word": "oak", "weight": 2}, "red"], "negative": [{"word": "cat", "weight": 0.5}]}
    queries = [weighted, {"positive": ["oak", "zzz"]}, {"positive": [peer["elm"].tolist()]}, {"negative": ["oak"]}]
    first, failed, raw, opposite = post("neighbors", queries=queries, k=4).json()["results"]
    assert_same(first["neighbors"], peer.most_similar([("oak", 2), ("red", 1)], [("cat", -0.5)], topn=4))
    assert (failed["neighbors"], failed["error"]["word"]) == ([], "zzz")
    assert_same(raw["neighbors"], peer.similar_by_vector(peer["elm"], 4))
    assert_same(opposite["neighbors"], peer.most_similar(negative=["oak"], topn=4))


def test_3cosmul_is_gensims(post, peer):
    queries = [{"positive": ["oak", "red"], "negative": ["elm"]}, {"positive": ["cat"]}]
    for query, result in zip(
        queries, post("neighbors", queries=queries, method="3cosmul").json()["results"], strict=True
    ):
        assert_same(result["neighbors"], peer.most_similar_cosmul(**query))


@pytest.mark.parametrize("method", ["3cosadd", "3cosmul"])
def test_filters_leave_k_results_when_k_exist(post, peer, method):
    def ask(**options):
        answer = post("neighbors", queries=[{"positive": ["oak"]}], k=3, method=method, **options).json()
        return [each["word"] for each in answer["results"][0]["neighbors"]], answer["ignored"]

    order, allowed = [word for word, _ in peer.most_similar("oak", topn=19)], ["red", "cat", "one", "six"]
    assert ask(allow=[*allowed, "oak", "zzz"]) == ([word for word in order if word in allowed][:3], {"allow": 1})
    assert ask(deny=[word.upper() for word in order[:5]]) == (order[5:8], {"deny": 0})
    assert ask(allow=["zzz"])[0] == ask(min_score=1.5)[0] == []
    assert ask(most_frequent=6)[0] == [word for word in order if word in peer.index_to_key[:6]][:3]


def test_a_score_floor_cuts_the_list(post, peer):
    best = peer.most_similar("oak")
    answer = post("neighbors", queries=[{"positive": ["oak"]}], min_score=(best[3][1] + best[4][1]) / 2).json()
    assert_same(answer["results"][0]["neighbors"], best[:4])


def test_a_replaced_word_set_counts_at_once(post, http):
    def ask():
        return post("neighbors", queries=[{"positive": ["oak"]}], allow_set="stock")

    for words in (["red", "gone", "red"], ["cat", "gone"]):
        assert http.put("/v1/word-sets/stock", json={"words": words}).json() == {"name": "stock", "size": 2}
        assert [each["word"] for each in ask().json()["results"][0]["neighbors"]] == words[:1]
        assert ask().json()["ignored"] == {"allow_set": 1}
    http.delete("/v1/word-sets/stock")
    assert "no word set named 'stock'" in detail(ask(), 404)


@pytest.mark.parametrize("metric", ["cosine", "euclidean", "dot"])
def test_pairs_and_matrices(post, peer, metric):
    rows, columns = peer[["oak", "red"]], peer[["elm", "oak"]]
    expected = {
        "cosine": 1 - cdist(rows, columns, "cosine"),
        "euclidean": cdist(rows, columns),
        "dot": rows @ columns.T,
    }
    matrix = post("similarity-matrix", rows=["oak", "red", "zzz"], columns=["elm", "oak"], metric=metric).json()
    np.testing.assert_allclose(matrix["scores"][:2], expected[metric], atol=1e-5)
    pairs = post("similarity", pairs=[["oak", "elm"], ["red", "oak"], ["oak", "zzz"]], metric=metric).json()
    np.testing.assert_allclose(pairs["scores"][:2], expected[metric].diagonal(), atol=1e-5)
    assert (matrix["scores"][2], pairs["scores"][2], pairs["unknown"]) == ([None, None], None, ["zzz"])


def test_vectors_as_binary(post, peer):
    answer = post("vectors", words=["elm", "zzz", "elm"], format="binary")
    assert (answer.content[-3:], answer.headers["nearword-model"]) == (b"\0\2\0", "groups@1")
    np.testing.assert_array_equal(
        np.frombuffer(answer.content[:-3], "<f4"), [*peer["elm"], *[np.nan] * 16, *peer["elm"]]
    )


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("vectors", {"words": []}, "at least 1"),
        ("neighbors", {"queries": [{}]}, "at least 1"),
        ("neighbors", {"queries": [{"positive": ["a" * 2000]}]}, "`positive`: String should have at most 1024"),
        ("neighbors", {"queries": [{"positive": [[1, 2]]}]}, "has 2 numbers, but the model's have 16"),
        ("neighbors", {"queries": [{"positive": ["oak"]}] * 200, "k": 10_000}, "at most 1,000,000"),
        ("neighbors", {"queries": [{"positive": ["oak"]}], "metric": "euclidean", "min_score": 1}, "max_distance"),
        ("similarity-matrix", {"rows": ["oak"] * 4000}, "at most 10,000,000"),
    ],
)
def test_a_bad_batch_names_the_cause(post, route, body, cause):
    assert cause in detail(post(route, **body), 422)
