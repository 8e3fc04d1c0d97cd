"""M-Finder's information flow against its plain definition."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from small_networks import weighted
from triangle import GIVEN

from ppiscope import api
from ppiscope.core.methods.ranking.mfinder import InformationFlow


@given(weighted(), st.sampled_from([[0], [0, 1]]), st.sampled_from([0.01, 0.2]))
def test_information_flow_follows_its_definition(case, queries, stop):
    network, weights, graph = case
    scaled = {(a, b): w / weights.max() for a, b, w in graph.to_directed().edges(data="weight")}
    kept = nx.Graph([edge for edge, weight in scaled.items() if weight >= 0.1])
    kept.add_nodes_from(graph)
    sent = {(q, y): scaled[q, y] for q in queries for y in kept[q]}
    total = np.zeros(network.protein_count)
    while sent := {(x, y): v for (x, y), v in sent.items() if v >= stop and y not in queries}:
        received = np.bincount([y for _, y in sent], list(sent.values()), network.protein_count)
        total += received
        sent = {
            (x, y): (received[x] - sent.get((y, x), 0)) * scaled[x, y] / kept.degree[x]
            for x, y in kept.to_directed().edges
        }
    scores = InformationFlow(network, weights / weights.max(), 0.1, stop).scores(np.array(queries))
    assert scores == pytest.approx(100 * total)


def test_mfinder_s_flow():
    # Only 0-1 (0.375) and 0-2 (1) weigh 0.1 or more. Protein 0 has two edges, so it halves.
    flow = api.MFinder().propagation(GIVEN)
    assert flow.kept.tolist() == [True, True, False, False]
    assert flow.scores(np.array([1])) == pytest.approx([37.5, 0, 18.75, 0])
