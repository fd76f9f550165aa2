"""Sweeps: a grid of training jobs, ranked on datasets."""

import json
import math
from itertools import product
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from nearword_client.schemas.common import ALIAS, Answer, Corpora, Name, Reference, Request, example
from nearword_client.schemas.evaluation import MAX_RANKED, Standing
from nearword_client.schemas.parameters import PARAMETERS, checked_params


class Sweeping(Request):
    model_config = example(
        corpus="wiki", model="trials", algorithms=["skipgram", "glove"], grid={"window": [2, 5, 10]},
        datasets=["simlex999"], alias="best",
    )  # fmt: skip

    corpus: Corpora
    model: Name
    """Each trial becomes a version of this name."""
    algorithms: list[str] = Field(["skipgram"], min_length=1, max_length=20)
    grid: dict[str, Annotated[list[Any], Field(min_length=1)]] = Field(default_factory=dict, max_length=30)
    """Values to try in every combination. A parameter applies to the algorithms that have it."""
    params: dict[str, Any] = Field(default_factory=dict, max_length=30)
    """What all trials share."""
    datasets: list[Reference] = Field(min_length=1, max_length=100)
    """Trials are ranked by their mean score on these."""
    alias: str | None = Field(None, pattern=f"^{ALIAS}$")
    """Point this alias of `model` at the winner."""

    def trials(self) -> list[dict[str, Any]]:
        """The algorithm and parameters of each, without repeats."""
        found: dict[str, dict[str, Any]] = {}
        for algorithm in self.algorithms:
            values = {name: [value] for name, value in self.params.items()} | self.grid
            values = {name: each for name, each in values.items() if name in PARAMETERS.get(algorithm, ())}
            if len(found) + math.prod(map(len, values.values())) > MAX_RANKED:
                raise ValueError(f"a sweep has at most {MAX_RANKED} trials")
            for chosen in product(*values.values()):
                trial = {"algorithm": algorithm} | checked_params(algorithm, dict(zip(values, chosen, strict=True)))
                found[json.dumps(trial, sort_keys=True)] = trial
        return list(found.values())

    @model_validator(mode="after")
    def _runnable(self) -> Self:
        self.trials()
        for name in [*self.grid, *self.params]:
            if not any(name in PARAMETERS[algorithm] for algorithm in self.algorithms):
                raise ValueError(f"none of the algorithms has a parameter {name!r}")
            if name in self.grid and name in self.params:
                raise ValueError(f"{name!r} is in both grid and params")
        return self


class Trial(Standing):
    params: dict[str, Any]
    scores: dict[str, float]
    """On the common rows of each dataset. `score` is their mean."""


class FailedTrial(Answer):
    job: str
    params: dict[str, Any]
    reason: str


class Sweep(Answer):
    """The result of a sweep's job."""

    model: str
    """The winner."""
    alias: str | None
    items: list[Trial]
    """Best first."""
    common: dict[str, int]
    """For each dataset, the rows that every trial covers."""
    failed: list[FailedTrial]
