import numpy as np
import pytest

from nearword.arrays import BREAK
from nearword.train.batch import Rule
from nearword.train.skipgram import train_chunk
from tests.nearword.train.steps import gradients, tiny

TOKENS = [0, 1, 2, 3, 1, 4, BREAK, 5, 6, 7, 8]
RATE = 1e-3  # so small that the order of the updates does not show


@pytest.mark.parametrize(("window", "negative", "dim"), [(1, 1, 3), (3, 5, 37), (8, 15, 100)])
@pytest.mark.parametrize("span", [slice(0, 12), slice(2, 5)], ids=["whole", "with context outside the chunk"])
def test_a_chunk_follows_the_gradient_of_the_paper(window, negative, dim, span):
    chunk, model = tiny(TOKENS, span, window, dim)
    inputs, outputs = model.inputs.astype(float), model.outputs.astype(float)
    to_inputs, to_outputs, loss = np.zeros_like(inputs), np.zeros_like(outputs), np.zeros(2)
    for at in range(len(TOKENS))[span]:
        for other in range(len(TOKENS)):
            if 0 < abs(at - other) <= window and BREAK not in TOKENS[min(at, other) : max(at, other) + 1]:
                chance = (window + 1 - abs(at - other)) / window
                hidden, rows, cost = gradients(inputs[TOKENS[at]], outputs, TOKENS[other], negative)
                to_inputs[TOKENS[at]] += chance * hidden
                to_outputs += chance * rows
                loss += chance * cost, chance
    rule = Rule(window, negative, 0.6, RATE / negative, RATE / negative, 0)
    np.testing.assert_allclose(train_chunk(chunk, model, rule._replace(is_measuring=True)).loss, loss, rtol=0.02)
    assert np.array_equal(model.inputs, inputs) and np.array_equal(model.outputs, outputs)
    train_chunk(chunk, model, rule)
    for got, start, expected in ((model.inputs, inputs, to_inputs), (model.outputs, outputs, to_outputs)):
        np.testing.assert_allclose((got - start) * negative / RATE, expected, atol=0.03 * np.abs(expected).max())


def test_a_pairs_own_target_is_never_its_negative():
    chunk, model = tiny([0, 9], slice(0, 1), 1, 8)
    before = model.inputs[0] @ model.outputs[9]
    train_chunk(chunk, model, Rule(1, 50, 0.6, 0.1, 0.1, 0))
    assert model.inputs[0] @ model.outputs[9] > before


def test_the_textbook_step():
    chunk, model = tiny([0, 1], slice(0, 1), 1, 1)
    model.inputs[0, 0], model.outputs[1:4, 0] = 1, [0.2, -1.11, 0.74]
    model.negatives[:] = np.resize([2, 3], len(model.negatives))
    train_chunk(chunk, model, Rule(1, 2, 1.0, 1, 1, 0))
    np.testing.assert_allclose(model.outputs[1:4, 0] - [0.2, -1.11, 0.74], [0.45, -0.25, -0.68], atol=0.005)
