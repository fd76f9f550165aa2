import re

import numpy as np
import pytest

from nearword.corpus.usage import collocates, concordance, find_word, ratios
from tests.texts import zipf


def test_every_occurrence_is_found_where_it_was_written(read):
    text = zipf(400_000).replace("w17 ", "«Cafe\u0301», ").replace("w18 ", "x" * 1100 + " ")[:3_000_000]
    corpus = read(text, skip_long_tokens=True)
    lines = [
        (n, line, match) for n, line in enumerate(text.splitlines(), 1) for match in re.finditer("Cafe\u0301", line)
    ]
    assert len(lines) > 500
    assert [
        (each["document"], each["left"], each["word"], each["right"])
        for each in concordance(corpus, find_word(corpus, "CAFÉ"), slice(None), 9)
    ] == [(str(n), line[: match.start()][-9:], match[0], line[match.end() :][:9]) for n, line, match in lines]


def test_collocates_by_count_and_by_ppmi(read):
    corpus = read("the oak the\nthe oak tree\nthe the the the")
    oak = find_word(corpus, "oak")
    assert [(each["word"], each["count"]) for each in collocates(corpus, oak, 1, "both", "count", 1, 5)] == [
        ("the", 3),
        ("tree", 1),
    ]
    assert collocates(corpus, oak, 1, "right", "ppmi", 1, 1) == [
        {"word": "tree", "count": 1, "ppmi": pytest.approx(np.log2(0.5 / 0.1))}
    ]


def test_ratios_show_gloves_pattern(read):
    counts = {
        "ice": {"solid": 18, "gas": 2, "water": 60, "fashion": 20},
        "steam": {"solid": 2, "gas": 20, "water": 58, "fashion": 20},
    }
    corpus = read("".join(f"{a} {b}\n" * count for a, near in counts.items() for b, count in near.items()))
    found = ratios(corpus, find_word(corpus, "ice"), find_word(corpus, "steam"), [], 10, 2)
    assert [(each["word"], round(each["ratio"], 2)) for each in found] == [
        ("solid", 9),
        ("water", 1.03),
        ("fashion", 1),
        ("gas", 0.1),
    ]
