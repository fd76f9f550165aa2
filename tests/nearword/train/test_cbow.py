import numpy as np
import pytest

from nearword.arrays import BREAK
from nearword.train.batch import Rule
from nearword.train.cbow import train_chunk
from tests.nearword.train.steps import gradients, tiny

TOKENS = [0, 1, 2, 3, 1, BREAK, 4, BREAK, 5, 6, 7]


@pytest.mark.parametrize("dim", [3, 37, 100])
def test_a_chunk_follows_the_c_tools_update(dim):
    chunk, model = tiny(TOKENS, slice(0, 12), 1, dim)
    inputs, outputs = model.inputs.astype(float), model.outputs.astype(float)
    to_inputs, to_outputs = np.zeros_like(inputs), np.zeros_like(outputs)
    for at, word in enumerate(TOKENS):
        context = [other for other in TOKENS[max(at - 1, 0) : at] + TOKENS[at + 1 : at + 2] if other != BREAK]
        if word != BREAK and context:
            hidden, rows, _ = gradients(inputs[context].mean(0), outputs, word, 5)
            np.add.at(to_inputs, context, hidden)
            to_outputs += rows
    train_chunk(chunk, model, Rule(1, 5, 3.0, 1e-3, 1e-3, 0))
    for got, start, expected in ((model.inputs, inputs, to_inputs), (model.outputs, outputs, to_outputs)):
        np.testing.assert_allclose((got - start) / 1e-3, expected, atol=0.03 * np.abs(expected).max())


def test_a_word_is_in_the_window_as_often_as_its_distance_says():
    moved = np.zeros(5)
    for seed in range(400):
        chunk, model = tiny(range(6), slice(0, 1), 4, 4)
        before = model.inputs.copy()
        train_chunk(chunk, model, Rule(4, 1, 3.0, 0.1, 0.1, seed))
        moved += (model.inputs != before).any(1)[1:6]
    np.testing.assert_allclose(moved / 400, [1, 0.75, 0.5, 0.25, 0], atol=0.07)
