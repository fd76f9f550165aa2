import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from nearword.workspace import even_shares, shares


@given(st.lists(st.integers(0, 50), min_size=1), st.integers(1, 9))
def test_shares_cover_every_item_once(sizes, parts):
    for cut in (shares(len(sizes), parts), even_shares(np.cumsum([0, *sizes]), parts)):
        assert len(cut) <= parts
        assert [size for part in cut for size in sizes[part]] == sizes
