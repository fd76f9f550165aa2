"""What every writer takes and gives."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from nearword.arrays import Floats
from nearword.errors import InputError
from nearword.model.stored import Model
from nearword.workspace import slices

_MOST_DENSE = 50_000_000
_SEPARATORS = re.compile(r"[ \t\r\v\f\0]")


@dataclass
class Export:
    """The API's `Export` describes the options."""

    model: Model
    limit: int | None = None
    k: int = 10
    min_score: float | None = None
    min_count: int | None = None
    deny: Sequence[str] = ()
    changed: dict[str, str] = field(default_factory=dict)  # known before the first byte is written

    @property
    def size(self) -> int:
        return min(len(self.model.words), self.limit or 2**62)

    @cached_property
    def vectors(self) -> Floats:
        if self.model.is_sparse and self.size * self.model.vectors.shape[1] > _MOST_DENSE:
            raise InputError(
                f"This format would spell out over {_MOST_DENSE:,} numbers of a sparse model, nearly all zero. "
                "Use npz, nearword or a table of neighbours, or set limit."
            )
        return self.model.vectors[: self.size]

    def words(self) -> list[str]:
        return self.model.words.between(0, self.size)

    def parts(self) -> list[slice]:
        """Small enough that writing one holds up no query."""
        return slices(len(self.vectors), 1 + (1 << 18) // self.vectors.shape[1])

    def respelt(self, unfit: re.Pattern[str], mend: Callable[[str], str]) -> list[str]:
        """The words, with those that the format cannot hold changed, and still distinct."""
        words, taken = self.words(), set[str]()
        for n, word in enumerate(words if unfit.search("\n".join(words)) else ()):
            if unfit.search(word):
                new = mend(word)
                while new in taken or self.model.words.find(new) is not None:
                    new += "_"
                taken.add(new)
                words[n] = self.changed[word] = new
        return words

    def unspaced(self) -> list[str]:
        return self.respelt(_SEPARATORS, lambda word: _SEPARATORS.sub("_", word))


class Spool(io.RawIOBase):
    """A file for a library to write to, which hands on what it was given."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._parts.append(bytes(data))
        return len(self._parts[-1])

    def drain(self) -> Iterator[bytes]:
        data, self._parts = b"".join(self._parts), []
        if data:
            yield data
