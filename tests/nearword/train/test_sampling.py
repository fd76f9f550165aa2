import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from nearword.arrays import BREAK
from nearword.train.sampling import alias_table, draw, keep_chances, subsample
from tests.texts import selected, zipf


@given(st.lists(st.floats(1e-3, 1e3), min_size=1, max_size=30))
def test_negatives_are_drawn_by_their_weight(weights):
    weights, drawn = np.array(weights), np.empty(50_000, np.int32)
    draw(alias_table(weights), 7, drawn)
    np.testing.assert_allclose(np.bincount(drawn, minlength=len(weights)) / 50_000, weights / weights.sum(), atol=0.012)


def test_keep_chances_hold_for_five_billion_tokens():
    chances = keep_chances(np.array([4_999_999_000, 1000]), 1e-4) / 2**32
    np.testing.assert_allclose(chances, [0.0101, 1], atol=1e-5)


@given(st.integers(0, 2000), st.integers(0, 99))
def test_chunks_keep_the_same_tokens_wherever_they_are_cut(cut, seed):
    text = selected(zipf(2000))
    keep, spans = (
        keep_chances(text.counts, 1e-2),
        [slice(0, cut), slice(cut, len(text.tokens)), slice(0, len(text.tokens))],
    )
    chunks = [subsample(text.tokens, span, keep, seed, 3) for span in spans]
    head, tail, whole = (chunk.words[chunk.first : chunk.last].tolist() for chunk in chunks)
    assert head + tail == whole
    assert BREAK not in whole and 500 < len(whole) < 1900
