"""Word sets as flags over a model's rows, worked out once for each revision of a set."""

import time
from typing import NamedTuple
from weakref import WeakKeyDictionary

from app.cache import FRESH_SECONDS
from nearword.arrays import Flags
from nearword.model.stored import Model
from store.word_sets import WordSets

_MOST_SETS = 64  # for each model


class _Mask(NamedTuple):
    number: int
    flags: tuple[Flags, int]
    expires: float


class Masks:
    def __init__(self, sets: WordSets) -> None:
        self._sets = sets
        self._by_model: WeakKeyDictionary[Model, dict[str, _Mask]] = WeakKeyDictionary()

    def flags(self, model: Model, name: str) -> tuple[Flags, int]:
        """As `Model.flags`. Threads may race here: each then does the work, and either result is right."""
        masks, now = self._by_model.get(model, {}), time.monotonic()
        mask = masks.get(name)
        if mask and now < mask.expires:
            return mask.flags
        if mask is None or mask.number != self._sets.get(name).number:
            stored = self._sets.get(name, with_words=True)
            mask = _Mask(stored.number, model.flags(stored.words), 0)
        others = [item for item in masks.items() if item[0] != name][1 - _MOST_SETS :]
        self._by_model[model] = dict([*others, (name, mask._replace(expires=now + FRESH_SECONDS))])
        return mask.flags
