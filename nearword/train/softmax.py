"""Skip-gram and CBOW with the full softmax: p(w) = exp(u_w . h) / the sum of that over the vocabulary.

Mikolov et al. 2013, "Distributed Representations of Words and Phrases", equation 2. For skip-gram h is the
centre's input vector, and the context is predicted. For CBOW h is the sum or the mean of the context's, and the
centre is. Every step touches every output row, so steps are minibatches, with AdaGrad.
"""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from nearword.arrays import Array, Floats
from nearword.counts.cooccurrence import Window
from nearword.errors import InputError
from nearword.kernels.random import derive_seed
from nearword.train import defaults as usual
from nearword.train.sampling import Chunk, keep_chances, subsample
from nearword.train.text import Text
from nearword.train.trainer import Given, Progress, State, Training, Vectors, check_loss, diverged, moved, restore
from nearword.workspace import Workspace, slices

MOST_WORDS = 20_000
_SHARD = 256  # positions that one thread takes


@dataclass(frozen=True)
class Settings:
    dim: int
    epochs: int
    sample: float
    window: int = 5
    distance_weighting: str = "none"
    learning_rate: float = 0.1
    seed: int = 1


@dataclass(frozen=True)
class CbowSettings(Settings):
    context: str = "mean"


class Gradient(NamedTuple):
    loss: float
    inputs: Array
    outputs: Array


def gradient(inputs: Array, outputs: Array, sources: Any, targets: Any) -> Gradient:
    """A line of `sources` weights the words that make h, and a line of `targets` those that it should predict."""
    hidden, wanted, totals = sources @ inputs, targets.tocoo(), targets.sum(1)
    chances = hidden @ outputs.T
    chances -= chances.max(1, keepdims=True)
    loss = -float(wanted.data @ chances[wanted.coords])
    sums = np.exp(chances, out=chances).sum(1)
    chances *= (totals / sums)[:, None]
    np.subtract.at(chances, wanted.coords, wanted.data)
    return Gradient(loss + float(totals @ np.log(sums)), sources.T @ (chances @ outputs), chances.T @ hidden)


def _examples(chunk: Chunk, size: int, settings: Settings) -> tuple[Any, Any]:
    """The sources and the targets of the chunk's positions."""
    at, near = np.arange(chunk.first, chunk.last), Window.of(settings.window, settings.distance_weighting).left
    around = at[:, None] + np.delete(np.arange(-settings.window, settings.window + 1), settings.window)
    weights = ((chunk.lines[around] == chunk.lines[at, None]) * np.append(near[::-1], near)).astype(np.float32)
    is_paired = weights.any(1).astype(np.float32)
    if isinstance(settings, CbowSettings) and settings.context == "mean":
        weights /= np.maximum(weights.sum(1, keepdims=True), 1e-30)
    rows, used = np.nonzero(weights)
    contexts = sparse.csr_array((weights[rows, used], (rows, chunk.words[around[rows, used]])), (len(at), size))
    centres = sparse.csr_array((is_paired, chunk.words[at], np.arange(len(at) + 1)), (len(at), size))
    return (contexts, centres) if isinstance(settings, CbowSettings) else (centres, contexts)


def _step(state: State, examples: tuple[Any, Any], rate: float, workspace: Workspace) -> tuple[float, float]:
    """Returns the summed loss, and the weight of its targets."""
    sources, targets = examples

    def of(part: slice) -> Gradient:
        with np.errstate(all="ignore"):  # the loss will tell
            return gradient(state["inputs"], state["outputs"], sources[part], targets[part])

    def descend(name: str) -> None:
        slope: Floats = sum((getattr(shard, name) for shard in shards[1:]), getattr(shards[0], name))
        with np.errstate(all="ignore"):
            state[f"{name}_sums"] += slope * slope
            state[name] -= np.float32(rate) * slope / np.sqrt(state[f"{name}_sums"])

    if shards := workspace.map(of, slices(sources.shape[0], _SHARD)):
        workspace.map(descend, ["inputs", "outputs"])
    return sum(shard.loss for shard in shards), float(targets.sum())


def defaults(text: Text, given: Given, threads: int) -> Given:
    epochs = usual.clamp(5 * (100_000 / text.counts.sum()) ** 0.5, 2, 40)
    return {"dim": min(usual.dim(text.counts), 100), "epochs": epochs, "sample": usual.sample(text.counts)}


def train(text: Text, settings: Settings, workspace: Workspace, saved: State | None = None) -> Training:
    size, tokens = len(text.words), int(text.counts.sum())
    if size > MOST_WORDS:
        raise InputError(
            f"The full softmax takes up to {MOST_WORDS:,} words, and this text has {size:,}. Set max_vocabulary."
        )
    start = (np.random.default_rng(settings.seed).random((size, settings.dim), np.float32) - 0.5) / settings.dim
    done, losses = np.zeros((), np.int64), np.zeros((settings.epochs, 2))
    state: State = {"inputs": start.copy(), "outputs": np.zeros_like(start), "steps": done, "losses": losses}
    state |= {f"{name}_sums": np.full_like(start, 1e-3) for name in ("inputs", "outputs")}
    restore(state, saved)
    keep, spans = (
        keep_chances(text.counts, settings.sample),
        slices(len(text.tokens), usual.clamp(tokens // 50, 32, 2048)),
    )
    with threadpool_limits(1):
        for epoch in range(int(done) // len(spans), settings.epochs):
            order = np.random.default_rng([settings.seed, epoch]).permutation(len(spans))
            for index in order[int(done) % len(spans) :].tolist():
                chunk = subsample(text.tokens, spans[index], keep, derive_seed(settings.seed, epoch), settings.window)
                losses[epoch] += _step(state, _examples(chunk, size, settings), settings.learning_rate, workspace)
                means = losses[:, 0] / np.maximum(losses[:, 1], 1e-30)
                check_loss(means[epoch], 1 + math.log(size), epoch + 1)
                done += 1
                epochs = int(done) / len(spans)
                yield Progress(
                    "training",
                    epochs / settings.epochs,
                    int(epochs * tokens),
                    tuple(means[: int(epochs)].tolist()),
                    state,
                )
    if not np.abs(state["outputs"]).max() < 1e6:  # a huge step can land on a loss of zero
        raise diverged(settings.epochs)
    trained = moved(start, state["inputs"], settings.epochs, "Raise epochs or learning_rate.")
    return Vectors(state["inputs"], trained, {"outputs": state["outputs"]})
