"""The part that each character plays in a token. A tokeniser is a table of these classes."""

import sys
from functools import cache

import numpy as np
import regex

from nearword.arrays import Bytes
from nearword.text.tokenizer import INVISIBLE

# Classes that start a token.
LETTER, DIGIT = 0, 1
RUN = 2  # joins only its own class: a katakana word, a flag
ALONE = 3  # a token by itself: scripts written without spaces, and emoji
# Classes that can only continue one.
MARK = 4
BETWEEN_LETTERS = 5  # don't, col·legi
BETWEEN_DIGITS = 6  # 3.14, 1,000
SUFFIX = 7  # c++, c#
# Classes that never belong to one.
OTHER, SPACE = 8, 9

_SPACE = r"\s\x1c-\x1f"
_MARK = r"\p{M}\p{Emoji_Modifier}\u200c\u200d\uff9e\uff9f\U000e0020-\U000e007f" + INVISIBLE
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Ideographic}\p{Yi}\p{Line_Break=Complex_Context}"

# For each tokeniser: the class of most characters, then the exceptions. Later entries win.
_TABLES = {
    "whitespace": (LETTER, [(SPACE, _SPACE)]),
    "items": (LETTER, [(SPACE, r"\t\n")]),
    "characters": (ALONE, [(MARK, _MARK), (SPACE, _SPACE + r"\u200b")]),
    "words": (
        OTHER,
        [
            (LETTER, r"\p{L}\p{Nl}\p{No}_"),
            (DIGIT, r"\p{Nd}"),
            (ALONE, rf"[[{_UNSPACED}]&&[\p{{L}}\p{{Nl}}]]\p{{Emoji_Presentation}}\u2764"),
            (RUN, r"[\p{Katakana}&&\p{L}]\u30fc\uff70\p{Regional_Indicator}"),
            (MARK, _MARK),
            (BETWEEN_LETTERS, r"'\u2019\u00b7\u05f3\u05f4"),
            (BETWEEN_DIGITS, r".,\u066b\u066c"),
            (SUFFIX, "+#"),
            (SPACE, _SPACE),
        ],
    ),
}


@cache
def character_classes(kind: str) -> Bytes:
    """The class of every code point under the tokeniser `kind`."""
    usual, exceptions = _TABLES[kind]
    everything = np.arange(sys.maxunicode + 1, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    table = np.full(len(everything), usual, np.uint8)
    for value, members in exceptions:
        for run in regex.finditer(f"(?V1)[{members}]+", everything):
            table[run.start() : run.end()] = value
    return table
