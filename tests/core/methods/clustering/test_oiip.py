"""OIIP and IPCA against their plain definition."""

from math import log

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from small_networks import weighted
from triangle import GIVEN

from ppiscope import api
from ppiscope.api import Oiip


def slow_oiip(graph, settings):
    def pull(protein, members):
        return sum(graph[protein][m]["weight"] for m in members if m in graph[protein])

    def admits(protein, members):
        if getattr(settings, "admit", "edges") == "weight":
            passes = pull(protein, members) >= settings.t_in * graph.subgraph(members).size(
                "weight"
            )
        else:
            passes = len(set(graph[protein]) & set(members)) > round(
                settings.t_in * len(members), 9
            )
        return passes and nx.diameter(graph.subgraph([*members, protein])) <= settings.diameter

    queue = sorted(graph, key=lambda p: (-graph.degree(p, "weight"), -graph.degree(p), p))
    clusters = []
    while queue:
        members = [queue[0]]
        while options := [p for p in nx.node_boundary(graph, members) if admits(p, members)]:
            members.append(min(options, key=lambda p: (-pull(p, members), p)))
        queue = [protein for protein in queue if protein not in members]
        clusters.append(tuple(sorted(members)))
    return [members for members in dict.fromkeys(clusters) if len(members) >= settings.min_size]


@given(
    weighted(),
    st.sampled_from([0, 0.2, 0.4, 0.6]),
    st.integers(1, 3),
    st.sampled_from(["edges", "weight"]),
)
def test_oiip_follows_its_definition(case, t_in, diameter, admit):
    settings = Oiip(t_in=t_in, diameter=diameter, admit=admit, min_size=2)
    assert settings.find(*case[:2]) == slow_oiip(case[2], settings)


def test_oiip_s_and_ipca_s_weights():
    # Only 0 and 1 share a term. With the root that is two, and it holds half of the proteins.
    assert api.Ipca().weights(GIVEN).tolist() == [1, 1, 1, 0]
    assert api.Oiip().weights(GIVEN) == pytest.approx([1 + 2 * log(2), 1, 1, 0])
