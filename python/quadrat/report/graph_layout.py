"""Places the nodes of a graph so that distances in the plane follow those in the graph."""

import networkx as nx
import numpy as np
from numpy.typing import NDArray

_MAX_ON_A_RING = 20
# Beyond this, the method of Kamada and Kawai takes many seconds, and springs do about as well.
_MAX_FOR_KAMADA_KAWAI = 300


def positions(adjacent: NDArray[np.bool_], clearance: float) -> NDArray[np.complex128]:
    """Returns them as complex numbers, with an edge about 1 long.

    A small graph goes on a ring if an edge would else pass within `clearance` of another node.
    """
    places = _laid_out(adjacent)
    size = len(places)
    if size > _MAX_ON_A_RING or not _hides_an_edge(places, adjacent, clearance):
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


def _laid_out(adjacent: NDArray[np.bool_]) -> NDArray[np.complex128]:
    graph = nx.from_numpy_array(adjacent)
    if len(graph) <= _MAX_FOR_KAMADA_KAWAI:
        layout = nx.kamada_kawai_layout(graph, _distances(graph), nx.random_layout(graph, seed=0))
    else:
        layout = nx.spring_layout(graph, iterations=min(50, 50_000 // len(graph)), seed=0)
    found = np.array(list(layout.values()))
    # The long way goes across.
    places = found @ np.linalg.svd(found, full_matrices=False).Vh.T @ np.array([1, 1j])
    edges = np.abs(np.subtract.outer(places, places))[adjacent]
    return np.asarray(places / (edges.mean() if edges.size else 2 / np.sqrt(len(places))))


def _distances(graph: nx.Graph) -> dict[int, dict[int, float]]:
    """Parts that nothing joins are kept as far apart as a long path."""
    lengths = dict(nx.shortest_path_length(graph))
    far = np.quantile([length for row in lengths.values() for length in row.values()], 0.9) + 1
    return {node: dict.fromkeys(graph, far) | row for node, row in lengths.items()}
