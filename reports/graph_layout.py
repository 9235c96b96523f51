"""Places the nodes of a graph so that distances in the plane follow those in the graph."""

import numpy as np
from numpy.typing import NDArray

# Of the steps times the pairs of nodes.
_MOST_WORK = 2e8
_MOST_STEPS = 300


def positions(adjacent: NDArray[np.bool_]) -> NDArray[np.float64]:
    """By stress majorisation, from a seeded start. An edge is about 1 long."""
    size = len(adjacent)
    wanted = _distances(adjacent)
    weights = (wanted + np.eye(size)) ** -2 - np.eye(size)
    inverse = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / size)
    places = np.random.default_rng(0).normal(size=(size, 2))
    for _ in range(int(min(_MOST_WORK / size**2, _MOST_STEPS))):
        apart = np.hypot(*(np.subtract.outer(axis, axis) for axis in places.T))
        pull = weights * wanted / np.maximum(apart, 1e-9)
        places = inverse @ (pull.sum(axis=1)[:, None] * places - pull @ places)
    # The long way across.
    return np.asarray(places @ np.linalg.svd(places, full_matrices=False).Vh.T)


def _distances(adjacent: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Parts that nothing joins are kept just beyond the longest path."""
    distances = np.zeros(adjacent.shape)
    reached = np.eye(len(adjacent), dtype=bool)
    around = [np.flatnonzero(row) for row in adjacent | reached]
    while True:
        distances += ~reached
        further = np.array([reached[nodes].any(axis=0) for nodes in around])
        if np.array_equal(further, reached):
            return distances
        reached = further
