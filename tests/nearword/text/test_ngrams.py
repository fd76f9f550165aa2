import pytest
from hypothesis import given
from hypothesis import strategies as st

from nearword.text.ngrams import Ngrams
from tests.peers import ft_ngram_hashes


def test_where_has_fourteen_ngrams():
    assert len(Ngrams(3, 6, 1).hashes("where")) == 14


@pytest.mark.parametrize(("word", "first"), [("cat", 1066916747), ("él", 2378570989), ("日本", 3018758587)])
def test_the_hash_is_fnv_over_signed_bytes(word, first):
    assert Ngrams(3, 3, 1).hashes(word)[0] == first


@given(st.text(min_size=1, max_size=12), st.integers(1, 4), st.integers(0, 3))
def test_buckets_are_gensims(word, shortest, more):
    hashes = Ngrams(shortest, shortest + more, 1).hashes(word)
    assert sorted(hashes % 2_000_000) == sorted(ft_ngram_hashes(word, shortest, shortest + more, 2_000_000))
