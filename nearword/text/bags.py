"""Texts that arrive with a query, tokenised as a corpus is."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nearword.arrays import BREAK, Ids, Longs
from nearword.text.characters import character_classes
from nearword.text.intern import Interner
from nearword.text.phrases import Phrases
from nearword.text.split import Splitter
from nearword.text.tokenizer import Tokenizer
from nearword.words import Words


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


def join_phrases(bags: Bags, tokenizer: Tokenizer, phrases: Phrases, known: Words) -> Bags:
    """A phrase that is too rare to be among the `known` words stays apart."""
    words, numbers, ids, starts = list(map(tokenizer.normalize, bags.spellings)), dict[str, int](), list[int](), [0]
    for start, stop in pairwise(bags.starts):
        for token, parts in phrases.join([words[n] for n in bags.ids[start:stop].tolist()]):
            kept = parts if len(parts) == 1 or known.find(token) is None else [token]
            ids += [numbers.setdefault(each, len(numbers)) for each in kept]
        starts.append(len(ids))
    return Bags(list(numbers), np.array(ids, np.int32), np.array(starts))
