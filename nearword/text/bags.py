"""Texts that arrive with a query, tokenised as a corpus is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nearword.arrays import BREAK, Ids, Longs
from nearword.text.characters import character_classes
from nearword.text.intern import Interner
from nearword.text.split import Splitter


class Bags(NamedTuple):
    """Text i is the spellings `ids[starts[i]:starts[i + 1]]`."""

    spellings: list[str]
    ids: Ids
    starts: Longs


def split_texts(texts: Sequence[str], kind: str) -> Bags:
    lines = [text.encode(errors="replace") + b"\n" for text in texts]
    splitter, interner = Splitter(character_classes(kind), "document"), Interner()
    spans, ends = splitter.split(b"".join(lines), np.cumsum([len(line) for line in lines]))
    ids = interner.intern(spans)
    before = np.append(0, np.cumsum(ids != BREAK))
    return Bags(interner.spellings().split("\n")[:-1], ids[ids != BREAK], before[np.append(0, ends)])
