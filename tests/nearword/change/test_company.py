import numpy as np
import pytest

from nearword.arrays import BREAK
from nearword.change.company import turn_to_company
from nearword.counts.cooccurrence import Window
from nearword.train.text import Text
from nearword.workspace import Workspace


def test_a_new_word_turns_halfway_to_what_is_special_about_its_contexts():
    # Word 2 is new and only meets word 0. Words 3 and 4 are new and meet no known word.
    tokens = np.array([0, 2, BREAK, 1, 1, BREAK, 0, BREAK, 3, 4, BREAK], np.int32)
    counts = np.array([2, 2, 1, 1, 1])
    text = Text(tokens, list("abcde"), counts, counts, np.array([len(tokens)]), list, [])
    vectors = np.array([[1, 5, 0], [-1, 5, 0], [0, 0, 2], [1, 2, 3], [0, 1, 0]], np.float32)
    expected = vectors.copy()
    expected[2] = 2**0.5, 0, 2**0.5
    turn_to_company(vectors, np.arange(5) < 2, text, Window.of(5), Workspace())
    assert vectors == pytest.approx(expected, abs=1e-6)
