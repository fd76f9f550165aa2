import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit

from nearword_client import InvalidError
from tests.texts import GROUPS, planted

TEA = b"Two for tea and tea for two\nTea for me and tea for you\nYou for me and me for you\n"


def test_one_hot(client):
    model = client.train("one-hot", client.upload(b"to be or not to be", "hamlet"), "hamlet")
    assert model[["to", "be", "to"]].tolist() == [[1, 0, 0, 0], [0, 1, 0, 0], [1, 0, 0, 0]]
    assert (model.similarity("to", "be"), model.similarity("to", "To")) == (0, 1)


def test_the_textbooks_term_document_counts(client):
    model = client.train("counts", client.upload(TEA, "tea"), "tea", stop_words=["For", "and"])
    found = model.matrix(["two", "tea", "me", "you"])
    assert (found.dimensions, np.transpose(found.values).tolist()) == (
        ["1", "2", "3"],
        [[2, 2, 0, 0], [0, 2, 1, 1], [0, 0, 2, 2]],
    )
    assert [(each.dimension, each.value) for each in model.dimensions("me").dimensions] == [("3", 2), ("2", 1)]
    explained = model.explain("tea", "me")
    assert [(each.dimension, each.value) for each in explained.dimensions] == [("2", pytest.approx(2 / 40**0.5))]
    assert explained.score == pytest.approx(model.similarity("tea", "me"))


@pytest.mark.parametrize("algorithm", ["tfidf", "ppmi"])
def test_a_sparse_model_answers_as_its_dense_copy_does(client, groups, tmp_path, algorithm):
    model = client.train(algorithm, "groups", "sparse")
    dense = client.import_model(model.export(tmp_path / "a.bin"), "dense")
    moved = client.import_model(model.export(tmp_path / "a.tar", "nearword"), "moved-sparse")
    assert model.info.sparse and moved.matrix().values == model.matrix().values
    words = np.load(model.export(tmp_path / "a.npz", "npz"))["words"].tolist()
    np.testing.assert_array_equal(sparse.load_npz(tmp_path / "a.npz").toarray(), dense[words])
    questions = [
        lambda each: each.embed(["oak red oak", "zzz"]).vectors,
        lambda each: [score for _, score in each.most_similar(["oak", "red"], "elm", method="3cosmul")],
    ]
    for metric in ("cosine", "dot", "euclidean"):
        questions += [
            lambda each, metric=metric: [
                found.score for found in each.analogy("oak", "red", "elm", metric=metric).neighbors
            ],
            lambda each, metric=metric: each.similarities(
                [("oak", "elm"), ("oak", "oak"), ("oak", "zzz")], metric=metric
            ),
            lambda each, metric=metric: each.similarity_matrix(["oak", "zzz", "red"], metric=metric),
        ]
    for question in questions:
        np.testing.assert_allclose(question(model), question(dense), atol=1e-5, rtol=1e-5)


@pytest.mark.parametrize("algorithm", ["tfidf", "lsa", "counts"])
def test_documents_find_their_own_kind(client, groups, algorithm):
    model = client.train(algorithm, "groups", "documents")
    assert {int(each.document) % 4 for each in model.similar_documents("2").documents} == {2}
    found = model.similar_documents(text=planted().splitlines()[2].upper() + " ZZZ")
    assert (found.documents[0].score, int(found.documents[0].document) % 4, found.unknown) == (
        pytest.approx(1),
        3,
        ["ZZZ"],
    )


def test_a_dense_model_has_no_named_dimensions_or_documents(groups):
    for ask in (groups.matrix, lambda: groups.similar_documents("1")):
        with pytest.raises(InvalidError, match="Only"):
            ask()


@pytest.mark.parametrize("kind", ["characters", "bpe", "wordpiece", "sentencepiece"])
def test_other_subwords_compose_unknown_words(client, groups, tmp_path, kind):
    model = client.train("fasttext", "groups", "units", subwords=kind, dim=16)
    known, composed, missing = model.tokens("Green, greenn ЖЖ").tokens
    assert [each.source for each in (known, composed, missing)] == ["known", "composed", "missing"]
    assert "".join(composed.units).replace("##", "").lstrip("\u2581") == "greenn"
    assert model.neighbors("greenn").neighbors[0].word in GROUPS[1]
    assert (
        client.import_model(model.export(tmp_path / "a.tar", "nearword"), "units")["greenn"].tolist()
        == model["greenn"].tolist()
    )


def test_where_is_fifteen_rows(subwords):
    assert len(subwords.tokens("where").tokens[0].units) + 1 == 15


def test_a_trace_spells_out_a_step_and_changes_nothing(groups):
    before = groups["oak"]
    first, second = groups.trace("oak", ["elm", "ash"], negatives=["red", "cat"]).pairs
    assert [(each.word, each.target) for each in second.outputs] == [("ash", 1), ("red", 0), ("cat", 0)]
    for each in first.outputs:
        assert (each.sigmoid, each.error) == pytest.approx((expit(each.dot), each.target - expit(each.dot)))
    assert first.outputs[0].dot > first.outputs[1].dot
    assert np.dot(first.input_change, before) == pytest.approx(
        0.025 * sum(each.error * each.dot for each in first.outputs), abs=1e-6
    )
    assert "elm" not in [each.word for each in groups.trace("oak", ["elm"], negatives=200).pairs[0].outputs[1:]]
    assert groups["oak"].tolist() == before.tolist()
