"""The phrases of a corpus, which its models apply to queries too."""

from pathlib import Path
from typing import NamedTuple, Self

import orjson

FILE = "phrases.json"


class Phrase(NamedTuple):
    first: str
    second: str
    occurrences: int
    score: float


class Phrases:
    def __init__(self, passes: list[list[Phrase]]) -> None:
        self.passes = passes
        self._pairs = [{(first, second) for first, second, _, _ in found} for found in passes]

    @classmethod
    def open(cls, folder: Path) -> Self | None:
        if not (folder / FILE).exists():
            return None
        return cls([[Phrase(*each) for each in found] for found in orjson.loads((folder / FILE).read_bytes())])

    def save(self, folder: Path) -> None:
        (folder / FILE).write_bytes(orjson.dumps(self.passes, default=tuple))

    def join(self, words: list[str]) -> list[tuple[str, list[str]]]:
        """Each token after all passes, with the words that it stands for. A pass joins from the left."""
        tokens = [(word, [word]) for word in words]
        for pairs in self._pairs:
            joined, is_free = list[tuple[str, list[str]]](), False
            for token, parts in tokens:
                if is_free and (joined[-1][0], token) in pairs:
                    joined[-1], is_free = (f"{joined[-1][0]}_{token}", joined[-1][1] + parts), False
                else:
                    joined.append((token, parts))
                    is_free = True
            tokens = joined
        return tokens
