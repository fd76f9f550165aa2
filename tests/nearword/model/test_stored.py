import numpy as np
import pytest

from nearword.errors import InputError
from nearword.model.spelling import close_spellings
from nearword.model.stored import Model
from nearword.model.trained import write_trained
from nearword.workspace import Workspace
from tests.peers import ft_ngram_hashes
from tests.texts import model_of, planted, train


def test_a_word_is_found_as_stored_and_then_as_the_tokeniser_spells_it(tmp_path):
    model = model_of(tmp_path, ["oak", "Oak", "café"], np.eye(3))
    assert [model.row(word) for word in ("oak", "Oak", "OAK", "Cafe\u0301", "elm")] == [0, 1, 0, 2, None]
    assert close_spellings(model, "okk") == ["oak"]


def test_a_vector_that_is_not_finite_is_never_stored(tmp_path):
    with pytest.raises(InputError, match="'elm' is not finite"):
        model_of(tmp_path, ["oak", "elm"], [[1], [np.nan]])


def test_unknown_words_are_composed_or_missing(tmp_path):
    chosen, vectors = train("fasttext", planted() + "alone\n", dim=8, buckets=50)
    info = {"params": chosen.params, "tokenizer": {"kind": "words", "lowercase": True}}
    info = write_trained(tmp_path, chosen.text, vectors, info, Workspace())
    assert info["left_out"] == {"no_context": {"count": 1, "examples": ["alone"]}}
    model, rows = Model(tmp_path), np.zeros((50, 8))
    rows[vectors.shared["buckets"]] = vectors.shared["bucket_vectors"]
    np.testing.assert_allclose(
        model.term("Greens").vector, rows[ft_ngram_hashes("greens", 3, 6, 50)].mean(0), atol=1e-6
    )
    assert model.find("zzqqzzqq") is None
