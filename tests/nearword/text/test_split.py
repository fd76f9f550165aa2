import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nearword.text.characters import character_classes
from nearword.text.split import Splitter
from nearword.text.tokenizer import Tokenizer


def split(*blocks, kind="words", boundary="line"):
    """The tokens, with an empty string where a window ends."""
    splitter, tokens = Splitter(character_classes(kind), boundary), []
    for block in (*blocks, "\n"):
        (text, starts, lengths), _ = splitter.split(block.encode(), np.zeros(0, np.int64))
        tokens += [text[at : at + size].tobytes().decode() for at, size in zip(starts, lengths, strict=True)]
    return tokens


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("किताब पानी", "किताब पानी"),
        ("caf\u00e9 cafe\u0301", "café café"),
        ("forêt fort kır kir maße masse", "forêt fort kır kir maße masse"),
        ("don't don’t col·legi 3.14", "don't don't col·legi 3.14"),
        ("c++, c#; C.", "c++ c# c"),
        ("ſhall ﬁne hy\u00adphen", "shall fine hyphen"),
        ("我爱北京abc", "我 爱 北 京 abc"),
        ("'Tis (quoted) well-known, end.Start", "tis quoted well known end start"),
        ("İstanbul ΟΔΟΣ x²", "istanbul οδος x²"),
        ("new_york a+b 1,000", "new_york a b 1,000"),
    ],
)
def test_words(text, words):
    assert [Tokenizer().normalize(token) for token in split(text) if token] == words.split()


def test_whitespace_keeps_tokens_verbatim():
    assert split("SKU-12/b\t007 <unk> </s>", kind="whitespace") == ["SKU-12/b", "007", "<unk>", "</s>", ""]


def test_characters_keep_their_marks():
    assert split("ab e\u0301!", kind="characters") == ["a", "b", "e\u0301", "!", ""]


@pytest.mark.parametrize(("boundary", "tokens"), [("line", "a||b||c|"), ("paragraph", "a|b||c"), ("document", "a|b|c")])
def test_the_boundary_says_what_ends_a_window(boundary, tokens):
    assert "|".join(split("a\nb\n \nc", boundary=boundary)) == tokens


@given(st.text())
def test_whitespace_agrees_with_python(text):
    assert [token for token in split(text, kind="whitespace") if token] == text.split()


@given(st.lists(st.text("aé1.'+#\n 北ア\u0301", max_size=20), max_size=8), st.sampled_from(["line", "paragraph"]))
def test_blocks_may_be_cut_anywhere(blocks, boundary):
    assert split(*blocks, boundary=boundary) == split("".join(blocks), boundary=boundary)
