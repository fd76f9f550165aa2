import pickle
import struct
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nearword.errors import InputError
from tests.packing import PACKINGS, zipped
from tests.peers import KeyedVectors, datapath

OAK_ELM = {"oak": [1, 2], "elm": [3, 4]}


def floats(*values):
    return struct.pack(f"<{len(values)}f", *values)


def contents(model):
    return dict(zip(model.words.all(), model.vectors.tolist(), strict=True))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("oak 1 2\n. . . 3 4\n", {"oak": [1, 2], ". . .": [3, 4]}),
        ("oak 1 2\n.\u00a0.\u00a0. 3 4\n", {"oak": [1, 2], ".\u00a0.\u00a0.": [3, 4]}),
        ("2 2\n5\u2009kg 1 2\n5 3 4\n", {"5\u2009kg": [1, 2], "5": [3, 4]}),
        ("2 2\n\u00a0 0.5 1\noak 1 2\n", {"\u00a0": [0.5, 1], "oak": [1, 2]}),
        ("2 2\noak 1 2\nelm 3 4\n", OAK_ELM),
        ("oak 1 2\nelm 3 4", OAK_ELM),
        ("2 2\roak 1 2\relm 3 4\r", OAK_ELM),
        ("7 2\n8 3\n", {"7": [2], "8": [3]}),
        ("1 2 3\n4 5 6\n", {"1": [2, 3], "4": [5, 6]}),
        ("1 2\noak 1 2\n<unk> 3 4\n", {"oak": [1, 2], "<unk>": [3, 4]}),
        ("\ufeff2 2 \r\noak 1.0 +2e0 \r\n\r\nelm\t.3E+1\t4.\r\n", OAK_ELM),
        ("oak 1 2\r\nelm 3 4\r\n".encode("utf-16"), OAK_ELM),
        (b"2 2\noak " + floats(1, 2) + b"elm " + floats(3, 4), OAK_ELM),
        (b"2 2\noak " + floats(1, 2) + b"\nelm " + floats(3, 4) + b"\n", OAK_ELM),
        ("Oak 1 2\noak 3 4\n", {"Oak": [1, 2], "oak": [3, 4]}),
    ],
)
def test_files_as_tools_write_them(imported, content, expected):
    model = imported(content)
    assert contents(model) == expected
    assert [model.term(word).vector.tolist() for word in expected] == list(expected.values())


@pytest.mark.parametrize("packing", PACKINGS)
def test_packed_files(imported, packing):
    assert contents(imported(PACKINGS[packing](b"oak 1 2\nelm 3 4\n"))) == OAK_ELM


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("3 2\noak 1 2\nelm 3 4\n", "promises 3 words, but the file holds 2"),
        ("1 2\noak 1 2\nelm 3 4\n", "promises 1 words, but the file holds 2"),
        (b"2 2\noak " + floats(1, 2) + b"elm " + floats(3), "promises 2 words, but the file holds 1"),
        ("2 3\noak 1 2 3\nelm 4", "Line 3 "),
        ("oak 1 2 3\nelm 4", "Line 2 "),
        ("2 2\noak 1 2\nelm 3 nan\n", "Line 3 .* not finite"),
        ("oak 1 2\nelm 3 1e99\n", "Line 2 .* not finite"),
        ("oak 1 2\nash 1 2\nelm 0.12345 3 4\n", "Line 3 has more than 2"),
        ("2 2\noak 1 2 3\nelm 4 5 6\n", "promises 2 dimensions"),
        (b"1 2\noak " + floats(1, float("nan")), "'oak' is not finite"),
        ("2 2\noak 1,5 2,5\nelm 3,5 4,5\n", "Line 2 "),
        ("It was a dark night.\n", "not a vector file"),
        ("", "not a vector file"),
        ("0 5\n", "no vectors"),
        ("1 999999999\noak 1\n", "dimensions"),
        (pickle.dumps({"oak": 1}), "pickle.*save_word2vec_format"),
        (zipped({"50d.txt": "oak 1", "100d.txt": "oak 1 2"}), "'50d.txt', '100d.txt'.*`files`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(imported, content, cause):
    with pytest.raises(InputError, match=cause):
        imported(content)


def test_the_first_of_two_equal_words_wins(imported):
    model = imported("3 2\noak 1 0\noak 0 1\nelm 1 1\n")
    assert contents(model) == {"oak": [1, 0], "elm": [1, 1]}
    assert model.info["left_out"] == {"duplicates": {"count": 1, "examples": ["oak"]}}


def test_bytes_that_are_not_utf8_are_escaped_unless_the_encoding_is_named(imported):
    content = b"1 2\ncaf\xc3 " + floats(1, 2)
    assert imported(content).info["changed"] == {"escaped_bytes": {"count": 1, "examples": ["caf\\xc3"]}}
    assert imported(content, encoding="latin-1").words.all() == ["cafÃ"]


def test_limit_and_files_choose_what_is_read(imported):
    assert contents(imported("9 2\noak 1 2\nelm 3 4\nash 5", limit=2)) == OAK_ELM
    assert contents(imported(zipped({"a.txt": "oak 1", "b.txt": "oak 1 2\nelm 3 4"}), files="b*")) == OAK_ELM


@given(
    st.lists(st.floats(-1e15, 1e15), min_size=1, max_size=9),
    st.sampled_from(["{!r}", "{:.6f}", "{:.18e}", "{:.30f}", "{:+g}"]),
)
def test_numbers_are_read_as_python_reads_them(imported, values, spelling):
    fields = [spelling.format(value) for value in values]
    np.testing.assert_array_max_ulp(
        imported(f"oak {' '.join(fields)}").vectors[0], np.float32(list(map(float, fields)))
    )


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("test_glove.txt", {"no_header": True}),
        ("EN.1-10.cbow1_wind5_hs0_neg10_size300_smpl1e-05.txt", {}),
        ("lee_fasttext.vec", {}),
        ("crime-and-punishment.vec", {}),
        ("high_precision.kv.txt", {}),
        ("euclidean_vectors.bin", {"binary": True}),
        ("poincare_vectors.bin", {"binary": True}),
        ("word2vec_pre_kv_c", {}),
    ],
)
def test_gensims_samples(imported, name, options):
    model, peer = imported(Path(datapath(name))), KeyedVectors.load_word2vec_format(datapath(name), **options)
    assert model.words.all() == peer.index_to_key
    np.testing.assert_array_equal(model.vectors, peer.vectors)
