"""The table of algorithms, and the way from a partial request to a trainer's settings."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np

from nearword.arrays import BREAK
from nearword.errors import InputError
from nearword.train import (
    cbow,
    defaults,
    fasttext,
    glove,
    lsa,
    memory,
    ppmi_svd,
    skipgram,
    softmax,
    word2vec,
)
from nearword.train import count_models as counted
from nearword.train import random_projection as projection
from nearword.train.memory import Memory, Need
from nearword.train.text import Census, Text, select_words
from nearword.train.trainer import Given, State, Training
from nearword.workspace import Workspace

_WIDEST = 1000


class Algorithm(NamedTuple):
    settings: Callable[..., Any]
    defaults: Callable[[Text, Given, int], Given]
    train: Callable[[Text, Any, Workspace, State | None], Training]
    memory: Callable[[Text, Any], Need]
    uses_windows: Callable[[Given], bool] = lambda _: True
    is_sparse: bool = False


def _never(_: Given) -> bool:
    return False


ALGORITHMS = {
    "skipgram": Algorithm(word2vec.Settings, skipgram.defaults, skipgram.train, memory.word2vec),
    "cbow": Algorithm(word2vec.Settings, cbow.defaults, cbow.train, memory.word2vec),
    "fasttext": Algorithm(fasttext.Settings, fasttext.defaults, fasttext.train, memory.fasttext),
    "glove": Algorithm(glove.Settings, glove.defaults, glove.train, memory.glove),
    "ppmi-svd": Algorithm(ppmi_svd.Settings, ppmi_svd.defaults, ppmi_svd.train, memory.factorised),
    "skipgram-softmax": Algorithm(softmax.Settings, softmax.defaults, softmax.train, memory.softmax),
    "cbow-softmax": Algorithm(softmax.CbowSettings, softmax.defaults, softmax.train, memory.softmax),
    "random-projection": Algorithm(projection.Settings, projection.defaults, projection.train, memory.factorised),
    "lsa": Algorithm(lsa.Settings, lsa.defaults, lsa.train, memory.lsa, _never),
    "one-hot": Algorithm(counted.NoSettings, counted.no_defaults, counted.one_hot, memory.one_hot, _never, True),
    "counts": Algorithm(
        counted.CountSettings, counted.count_defaults, counted.counts, memory.sparse, counted.is_word_word, True
    ),
    "tfidf": Algorithm(counted.NoSettings, counted.no_defaults, counted.tfidf, memory.sparse, _never, True),
    "ppmi": Algorithm(counted.PpmiSettings, counted.ppmi_defaults, counted.ppmi, memory.sparse, is_sparse=True),
}


class Plan(NamedTuple):
    algorithm: Algorithm
    text: Text
    settings: Any
    params: Given  # every resolved parameter: given again, these reproduce the vectors
    memory_limit: int

    def train(self, workspace: Workspace, saved: State | None = None) -> Training:
        workspace.budget.reserve(self.algorithm.memory(self.text, self.settings).fixed)
        return self.algorithm.train(self.text, self.settings, workspace, saved)

    def memory(self) -> Memory:
        """An estimate of the run's peak, and what to lower if that is too much."""
        fixed, spilling, advice = self.algorithm.memory(self.text, self.settings)
        return Memory(max(fixed, min(fixed + spilling, self.memory_limit)), advice)


def _whole_lines(text: Text) -> Given:
    """`window="line"`: wide enough for the longest line, and blind to the order within it."""
    longest = int(np.diff(np.flatnonzero(text.tokens == BREAK), prepend=-1).max()) - 1
    if longest > _WIDEST + 1:
        raise InputError(f"window=line takes lines of up to {_WIDEST + 1:,} words, and one has {longest:,}.")
    return {"window": longest - 1, "distance_weighting": "none"}


def plan(name: str, census: Census, given: Given, workspace: Workspace) -> Plan:
    algorithm, rest = ALGORITHMS[name], dict(given)
    if limit := rest.pop("memory_limit", None):
        workspace.budget.limit_to(limit)
    min_count = rest.pop("min_count", None) or (1 if algorithm.is_sparse else defaults.min_count(census.counts))
    most, stop_words = rest.pop("max_vocabulary", None), rest.pop("stop_words", None)
    text = select_words(census, min_count, most, workspace, stop_words or 0, algorithm.uses_windows(rest))
    if rest.get("window") == "line":
        del rest["window"]
        rest = _whole_lines(text) | rest
    settings = algorithm.settings(**algorithm.defaults(text, rest, workspace.cores()) | rest)
    params = asdict(settings) | {"min_count": min_count, "max_vocabulary": most, "stop_words": stop_words}
    need = algorithm.memory(text, settings)
    if limit and (least := need.fixed + workspace.budget.held) > limit:
        raise InputError(
            f"memory_limit is {limit:,} bytes, and about {least:,} of this job's cannot go to disk. "
            f"Raise it, or make the job smaller. {need.advice}"
        )
    resolved = {name: value for name, value in params.items() if value is not None}
    return Plan(algorithm, text, settings, resolved, workspace.budget.limit)
