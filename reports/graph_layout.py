"""Places the nodes of a graph so that distances in the plane follow those in the graph."""

import numpy as np
from numpy.typing import NDArray

# Of the steps times the pairs of nodes.
_MOST_WORK = 2e8
_MOST_STEPS = 300
_MOST_ON_A_RING = 20


def positions(adjacent: NDArray[np.bool_], clearance: float) -> NDArray[np.complex128]:
    """As complex numbers, with an edge about 1 long.

    A small graph goes on a ring if an edge would else pass within `clearance` of another node.
    """
    places = _least_stress(adjacent) @ np.array([1, 1j])
    size = len(places)
    if size > _MOST_ON_A_RING or not _hides_an_edge(places, adjacent, clearance):
        return np.asarray(places)
    turns = np.argsort(np.argsort(np.angle(places))) / size
    radius = max(1, 1.5 * clearance / (1 - np.cos(2 * np.pi / size)))
    return np.asarray(radius * np.exp(2j * np.pi * turns))


def _hides_an_edge(
    places: NDArray[np.complex128], adjacent: NDArray[np.bool_], clearance: float
) -> bool:
    for one, other in np.argwhere(np.triu(adjacent)):
        span = places[other] - places[one]
        along = (np.delete(places, [one, other]) - places[one]) / span
        if np.any((along.real > 0) & (along.real < 1) & (np.abs(along.imag * span) < clearance)):
            return True
    return False


def _least_stress(adjacent: NDArray[np.bool_]) -> NDArray[np.float64]:
    """By majorisation, from a seeded start."""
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
    """Parts that nothing joins are kept as far apart as a long path."""
    distances = np.zeros(adjacent.shape)
    reached = np.eye(len(adjacent), dtype=bool)
    around = [np.flatnonzero(row) for row in adjacent | reached]
    while True:
        distances += ~reached
        further = np.array([reached[nodes].any(axis=0) for nodes in around])
        if np.array_equal(further, reached):
            return np.where(reached, distances, np.quantile(distances[reached], 0.9) + 1)
        reached = further
