"""Random directions, which are nearly orthogonal."""

import numpy as np

from nearword.arrays import Floats
from nearword.kernels.rows import aligned_rows
from nearword.search.space import lengths
from nearword.workspace import Workspace, slices


def random_units(count: int, dim: int, seed: int, workspace: Workspace) -> Floats:
    rows = aligned_rows(count, dim)

    def fill(part: slice) -> None:
        np.random.default_rng([seed, part.start]).standard_normal(dtype=np.float32, out=rows[part])
        rows[part, dim:] = 0
        rows[part] /= np.maximum(lengths(rows[part]), 1e-30)[:, None]

    workspace.map(fill, slices(count, 4096))
    return rows
