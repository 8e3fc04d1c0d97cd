"""The weights, admission test and clusters of `refined`."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from small_networks import network_of, weighted
from triangle import GIVEN, NETWORK

from ppiscope import api
from ppiscope.api import Refined
from ppiscope.core.methods.clustering.growth import Growth, containers
from ppiscope.core.methods.clustering.refined import pull_needed


def test_refined_s_weights():
    expected = [(0.1875 + 0.25) ** 2, ((0.5 + 0.16) / 2) ** 2, 0.04**2, (0.025 + 0.01) ** 2]
    assert api.Refined().weights(GIVEN) == pytest.approx(expected)


@pytest.mark.parametrize(("tie", "joins"), [(5.1, True), (4.9, False)])
def test_refined_admits_at_half_the_mean_weight(tie, joins):
    growth = Growth(NETWORK, np.array([10, tie, tie, 1]))
    growth.restart(0)
    growth.add(1)
    assert (growth.pull[2] > pull_needed(growth, api.Refined().t_in)) == joins


@given(weighted(30))
def test_refined_leaves_no_near_copies(case):
    clusters = Refined().find(*case[:2])
    assert all(
        len(set(a) & set(b)) ** 2 / (len(a) * len(b)) < 0.5 for a, b in combinations(clusters, 2)
    )


def test_refined_finds_two_cliques_and_attaches_a_loyal_protein():
    pairs = [*combinations(range(4), 2), *combinations(range(4, 8), 2), (3, 4), (0, 8)]
    network = network_of(pairs)
    weights = np.where((network.a == 3) & (network.b == 4), 0.01, 1.0)
    assert set(Refined().find(network, weights)) >= {
        (0, 1, 2, 3, 8),
        (4, 5, 6, 7),
    }
    assert containers([(0, 1), (0, 1, 2), (2, 3)]) == [1, None, None]
