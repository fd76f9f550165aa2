import pytest

from nearword.arrays import BREAK
from nearword.errors import InputError
from tests.texts import selected


@pytest.mark.parametrize(
    ("text", "min_count", "cause"),
    [
        ("oak elm ash", 5, "No word reaches min_count 5: the highest count is 1"),
        ("oak oak oak", 1, "Only one distinct word"),
        ("oak\nelm\noak\nelm", 1, "No word has a context.*boundary=paragraph"),
    ],
)
def test_a_text_that_cannot_teach_is_refused(text, min_count, cause):
    with pytest.raises(InputError, match=cause):
        selected(text, min_count)


def test_a_capped_vocabulary_has_true_counts_and_a_stable_order():
    words = [f"w{n}" for n in range(100)]
    text = selected((" ".join(words) + "\n") * 3, max_vocabulary=40)
    assert text.words == words[:40]
    assert text.counts.tolist() == text.document_counts.tolist() == [3] * 40


def test_rare_words_close_up_and_lone_words_are_reported():
    text = selected("oak rare elm\nelm elm oak\nalone\nalone odd", min_count=2)
    assert (text.words, text.isolated) == (["elm", "oak"], ["alone"])
    assert text.tokens.tolist() == [1, 0, BREAK, 0, 0, 1, BREAK]
