"""What every trainer takes and gives.

A trainer is a generator function. It yields a `Progress` after each round and returns its `Vectors`.
Given the `state` of a `Progress`, it carries on from there, to the same bytes.
"""

import math
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, cast

import numpy as np

from nearword.arrays import Array, Flags, Floats
from nearword.errors import InputError

type State = dict[str, Array]
type Given = dict[str, Any]  # settings by name


@dataclass(frozen=True)
class Progress:
    phase: str
    fraction: float  # of this phase
    words: int | None = None  # corpus tokens covered in this phase, over all epochs
    losses: tuple[float, ...] = ()  # the mean of each finished epoch
    state: State | None = None  # live arrays: save them before asking for the next round


@dataclass(frozen=True)
class Vectors:
    words: Any  # a row for each word: float32, dense or in a SciPy CSR array
    trained: Flags  # false for a word whose row learnt nothing
    per_word: dict[str, Array] = field(default_factory=dict)  # more matrices with a row for each word
    shared: dict[str, Array] = field(default_factory=dict)  # and those without, such as subword rows
    losses: tuple[float, ...] = ()
    labels: Sequence[str] = ()  # of a sparse matrix's columns, or of the documents that have vectors too
    files: dict[str, bytes] = field(default_factory=dict)


type Training = Generator[Progress, None, Vectors]


def reporting[T](fractions: Generator[float, None, T], phase: str, tokens: int) -> Generator[Progress, None, T]:
    """Report a computation that yields the fraction done as one phase over `tokens` tokens."""
    yield Progress(phase, 0, 0)
    while True:
        try:
            fraction = next(fractions)
        except StopIteration as stop:
            return cast(T, stop.value)
        yield Progress(phase, fraction, int(fraction * tokens))


def finish(training: Training, report: Callable[[Progress], object] = id) -> Vectors:
    """Run a trainer to its end."""
    losses: tuple[float, ...] = ()
    while True:
        try:
            progress = next(training)
        except StopIteration as stop:
            return replace(cast(Vectors, stop.value), losses=losses)
        losses = progress.losses
        report(progress)


def restore(state: State, saved: State | None) -> None:
    for name, array in (saved or {}).items():
        state[name][...] = array


def diverged(epoch: int) -> InputError:
    return InputError(f"Training diverged in epoch {epoch}. Lower learning_rate.")


def check_loss(loss: float, untrained: float, epoch: int) -> None:
    """Stop a run whose loss is far above that of vectors that know nothing."""
    if not math.isfinite(loss) or loss > 3 * untrained:
        raise diverged(epoch)


def moved(start: Floats, end: Floats, epochs: int, fix: str) -> Flags:
    """Which rows left their random start, which is overwritten.

    Refuses a run whose vectors are still mostly that start, or blew up after its last loss was measured.
    """
    size = np.einsum("ij,ij->", start, start)
    start -= end
    steps = np.einsum("ij,ij->i", start, start)
    if not steps.max() < 1e12:
        raise diverged(epochs)
    if steps.sum() < 0.01 * size:
        raise InputError(f"The vectors hardly left their random start: the text is too small for these settings. {fix}")
    return np.asarray(steps != 0)
