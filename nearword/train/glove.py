"""GloVe: minimise the sum over cells of f(X_ij) (w_i . c_j + b_i + b'_j - log X_ij)^2.

Pennington, Socher and Manning 2014, "GloVe: Global Vectors for Word Representation", equation 8.
A word's vector is w + c. The biases ride in two extra columns: [b, 1, w] . [1, b', c].

The C tool keeps an AdaGrad sum for every number; here a row has one. A register's worth of cells is
scored before any of them is applied.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nearword.arrays import Array, Floats, Longs
from nearword.counts.cooccurrence import Window
from nearword.errors import InputError
from nearword.kernels.jit import inlined, kernel
from nearword.kernels.rows import address, aligned_rows
from nearword.kernels.simd import (
    BYTES,
    LANES,
    Address,
    Lanes,
    fma,
    load,
    opaque,
    prefetch,
    root,
    splat,
    store,
    subtotals,
    totals,
)
from nearword.train import defaults as usual
from nearword.train.glove_cells import Grid, build_grid
from nearword.train.text import Text
from nearword.train.trainer import Given, Progress, State, Training, Vectors, check_loss, moved, restore
from nearword.workspace import Workspace, even_shares

_ENERGY = 0.03  # stands for the mean square of a row's numbers, in its AdaGrad sum
_MOST_SMOOTHED_WORDS = 5000


@dataclass(frozen=True)
class Settings:
    dim: int
    window: int
    distance_weighting: str
    x_max: float
    smoothing: float
    epochs: int
    learning_rate: float
    seed: int


class Side(NamedTuple):
    """The word rows or the context rows, by part and then by place in the part."""

    rows: Floats
    sums: Floats  # AdaGrad's
    free: Floats  # a register of ones, with a zero for the column that stays 1


@inlined
def _four_dots(cells: Array, n: int, words: Address, contexts: Address, stride: int) -> Lanes:
    last = len(cells) - 1
    p, q, r, s = cells[min(n, last)], cells[min(n + 1, last)], cells[min(n + 2, last)], cells[min(n + 3, last)]
    a = b = c = d = splat(0.0)
    at = 0
    while at < stride:
        w, k = words + at, contexts + at
        a = fma(load(w + p.word * stride), load(k + p.context * stride), a)
        b = fma(load(w + q.word * stride), load(k + q.context * stride), b)
        c = fma(load(w + r.word * stride), load(k + r.context * stride), c)
        d = fma(load(w + s.word * stride), load(k + s.context * stride), d)
        at = opaque(at + BYTES)
    return subtotals((a, b, c, d))


@inlined
def _dots(cells: Array, n: int, words: Address, contexts: Address, stride: int) -> Lanes:
    """w . c for the LANES cells from n on."""
    a = c = _four_dots(cells, n, words, contexts, stride)
    b = d = _four_dots(cells, n + 4, words, contexts, stride)
    if LANES == 16:
        c, d = _four_dots(cells, n + 8, words, contexts, stride), _four_dots(cells, n + 12, words, contexts, stride)
    return totals(a, b, c, d)


@inlined
def _swap_steps(word: Address, a: Lanes, context: Address, b: Lanes, coming: tuple[Address, Address], at: int) -> None:
    """One register of each row. The same part of two `coming` rows loads meanwhile."""
    w, c = load(word + at), load(context + at)
    store(word + at, fma(a, c, w))
    store(context + at, fma(b, w, c))
    prefetch(coming[0] + at)
    prefetch(coming[1] + at)


@inlined
def _size_steps(cells: Array, one: Side, other: Side, rate: np.float32, scratch: Floats) -> float:
    """From the cells' dot products in line 0, their steps for the words and the contexts in lines 1 and 2."""
    loss = 0.0
    for n in range(len(cells)):
        cell = cells[n]
        error = scratch[0, n] - cell.log
        slope = cell.weight * error
        loss += slope * error
        one.sums[cell.word] += np.float32(_ENERGY) * slope * slope
        other.sums[cell.context] += np.float32(_ENERGY) * slope * slope
        scratch[0, n], scratch[1, n], scratch[2, n] = slope, one.sums[cell.word], other.sums[cell.context]
    for line in (1, 2):
        store(address(scratch, line), splat(-rate) * load(address(scratch, 0)) / root(load(address(scratch, line))))
    return loss


@inlined
def _train_block(cells: Array, one: Side, other: Side, rate: np.float32, scratch: Floats) -> float:
    words, contexts, stride = address(one.rows, 0), address(other.rows, 0), one.rows.strides[0]
    word_free, context_free = load(address(one.free, 0)), load(address(other.free, 0))
    loss = 0.0
    for first in range(0, len(cells), LANES):
        store(address(scratch, 0), _dots(cells, first, words, contexts, stride))
        loss += _size_steps(cells[first : first + LANES], one, other, rate, scratch)
        for n in range(first, min(first + LANES, len(cells))):
            cell, ahead = cells[np.uint64(n)], cells[np.uint64(min(n + LANES, len(cells) - 1))]
            a, b = splat(scratch[1, np.uint64(n - first)]), splat(scratch[2, np.uint64(n - first)])
            word, context = words + cell.word * stride, contexts + cell.context * stride
            coming = words + ahead.word * stride, contexts + ahead.context * stride
            _swap_steps(word, a * word_free, context, b * context_free, coming, 0)
            at = BYTES
            while at < stride:
                _swap_steps(word, a, context, b, coming, at)
                at = opaque(at + BYTES)
    return loss


