"""The merge of what replicas learnt side by side: near to what they would have learnt one after the other.

Where the loss is flat, one replica's step leaves the next one's gradient as it was, so steps add up. Where it
is steep, each replica goes all the way to the minimum, so steps must be averaged. With x the learning rate times
the curvature that a row meets in the whole round, the sum of n steps is scaled by (1 + x / n) / (1 + x).
Curvature differs a hundredfold between directions, so the steepest few are scaled one by one.

The steepest of all is the mean vector, along which the loss is far from quadratic. There the steps d are
scaled by sum(d^2) / sum(d)^2, which averages those that agree and keeps the noise of those that do not.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nearword.arrays import Floats, Ids, Longs
from nearword.kernels.jit import inlined, kernel
from nearword.kernels.rows import add_row, address, aligned_rows, clear_row, copy_row, dot_rows, fetch_row
from nearword.kernels.simd import Address, splat
from nearword.workspace import Workspace

_DIRECTIONS = 16
_SPARE = 8  # more directions, which make those converge
_BLOCK = 256  # rows whose sums stay in cache while every replica's steps stream past
_NEARLY_WHOLE = 0.9  # from this scale up, flatter directions are not told apart


class Change(NamedTuple):
    rows: Ids  # ascending
    steps: Floats  # what to add to each


class Curvature(NamedTuple):
    directions: Floats  # orthonormal, steepest first
    values: Floats  # along each, and lastly along all others: x for a row that had the whole round to itself


class Damping(NamedTuple):
    curvature: Curvature
    shares: Floats  # of a round's updates, for each row
    kept: float  # the largest scale along the steepest direction


def flat(width: int) -> Curvature:
    return Curvature(np.zeros((1, width), np.float32), np.zeros(2, np.float32))


def find_curvature(samples: Floats, weight: float) -> Curvature:
    """The main axes of `weight` times the samples' mean outer product, by subspace iteration."""
    if not 0 < np.abs(samples).max(initial=0) < 1e8:  # nothing was trained, or the loss will tell
        return flat(samples.shape[1])
    basis = samples[:: max(len(samples) // (_DIRECTIONS + _SPARE), 1)][: _DIRECTIONS + _SPARE].T
    for _ in range(2):
        basis = np.linalg.qr(samples.T @ (samples @ basis)).Q
    image = samples @ basis
    squares, axes = np.linalg.eigh((image.T @ image).astype(np.float64))
    values = np.minimum(squares[::-1][:_DIRECTIONS].clip(0) * (min(weight, 1e30) / len(samples)), 1e30)
    directions = (basis @ axes[:, ::-1][:, :_DIRECTIONS]).T
    return Curvature(directions.astype(np.float32, "C"), np.append(values, 0.6 * values[-1]).astype(np.float32))


class _Queue(NamedTuple):
    """All changes' rows, end to end. The other fields have an item for each change."""

    rows: Ids
    cursors: Longs
    ends: Longs
    origins: Longs  # the step of entry n is n rows past this address


class _Block(NamedTuple):
    sums: Floats
    counts: Ids
    squares: Floats  # of the steps along the steepest direction


@inlined
def _sum_block(queue: _Queue, first: int, last: int, steepest: Address, block: _Block) -> None:
    stride = block.sums.strides[0]
    for change in range(len(queue.cursors)):
        n = queue.cursors[change]
        while n < queue.ends[change] and queue.rows[n] < last:
            slot, step = np.uint32(queue.rows[n] - first), queue.origins[change] + n * stride
            fetch_row(step + 6 * stride, stride)
            if block.counts[slot]:
                add_row(address(block.sums, slot), splat(1.0), step, stride)
            else:
                copy_row(address(block.sums, slot), step, stride)
            block.squares[slot] += dot_rows(step, steepest, stride) ** 2
            block.counts[slot] += 1
            n += 1
        queue.cursors[change] = n


@inlined
def _scale(x: np.float32, count: int) -> np.float32:
    return (np.float32(1) + x / np.float32(count)) / (np.float32(1) + x)


@inlined
def _damp(block: _Block, slot: int, share: np.float32, damping: Damping, out: Address) -> None:
    (directions, values), count = damping.curvature, block.counts[slot]
    summed, stride, apart = address(block.sums, slot), block.sums.strides[0], 1
    while apart < len(directions) and _scale(share * values[apart], count) < _NEARLY_WHOLE:
        apart += 1
    rest = _scale(share * values[apart], count)
    clear_row(out, stride)
    add_row(out, splat(rest), summed, stride)
    for n in range(apart):
        along = dot_rows(summed, address(directions, n), stride)
        scale = _scale(share * values[n], count) if n else min(block.squares[slot] / (along**2 + 1e-30), damping.kept)
        add_row(out, splat((scale - rest) * along), address(directions, n), stride)


@kernel
def _merge(matrix: Floats, start: int, stop: int, queue: _Queue, damping: Damping, block: _Block) -> None:
    stride, damped = matrix.strides[0], address(block.sums, _BLOCK)
    for first in range(start, stop, _BLOCK):
        last = min(first + _BLOCK, stop)
        _sum_block(queue, first, last, address(damping.curvature.directions, 0), block)
        for slot in range(last - first):
            if block.counts[slot + 8]:
                fetch_row(address(matrix, first + slot + 8), stride)
            if block.counts[slot] > 1:
                _damp(block, slot, damping.shares[first + slot], damping, damped)
            if block.counts[slot]:
                step = damped if block.counts[slot] > 1 else address(block.sums, slot)
                add_row(address(matrix, first + slot), splat(1.0), step, stride)
                block.counts[slot], block.squares[slot] = 0, 0


def merge(matrix: Floats, changes: Sequence[Change], damping: Damping, workspace: Workspace) -> None:
    """Add the changes to the matrix. Each thread takes a range of rows."""
    rows, sizes = np.concatenate([each.rows for each in changes]), np.array([len(each.rows) for each in changes])
    if not len(rows):
        return
    ends = np.cumsum(sizes)
    origins = np.array([each.steps.ctypes.data for each in changes]) - (ends - sizes) * matrix.strides[0]
    longest, parts = changes[int(sizes.argmax())].rows, workspace.parts(len(rows))
    cuts = np.array([0, *(longest[len(longest) * n // parts] for n in range(1, parts)), len(matrix)], np.int32)
    cursors = np.stack([np.searchsorted(each.rows, cuts) for each in changes], 1) + ends - sizes

    def merge_range(n: int) -> None:
        tallies = np.zeros(_BLOCK + 8, np.int32), np.zeros(_BLOCK, np.float32)
        block = _Block(aligned_rows(_BLOCK + 1, matrix.shape[1]), *tallies)
        _merge(matrix, int(cuts[n]), int(cuts[n + 1]), _Queue(rows, cursors[n], ends, origins), damping, block)

    workspace.map(merge_range, range(parts))
