import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from nearword.counts.cooccurrence import Window, count_rows
from nearword.counts.postings import index_positions, position_type
from nearword.workspace import Workspace
from tests.matrices import cooccurrences, dense
from tests.texts import selected, zipf


@given(st.integers(0, 99), st.integers(2, 30), st.integers(1, 12), st.booleans())
def test_counts_are_those_of_a_double_loop(seed, line, window, upper):
    text, weights = selected(zipf(300, 25, line, seed)), 1 / np.arange(1, window + 1)
    postings, size = index_positions(text.tokens, text.counts, Workspace()), len(text.words)
    rows = count_rows(text.tokens, postings, np.arange(size), Window(weights, weights), upper)
    expected = cooccurrences(text, weights)
    np.testing.assert_allclose(dense(rows, size), np.triu(expected) if upper else expected, rtol=1e-5)


def test_positions_hold_five_billion_tokens():
    assert np.iinfo(position_type(5 * 10**9)).max > 5 * 10**9
