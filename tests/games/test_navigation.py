import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import dijkstra

from games.navigation import NavGraph, route_length
from games.pursuit import Pursuit


@given(st.integers(0, 1000))
def test_routes_are_as_short_as_dijkstras(seed):
    chance, graph = np.random.default_rng(seed), NavGraph()
    points = [tuple(point) for point in chance.uniform(0, 9, (12, 3)).tolist()]
    lengths = np.zeros((12, 12))
    for point in points:
        graph.node(point)
    for a, b in chance.integers(12, size=(18, 2)):
        graph.join(points[a], points[b])
        lengths[a, b] = np.linalg.norm(np.subtract(points[a], points[b]))
    lengths[5, :] = lengths[:, 5] = 0
    route = graph.route(0, 11, shut={5})
    assert (route_length(route) if route else np.inf) == pytest.approx(
        dijkstra(lengths, False, 0)[11]
    )


def test_pursuit_looks_round_the_corner_and_notices_straying():
    pursuit = Pursuit([(0, 0, 0), (0, 4, 0), (4, 4, 0)])
    pursuit.advance((0.3, 3, 0))
    assert pursuit.ahead(2) == pytest.approx((1, 4, 0))
    assert pursuit.ahead(99) == (4, 4, 0)
    assert not pursuit.strayed
    pursuit.advance((-5, 0, 0))
    assert pursuit.strayed
