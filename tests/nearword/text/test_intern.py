import numpy as np

from nearword.text.characters import character_classes
from nearword.text.intern import Interner
from nearword.text.split import Splitter


def test_ids_are_those_of_a_dict_while_the_table_grows():
    random = np.random.default_rng(0)
    words = ["x" * (n % 23) + str(n) for n in random.integers(0, 30_000, 100_000)]
    interner, expected = Interner(), {}
    for part in (words[:10], words[10:]):
        spans, _ = Splitter(character_classes("whitespace")).split(" ".join([*part, "\n"]).encode(), np.zeros(0, int))
        assert interner.intern(spans).tolist() == [*(expected.setdefault(word, len(expected)) for word in part), -1]
    assert interner.spellings().split() == list(expected)
