"""Building a model's index, and tuning it against exact search.

FAISS runs on one thread, on blocks of a fixed size, so the bytes do not depend on the number of threads.
"""

import math
import operator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import faiss
import numpy as np
from threadpoolctl import threadpool_limits

from nearword.arrays import Array, Floats, Longs
from nearword.search.exact import scan
from nearword.search.index import FILE, Effort, Index, padded
from nearword.search.space import Space, units
from nearword.workspace import Workspace, slices

EXACT = {"kind": "exact", "recall_frequent": 1.0, "recall_random": 1.0}
_SMALL_CELLS = 4_000_000  # a scan of this many numbers takes under half a millisecond
_FEWEST_WORDS = 10_000
_BLOCK = 8192
_GROUPS = (1000, 30_000, None)  # words are sampled from the so many most frequent, and from all
_SAMPLE = 256
_DEPTHS = {10: (_SAMPLE, 512), 100: (_SAMPLE // 4, 2048)}  # the words of each group to try, and the most candidates
# The promise is 0.99. These leave room for the error of a sample.
_COVERAGE, _RECALL = 0.997, 0.994


def _block(space: Space, rows: Longs) -> Floats:
    faiss.omp_set_num_threads(1)  # per calling thread
    return padded(units(space.vectors[rows]))


def _empty_index(space: Space, rows: Longs) -> Any:
    count = round(math.sqrt(len(rows)) / 2)
    sample = _block(space, np.random.default_rng(0).choice(rows, 40 * count))
    dim = sample.shape[1]
    plain = faiss.IndexIVFPQ(faiss.IndexFlatL2(dim), dim, count, dim // 2, 4)
    plain.by_residual, plain.pq.cp.niter, plain.pq.cp.max_points_per_centroid = False, 6, 64
    plain.train(sample)
    return plain


def _lists_of(plain: Any, space: Space, rows: Longs, workspace: Workspace) -> tuple[Any, Longs]:
    """The index filled with these rows, and the list that each row of the space is in."""
    list_of, width = np.zeros(len(space.norms), np.int64), plain.coarse_code_size()
    parts = [rows[part] for part in slices(len(rows), _BLOCK)]
    for wave in slices(len(parts), 4 * workspace.threads):
        encoded = workspace.map(lambda chosen: plain.sa_encode(_block(space, chosen)), parts[wave])
        for chosen, codes in zip(parts[wave], encoded, strict=True):
            plain.add_sa_codes(codes, chosen)
            list_of[chosen] = codes[:, :width] @ 256 ** np.arange(width)
    lists = faiss.IndexIVFPQFastScan(plain)
    lists.referenced_objects = [plain]  # it shares the quantiser
    return lists, list_of


class _Trial(NamedTuple):
    """One group's words as queries, and their true neighbours."""

    queries: Floats
    truth: Longs

    def cut(self, words: int, depth: int) -> _Trial:
        return _Trial(self.queries[:words], self.truth[:words, :depth])


def _trial(space: Space, words: Longs) -> _Trial:
    queries, deepest = units(space.vectors[words]), max(_DEPTHS)
    found = scan(space.merits(queries, "cosine"), len(words), len(space.norms), deepest + 1)
    return _Trial(queries, np.array([rows[rows != word][:deepest] for rows, word in zip(found, words, strict=True)]))


def _places(wanted: Longs, offered: Longs) -> Array:
    """How far down its query's line of `offered` each wanted row is, from 1; infinity if it is not there."""
    hits = wanted[:, :, None] == offered[:, None, :]
    return np.where(hits.any(2), hits.argmax(2) + 1, np.inf)


def _enough(places: list[Array], share: float) -> float:
    return max(float(np.quantile(group, share, method="higher")) for group in places)


def _tune(
    lists: Any, list_of: Longs, trials: list[_Trial], most: int, workspace: Workspace
) -> tuple[Effort, list[float]] | None:
    """The least effort that reaches the recall in every group, and each group's recall with it."""
    orders = [lists.quantizer.search(padded(trial.queries), lists.nlist)[1] for trial in trials]
    reached = [_places(list_of[trial.truth], order) for trial, order in zip(trials, orders, strict=True)]
    effort = Effort(trials[0].truth.shape[1], int(_enough(reached, _COVERAGE)), most)
    places = workspace.map(
        lambda trial: _places(trial.truth, Index(lists, []).candidates(trial.queries, effort)), trials
    )
    if (needed := _enough(places, _RECALL)) > most:
        return None
    candidates = min(int(1.25 * needed) + 16, most)  # far cheaper than probes
    return effort._replace(candidates=candidates), [float((group <= candidates).mean()) for group in places]


def build_index(folder: Path, space: Space, workspace: Workspace) -> dict[str, Any]:
    """Write an index if one helps and reaches the recall. Returns what `Index.open` and the model's users need."""
    rows = np.flatnonzero(space.norms > 1e-18)  # a zero vector is near nothing
    if len(rows) < _FEWEST_WORDS or len(rows) * space.vectors.shape[1] <= _SMALL_CELLS:
        return EXACT
    random = np.random.default_rng(1)
    with threadpool_limits(1):
        groups = [partial(_trial, space, random.choice(rows[:top], _SAMPLE, replace=False)) for top in _GROUPS]
        plain, *trials = workspace.map(operator.call, [partial(_empty_index, space, rows), *groups])
        (lists, list_of), efforts, recalls = _lists_of(plain, space, rows, workspace), [], list[float]()
        for depth, (size, most) in _DEPTHS.items():
            if not (tuned := _tune(lists, list_of, [trial.cut(size, depth) for trial in trials], most, workspace)):
                break
            efforts.append(tuned[0])
            recalls = recalls or tuned[1]
    if not efforts:
        return EXACT
    faiss.write_index(lists, str(folder / FILE))
    figures = {"recall_frequent": round(min(recalls[:-1]), 4), "recall_random": round(recalls[-1], 4)}
    return {"kind": f"IVF{lists.nlist},PQ{lists.M}x4fs", "efforts": efforts} | figures
