import numpy as np
import pytest

from tests.servers import detail
from tests.texts import planted


def assert_same(neighbors, expected):
    assert [each["word"] for each in neighbors] == [word for word, _ in expected]
    np.testing.assert_allclose([each["score"] for each in neighbors], [score for _, score in expected], atol=1e-5)


def test_neighbours_and_analogies_are_gensims(get, peer):
    answer = get("neighbors", word="Oak").json()
    assert (answer["model"], answer["composed"]) == ("groups@1", [])
    assert_same(answer["neighbors"], peer.most_similar("oak"))
    analogy = get("analogy", a="oak", b="red", c="elm", k=5).json()
    assert_same(analogy["neighbors"], peer.most_similar(["red", "elm"], ["oak"], topn=5))


@pytest.mark.parametrize(
    ("metric", "score", "order"), [("dot", np.dot, -1), ("euclidean", lambda a, b: np.linalg.norm(a - b), 1)]
)
def test_other_metrics_use_the_vectors_as_trained(get, peer, metric, score, order):
    def best(target, *own):
        scores = [(word, score(target, peer[word])) for word in peer.index_to_key if word not in own]
        return sorted(scores, key=lambda pair: order * pair[1])[:10]

    assert_same(get("neighbors", word="oak", metric=metric).json()["neighbors"], best(peer["oak"], "oak"))
    analogy = get("analogy", a="oak", b="red", c="elm", metric=metric).json()["neighbors"]
    assert_same(analogy, best(peer["red"] - peer["oak"] + peer["elm"], "oak", "red", "elm"))
    assert get("similarity", a="oak", b="red", metric=metric).json()["score"] == pytest.approx(
        score(*peer[["oak", "red"]])
    )


def test_similarity_and_vectors(get, peer):
    assert get("similarity", a="oak", b="elm").json()["score"] == pytest.approx(peer.similarity("oak", "elm"))
    known, missing = get("vectors", word=["oak", "zzz"]).json()["vectors"]
    assert (known["source"], np.float32(known["vector"]).tolist()) == ("known", peer["oak"].tolist())
    assert missing == {"word": "zzz", "vector": None, "source": "missing"}


def test_an_unknown_word_gets_close_spellings(get):
    assert "'bleu' is not in groups@1. Close spellings: 'blue'." in detail(get("neighbors", word="bleu"), 404)


def test_a_composed_word_says_so(get, subwords):
    answer = get("neighbors", "subwords", word="greens").json()
    assert (answer["composed"], answer["neighbors"][0]["word"]) == (["greens"], "green")
    sources = [each["source"] for each in get("vectors", "subwords", word=["oak", "oaks", "qqq"]).json()["vectors"]]
    assert sources == ["known", "composed", "missing"]


def test_any_token_is_a_word(get, client):
    odd = ["and/or", "..", "50%", "a+b&c=d", "<unk>", "</s>"]
    corpus = client.upload(planted(groups=[odd[:3], odd[3:]]).encode(), "odd", tokenizer="whitespace")
    client.train("fasttext", corpus, "odd")
    for group in (odd[:3], odd[3:]):
        for word in group:
            assert {word, *(each["word"] for each in get("neighbors", "odd", word=word, k=2).json()["neighbors"])} == {
                *group
            }


@pytest.mark.parametrize(
    ("route", "params", "cause"),
    [
        ("vectors", {}, "`word` is required"),
        ("neighbors", {"word": "a" * 2000}, "at most 1024"),
        ("neighbors", {"word": "oak", "k": 0}, "`k`"),
        ("neighbors", {"word": "oak", "topn": 3}, "`topn` is not a parameter"),
        ("similarity", {"a": "oak", "b": "elm", "metric": "l1"}, "'cosine', 'euclidean' or 'dot'"),
    ],
)
def test_a_bad_query_names_the_cause(get, route, params, cause):
    assert cause in detail(get(route, **params), 422)


def test_the_odd_word_out_is_gensims(get, peer):
    words = ["oak", "cat", "elm", "ash"]
    assert get("odd-one-out", word=words).json()["word"] == peer.doesnt_match(words) == "cat"


def test_words_by_prefix_come_in_pages(get, peer):
    expected = [word for word in peer.index_to_key if word.startswith("gre")]
    first = get("words", prefix="GRE", limit=1).json()
    rest = get("words", prefix="GRE", cursor=first["next"]).json()
    assert ([item["word"] for item in first["items"] + rest["items"]], rest["next"]) == (expected, None)


@pytest.mark.parametrize("algorithm", ["skipgram", "cbow", "fasttext", "glove", "ppmi-svd"])
def test_what_occurs_with_a_word_and_what_fills_a_blank(get, client, algorithm):
    pairs = [("drink", "tea"), ("drink", "milk"), ("drive", "car"), ("drive", "bus"), ("read", "book"), ("read", "map")]
    client.train(algorithm, client.upload("\n".join(map(" ".join, pairs * 300)).encode(), "pairs"), "pairs", dim=6)
    assert get("occurs-with", "pairs", word="tea").json()["neighbors"][0]["word"] == "drink"
    blank = get("blank", "pairs", context=["drive", "9"]).json()
    assert ({each["word"] for each in blank["neighbors"][:2]}, blank["unknown"]) == ({"car", "bus"}, ["9"])
    assert sum(each["score"] for each in blank["neighbors"]) == pytest.approx(1)


def test_analogies_in_catalan_keep_accents_and_case(get, client):
    analogies = [
        "dilluns dimarts dimecres dijous",
        "un dos tres quatre",
        "el els la les",
        "França francès Polònia polonès",
    ]
    # Each word occurs with a mark of its pair and a mark of its side, which plants the parallelogram.
    words = [(n, place, word) for n, line in enumerate(analogies) for place, word in enumerate(line.split())]
    text = "".join(f"pair{n}{place // 2} {word} side{n}{place % 2}\n" for n, place, word in words)
    client.train("counts", client.upload(text.encode(), "catala", lowercase=False), "catala", window=1)
    for a, b, c, expected in map(str.split, analogies):
        assert get("analogy", "catala", a=a, b=b, c=c).json()["neighbors"][0]["word"] == expected
    assert get("vectors", "catala", word=["frança", "Franca"]).json()["vectors"] == [
        {"word": word, "vector": None, "source": "missing"} for word in ("frança", "Franca")
    ]
