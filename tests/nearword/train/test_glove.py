import numpy as np
import pytest

from nearword.counts.cooccurrence import Window
from nearword.train.glove_cells import build_grid
from nearword.workspace import Workspace
from tests.matrices import cooccurrences
from tests.texts import selected, train, zipf


@pytest.mark.parametrize("words", [20, 3000])
def test_the_grid_holds_every_cell_once(words):
    text = selected(" ".join(f"w{n}" for n in np.random.default_rng(0).integers(0, words, 3 * words)))
    grid, counts = (
        build_grid(text, Window.of(3, "harmonic"), 2.0, 0, 1, Workspace()),
        np.triu(cooccurrences(text, 1 / np.arange(1, 4))),
    )
    first, second = np.divmod(np.repeat(np.arange(grid.parts**2), np.diff(grid.starts)), grid.parts)
    rows, columns = (
        grid.cells[side].astype(int) * grid.parts + part for side, part in [("word", first), ("context", second)]
    )
    assert len(set(zip(rows, columns, strict=True))) == len(rows) == np.count_nonzero(counts)
    np.testing.assert_allclose(grid.cells["log"], np.log(counts[rows, columns]), atol=1e-5)
    weights = np.minimum(counts[rows, columns] / 2, 1) ** 0.75 / (1 + (rows == columns))
    np.testing.assert_allclose(grid.cells["weight"], weights, rtol=1e-5)


def test_training_solves_the_papers_equation():
    chosen, vectors = train("glove", zipf(2000, 20), dim=24, window=4, smoothing=0, epochs=600, x_max=1)
    counts, contexts = cooccurrences(chosen.text, 1 / np.arange(1, 5)), vectors.per_word["outputs"]
    biases = vectors.per_word["biases"]
    fitted = (vectors.words - contexts) @ contexts.T + biases[:, :1] + biases[:, 1]
    assert np.abs(fitted[counts > 1] - np.log(counts[counts > 1])).max() < 0.05