@kernel
def _train_blocks(
    grid: Grid, blocks: Longs, one: Side, other: Side, rate: float, losses: Array, scratch: Floats
) -> None:
    for block in blocks:
        a, b = divmod(block, grid.parts)
        cells = grid.cells[grid.starts[block] : grid.starts[block + 1]]
        sides = Side(one.rows[a], one.sums[a], one.free), Side(other.rows[b], other.sums[b], other.free)
        losses[a] += _train_block(cells, sides[0], sides[1], np.float32(rate), scratch)


def _new_side(size: int, parts: int, settings: Settings, constant: int) -> Side:
    places, dim = -(-size // parts), settings.dim
    rows = aligned_rows(parts * places, dim + 2)
    rows[:, 2 : dim + 2] = (
        np.random.default_rng([settings.seed, constant]).random((len(rows), dim), np.float32) - 0.5
    ) / dim
    free = np.ones(LANES, np.float32)
    rows[:, constant], free[constant] = 1, 0
    return Side(rows.reshape(parts, places, -1), np.ones((parts, places), np.float32), free)


def _by_word(side: Side, size: int) -> Floats:
    return side.rows.swapaxes(0, 1).reshape(-1, side.rows.shape[2])[:size].copy()


def train_epoch(grid: Grid, words: Side, contexts: Side, rate: float, order: Longs, workspace: Workspace) -> float:
    """Train each diagonal of blocks and its mirror image, in `order`. Returns the summed loss."""
    parts, sizes, losses = np.arange(grid.parts), np.diff(grid.starts), np.zeros(grid.parts)
    for turn in order.tolist():
        mirrored, shift = divmod(turn, grid.parts)
        one, other = (contexts, words) if mirrored else (words, contexts)
        blocks = parts * grid.parts + (parts + shift) % grid.parts
        shares = even_shares(np.append(0, np.cumsum(sizes[blocks])), workspace.threads)
        workspace.map(
            lambda call: _train_blocks(*call, np.ones((3, LANES), np.float32)),
            [(grid, blocks[share], one, other, rate, losses) for share in shares],
        )
    return float(losses.sum())


def defaults(text: Text, given: Given, threads: int) -> Given:
    tokens, is_small = int(text.counts.sum()), len(text.words) <= 1000
    most_epochs = max(60, 20_000_000 // len(text.words) ** 2) if is_small else 200  # smoothing fills every cell
    return {
        "dim": usual.dim(text.counts),
        "window": 10,
        "distance_weighting": "harmonic",
        "seed": 1,
        "x_max": 100.0 if tokens > 500_000_000 else 10.0,
        # GloVe learns nothing from pairs that never occur, yet in a small vocabulary they say the most.
        "smoothing": 0.1 if is_small else 0.0,
        "epochs": min(2 * usual.epochs(text.counts), most_epochs),
        "learning_rate": 0.2,
    }


def train(text: Text, settings: Settings, workspace: Workspace, saved: State | None = None) -> Training:
    size, columns = len(text.words), slice(2, settings.dim + 2)
    if settings.smoothing and size > _MOST_SMOOTHED_WORDS:
        raise InputError(
            f"smoothing fills every cell, so it takes at most {_MOST_SMOOTHED_WORDS} words, and this text has "
            f"{size}. Set smoothing to 0, or set max_vocabulary."
        )
    yield Progress("counting", 0)
    window = Window.of(settings.window, settings.distance_weighting)
    grid = build_grid(text, window, settings.x_max, settings.smoothing, settings.seed, workspace)
    words, contexts = (_new_side(size, grid.parts, settings, constant) for constant in (1, 0))
    start = _by_word(words, size)[:, columns] + _by_word(contexts, size)[:, columns]
    done, losses = np.zeros((), np.int64), np.zeros(settings.epochs)
    state: State = {"words": words.rows, "word_sums": words.sums, "contexts": contexts.rows}
    state |= {"context_sums": contexts.sums, "epochs": done, "losses": losses}
    restore(state, saved)
    untrained = max(float(np.einsum("i,i,i", grid.cells["weight"], grid.cells["log"], grid.cells["log"])), 1e-3)
    yield Progress("training", int(done) / settings.epochs, int(done) * int(text.counts.sum()))
    for epoch in range(int(done), settings.epochs):
        order = np.random.default_rng([settings.seed, epoch, 2]).permutation(2 * grid.parts)
        loss = train_epoch(grid, words, contexts, settings.learning_rate, order, workspace) / 2
        check_loss(loss, untrained, epoch + 1)
        losses[epoch] = loss / len(grid.cells) / 2  # the C tool's "cost"
        done += 1
        finished = tuple(losses[: epoch + 1].tolist())
        yield Progress("training", (epoch + 1) / settings.epochs, (epoch + 1) * int(text.counts.sum()), finished, state)

    w, c = _by_word(words, size), _by_word(contexts, size)
    with np.errstate(invalid="ignore"):  # `moved` reports it
        vectors = w[:, columns] + c[:, columns]
    trained = moved(start, vectors, settings.epochs, "Raise epochs or learning_rate, or lower x_max.")
    return Vectors(vectors, trained, {"outputs": c[:, columns], "biases": np.stack([w[:, 0], c[:, 1]], 1)})
