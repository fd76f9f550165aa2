import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import approx_fprime
from scipy.special import log_softmax

from nearword.errors import InputError
from nearword.train.softmax import gradient
from tests.texts import planted, purity, train

CONTEXTS, CENTRES = np.array([[1, 0, 2, 0, 1.0], [0, 1, 0, 1, 0]]), np.array([[0, 1, 0, 0, 0.0], [0, 0, 0, 0, 1]])


@pytest.mark.parametrize(("sources", "targets"), [(CONTEXTS, CENTRES), (CENTRES, CONTEXTS)], ids=["cbow", "skipgram"])
def test_the_gradient_is_the_numerical_one(sources, targets):
    def loss(flat):
        inputs, outputs = flat.reshape(2, 5, 3)
        return -(targets * log_softmax(sources @ inputs @ outputs.T, 1)).sum()

    flat = np.random.default_rng(0).standard_normal(30)
    found = gradient(*flat.reshape(2, 5, 3), sparse.csr_array(sources), sparse.csr_array(targets))
    assert found.loss == pytest.approx(loss(flat))
    np.testing.assert_allclose(np.append(found.inputs, found.outputs), approx_fprime(flat, loss), atol=1e-5)


def test_the_sum_of_the_context_trains_too():
    chosen, vectors = train("cbow-softmax", planted(), context="sum")
    assert purity(chosen.text.words, vectors.words) == 1
    assert vectors.losses[-1] == pytest.approx(np.log(5), abs=0.1)  # a word is one of its group's five


def test_a_large_vocabulary_is_refused():
    with pytest.raises(InputError, match="up to 20,000 words"):
        train("cbow-softmax", " ".join(f"w{n}" for n in range(20_001)))
