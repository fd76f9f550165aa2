import csv
import zipfile

import numpy as np
import pyarrow.parquet as pq
import pytest
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from nearword.formats.writing.export import Export
from nearword.formats.writing.exporting import FORMATS
from tests.peers import KeyedVectors, load_facebook_model
from tests.programs import fasttext_vectors, needs_fasttext
from tests.texts import model_of

ASKED = ["oak", "élan", "日本語", "oaks", "élans", "日本"]
PLAIN = {"word2vec-binary": {"binary": True}, "word2vec-text": {}, "glove": {"no_header": True}}


@pytest.mark.parametrize("name", PLAIN)
def test_gensim_opens_our_vectors(trained, exported, name):
    peer = KeyedVectors.load_word2vec_format(exported(trained, name), **PLAIN[name])
    assert peer.index_to_key == trained.words.all()
    np.testing.assert_array_equal(peer.vectors, trained.vectors)


def test_gensim_opens_our_fasttext_file(trained, exported):
    peer = load_facebook_model(str(exported(trained, "fasttext"))).wv
    np.testing.assert_allclose(peer[ASKED], [trained.term(word).vector for word in ASKED], atol=1e-5)


@needs_fasttext
def test_the_fasttext_program_opens_our_file(trained, exported, tmp_path):
    found = fasttext_vectors(exported(trained, "fasttext"), [*ASKED, "</s>"])
    np.testing.assert_allclose(found, [trained.term(word).vector for word in [*ASKED, "</s>"]], 1e-4, 1e-5)
    plain = model_of(tmp_path, ["oak", "elm"], [[1, 2], [3, 4]])
    assert fasttext_vectors(exported(plain, "fasttext"), ["elm"]) == [[3, 4]]
    assert load_facebook_model(str(exported(plain, "fasttext"))).wv["elm"].tolist() == [3, 4]


def test_unknown_words_survive_a_fasttext_round_trip(trained, exported, imported):
    back = imported(exported(trained, "fasttext"))
    for word in ASKED:
        np.testing.assert_allclose(back.term(word).vector, trained.term(word).vector, atol=1e-6)
    np.testing.assert_array_equal(back.arrays["outputs"], trained.arrays["outputs"])


@pytest.mark.parametrize("name", [*PLAIN, "fasttext", "nearword"])
@given(data=st.data())
def test_any_model_comes_back_whole_or_the_export_says_what_changed(new_folder, exported, imported, name, data):
    words = data.draw(
        st.lists(st.text("ab é_日\u00a0\t#", min_size=1, max_size=4), min_size=1, max_size=6, unique=True)
    )
    shape = len(words), data.draw(st.integers(2, 5))
    vectors = data.draw(arrays(np.float32, shape, elements=st.floats(-1024, 1024, width=32)))
    export = Export(model := model_of(new_folder(), words, vectors))
    FORMATS[name].write(export)
    back = imported(exported(model, name))
    assert back.words.all() == [export.changed.get(word, word) for word in words]
    assert set(export.changed) == {word for word in words if name != "nearword" and {" ", "\t"} & set(word)}
    np.testing.assert_array_equal(back.vectors, vectors)


def test_arrays_with_their_words(trained, exported):
    words, vectors = trained.words.all()[:22], trained.vectors[:22]
    tensors = safetensors.numpy.load_file(exported(trained, "safetensors", limit=22))
    arrays = np.load(exported(trained, "npz", limit=22))
    projector = zipfile.ZipFile(exported(trained, "projector", limit=22))
    assert tensors["words"].tobytes().decode().split("\n") == arrays["words"].tolist() == words
    assert projector.read("metadata.tsv").decode().splitlines() == words
    for found in (
        tensors["vectors"],
        arrays["vectors"],
        np.loadtxt(projector.open("vectors.tsv"), np.float32, delimiter="\t"),
    ):
        np.testing.assert_array_equal(found, vectors)


def test_every_words_neighbours_are_gensims(trained, exported):
    peer = KeyedVectors.load_word2vec_format(exported(trained, "word2vec-text"))
    table = pq.read_table(exported(trained, "neighbors-parquet", k=3)).to_pydict()
    with exported(trained, "neighbors-csv", k=3).open() as file:
        assert [row["neighbor"] for row in csv.DictReader(file)] == table["neighbor"]
    assert table["rank"] == [1, 2, 3] * len(peer)
    np.testing.assert_allclose(
        table["score"], [score for word in peer.index_to_key for _, score in peer.most_similar(word, topn=3)], atol=1e-5
    )


def test_a_word_stays_text_in_a_spreadsheet(exported, tmp_path):
    with exported(model_of(tmp_path, ["=1+1", 'a,"b'], [[1, 0], [1, 1]]), "neighbors-csv").open() as file:
        assert [row["word"] for row in csv.DictReader(file)] == ["'=1+1", 'a,"b']


def test_synonyms_are_mutual_escaped_and_filtered(exported, tmp_path):
    angles = np.array([0, 0.1, 0.3, 2, 2.9])
    vectors, counts = np.stack([np.cos(angles), np.sin(angles)], 1), np.array([9, 8, 1, 5, 5])
    model = model_of(tmp_path, ["a,b", "#c=>d", "rare", "far", "off"], vectors, counts=counts)

    def rules(**options):
        return exported(model, "synonyms", k=1, **options).read_text().splitlines()[1:]

    assert rules() == [r"a\,b => a\,b, \#c\=>d", r"\#c\=>d => \#c\=>d, a\,b"]
    assert rules(min_score=0.5)[2:] == ["far => far, off", "off => off, far"]
    assert rules(deny=["a,b"]) == [r"\#c\=>d => \#c\=>d, rare", r"rare => rare, \#c\=>d"]
    assert rules(deny=["a,b"], min_count=2) == []
