"""Groups of points, by k-means."""

import warnings

import numpy as np
from scipy.cluster.vq import kmeans2

from nearword.arrays import Array

warnings.filterwarnings("ignore", "One of the clusters is empty", module=__name__)  # it is then left out


def cluster(points: Array, most: int, seed: int) -> list[int]:
    """Each point's group. Groups are numbered in the order of their first points."""
    count = min(most, len(np.unique(points.round(5), axis=0)))
    labels = kmeans2(points, count, iter=20, minit="++", seed=np.random.default_rng(seed))[1].tolist()
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    return [numbers[label] for label in labels]
