"""Close spellings of an unknown word."""

from rapidfuzz import process
from rapidfuzz.distance import OSA

from nearword.model.stored import Model

_CANDIDATES = 100_000  # the most frequent words


def close_spellings(model: Model, word: str) -> list[str]:
    """Up to five words, by fewest edits and then by frequency. Other cases of the word come first."""
    cases = [case for case in (word.lower(), word.title(), word.upper()) if model.words.find(case) is not None]
    spelt = model.tokenizer.normalize(word)
    edits = 1 if len(spelt) < 5 else 2
    near = process.extract(spelt, model.words.between(0, _CANDIDATES), scorer=OSA.distance, score_cutoff=edits, limit=5)
    return list(dict.fromkeys([*cases, *(found for found, _, _ in near)]))[:5]
