"""The table of algorithms, and the way from a partial request to a trainer's settings."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, NamedTuple

from nearword.train import cbow, defaults, fasttext, glove, ppmi_svd, skipgram, word2vec
from nearword.train.text import Census, Text, select_words
from nearword.train.trainer import Given, State, Training
from nearword.workspace import Workspace


class Algorithm(NamedTuple):
    settings: Callable[..., Any]
    defaults: Callable[[Text, Given, int], Given]
    train: Callable[[Text, Any, Workspace, State | None], Training]


ALGORITHMS = {
    "skipgram": Algorithm(word2vec.Settings, skipgram.defaults, skipgram.train),
    "cbow": Algorithm(word2vec.Settings, cbow.defaults, cbow.train),
    "fasttext": Algorithm(fasttext.Settings, fasttext.defaults, fasttext.train),
    "glove": Algorithm(glove.Settings, glove.defaults, glove.train),
    "ppmi-svd": Algorithm(ppmi_svd.Settings, ppmi_svd.defaults, ppmi_svd.train),
}


class Plan(NamedTuple):
    algorithm: Algorithm
    text: Text
    settings: Any
    params: Given  # every resolved parameter: given again, these reproduce the vectors

    def train(self, workspace: Workspace, saved: State | None = None) -> Training:
        return self.algorithm.train(self.text, self.settings, workspace, saved)


def plan(name: str, census: Census, given: Given, workspace: Workspace) -> Plan:
    algorithm, rest = ALGORITHMS[name], dict(given)
    vocabulary = {
        "min_count": rest.pop("min_count", None) or defaults.min_count(census.counts),
        "max_vocabulary": rest.pop("max_vocabulary", None),
    }
    text = select_words(census, vocabulary["min_count"], vocabulary["max_vocabulary"], workspace)
    settings = algorithm.settings(**{"seed": 1} | algorithm.defaults(text, rest, workspace.threads) | rest)
    return Plan(algorithm, text, settings, asdict(settings) | vocabulary)
