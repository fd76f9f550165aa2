"""t-SNE: points attract their near neighbours by p_ij, and all repel, until q_ij = 1 / (1 + d_ij^2) / Z matches p_ij.

van der Maaten and Hinton 2008, "Visualizing Data using t-SNE", equation 5. Only near neighbours attract, as in
van der Maaten 2014. Repulsion is summed over all pairs, which up to 10,000 points is faster than a tree.
"""

import numpy as np

from nearword.arrays import Array, Floats, Longs
from nearword.kernels.jit import kernel
from nearword.kernels.rows import address, aligned_rows
from nearword.kernels.simd import BYTES, fma, load, splat, total
from nearword.workspace import slices

_EXAGGERATION = 12.0  # of the attraction at first, so that clusters can form
_PHASES = ((250, _EXAGGERATION, 0.5), (350, 1.0, 0.8))  # steps, exaggeration, momentum
_FAR = 1e6  # where the padding of a register lies


def _nearest(points: Floats, count: int) -> tuple[Longs, Array]:
    """Each point's nearest others, and their squared distances."""
    rows, squares, lengths = [], [], np.vecdot(points, points)
    for part in slices(len(points), 256):
        block = lengths - 2 * points[part] @ points.T + lengths[part, None]
        block[np.arange(len(block)), np.arange(part.start, part.stop)] = np.inf
        rows.append(np.argpartition(block, count - 1)[:, :count].copy())
        squares.append(np.take_along_axis(block, rows[-1], 1))
    return np.concatenate(rows), np.concatenate(squares).astype(float)


def affinities(squares: Array, perplexity: float) -> Array:
    """p(j | i): a Gaussian around each point, whose width is found by bisection to give that perplexity."""
    squares = squares - squares.min(1, keepdims=True)
    log_precision = -np.log(squares.mean(1, keepdims=True) + 1e-12)
    for halving in range(24):
        chances = np.exp(-(scaled := squares * np.exp(log_precision)))
        sums = chances.sum(1, keepdims=True)
        entropy = np.log(sums) + np.vecdot(chances, scaled)[:, None] / sums
        log_precision += np.where(entropy > np.log(perplexity), 8, -8) * 0.5**halving
    return np.asarray(chances / sums)


@kernel
def _forces(places: Floats, near: Longs, weights: Floats, pulls: Floats, pushes: Floats) -> float:
    """Add to `pulls`, and set `pushes`, which are yet to be divided by Z. Returns Z. All have a row for x and for y."""
    xs, ys, one, normaliser = address(places, 0), address(places, 1), splat(1.0), 0.0
    for i in range(len(near)):
        for n in range(near.shape[1]):
            j = np.uint64(near[i, n])
            across, up = places[0, i] - places[0, j], places[1, i] - places[1, j]
            pull = weights[i, n] / (np.float32(1) + across * across + up * up)
            pulls[0, i], pulls[1, i] = pulls[0, i] + pull * across, pulls[1, i] + pull * up
            pulls[0, j], pulls[1, j] = pulls[0, j] - pull * across, pulls[1, j] - pull * up
        x, y = splat(places[0, i]), splat(places[1, i])
        sums = push_x = push_y = splat(0.0)
        for at in range(0, places.strides[0], BYTES):
            dx, dy = x - load(xs + at), y - load(ys + at)
            q = one / fma(dx, dx, fma(dy, dy, one))
            sums, push_x, push_y = sums + q, fma(q * q, dx, push_x), fma(q * q, dy, push_y)
        pushes[0, i], pushes[1, i] = total(push_x), total(push_y)
        normaliser += total(sums) - 1  # without the point itself
    return normaliser


def gradient(places: Floats, near: Longs, chances: Array) -> Floats:
    """Of the divergence of q from p, where p_ij = (p(j | i) + p(i | j)) / 2n."""
    padded, (pulls, pushes) = aligned_rows(2, len(near)), np.zeros((2, 2, len(near)), np.float32)
    padded[:, : len(near)], padded[:, len(near) :] = places, _FAR
    normaliser = _forces(padded, near, chances, pulls, pushes)
    return np.asarray(4 * (pulls / (2 * len(near)) - pushes / max(normaliser, 1e-9)))


def tsne(components: Floats, perplexity: float, seed: int) -> Floats:
    """Two coordinates for each point, given its principal components."""
    count = len(components)
    perplexity = min(perplexity, (count - 1) / 3)
    near, squares = _nearest(components, min(int(3 * perplexity) + 1, count - 1))
    chances, rate = affinities(squares, perplexity), max(count / _EXAGGERATION / 4, 50)
    # Starting from the first two components keeps the large shape. The seed shakes that start.
    start = components[:, :2] / components[:, 0].std() + np.random.default_rng(seed).normal(0, 0.1, (count, 2))
    places = np.array(1e-4 * start.T, np.float32, order="C")
    for steps, exaggeration, momentum in _PHASES:
        weights, speed, gains = (exaggeration * chances).astype(np.float32), np.zeros_like(places), np.ones_like(places)
        for _ in range(steps):
            slope = gradient(places, near, weights)
            gains = np.where(slope * speed < 0, gains + 0.2, np.maximum(0.8 * gains, 0.01))
            speed = momentum * speed - rate * gains * slope
            places += speed
    return np.ascontiguousarray(places.T)
