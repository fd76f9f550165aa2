from hypothesis import given
from hypothesis import strategies as st

from nearword.words import Words, write_words


@given(st.lists(st.text(min_size=1).filter(lambda word: "\n" not in word), min_size=1, unique=True))
def test_every_word_finds_its_own_row(tmp_path_factory, words):
    folder = tmp_path_factory.mktemp("words")
    write_words(folder, words)
    stored = Words(folder)
    assert stored.all() == words
    assert [stored.find(word) for word in words] == list(range(len(words)))
    assert stored.find("".join(words) + "?") is None
    assert stored.find_all([*words, "".join(words) + "?"]).tolist() == [*range(len(words)), -1]


def test_words_of_equal_checksum_stay_apart(tmp_path):
    write_words(tmp_path, ["plumless", "buckeroo"])
    assert [Words(tmp_path).find(word) for word in ("buckeroo", "plumless", "\ud800")] == [1, 0, None]
    assert Words(tmp_path).find_all(["buckeroo", "plumless", "\ud800", ""]).tolist() == [1, 0, -1, -1]
    assert Words(tmp_path).find_all([]).tolist() == []
