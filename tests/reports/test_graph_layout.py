import networkx as nx
import numpy as np
import pytest

from quadrat.report.graph_layout import positions


@pytest.mark.parametrize("side", [6, 18])
def test_joined_nodes_lie_nearer_than_the_rest(side):
    adjacent = nx.to_numpy_array(nx.grid_2d_graph(side, side)) > 0
    places = positions(adjacent, 0.15)
    apart = np.abs(np.subtract.outer(places, places))
    assert apart[adjacent].mean() == pytest.approx(1)
    assert np.median(apart[~adjacent]) > 2.5
    assert np.ptp(places.real) > 0.8 * np.ptp(places.imag)
    assert np.array_equal(places, positions(adjacent, 0.15))
