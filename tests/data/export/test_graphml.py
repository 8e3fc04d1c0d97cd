"""The GraphML export, against what the importers of Cytoscape and Gephi do with a file."""

import tracemalloc
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppiscope import api
from ppiscope.data.export.table import Table
from ppiscope.present.presenter import Listing, ListingPresenter
from ppiscope.present.request import Request
from ppiscope.present.saving import save
from support import build_from, graph_of

NAMESPACE = "{http://graphml.graphdrawing.org/xmlns}"


def saved(dataset, graph):
    class Network(ListingPresenter):
        def graph(self):
            return graph

    shown = Network(Listing(dataset, Table([], []), Request("info", (), {})))
    return save(shown, "network.graphml", force=True, title="", monitor=api.Monitor())


@pytest.fixture
def document(small):
    return ElementTree.parse(api.associate(small, "SEC3").save("SEC3.graphml")).getroot()


def test_cytoscape_gets_the_graph_s_data_before_any_node(document):
    tags = [child.tag.removeprefix(NAMESPACE) for child in document.find(f"{NAMESPACE}graph")]
    assert set(tags) == {"data", "node", "edge"}
    assert tags == sorted(tags, key=["data", "node", "edge"].index)


def test_cytoscape_gets_a_name_for_the_network(document, small):
    assert "SEC3" in document.find(f"{NAMESPACE}graph").get("id", "")
    named = ElementTree.parse(saved(small, graph_of(name='"A" & <B>')))
    assert named.find(f"{NAMESPACE}graph").get("id") == '"A" & <B>'


def test_gephi_finds_the_symbols_as_labels_and_takes_nothing_else_for_one(document):
    ids_of_labels = {("node", "d3"), ("edge", "d7")}
    labels = [
        (key.get("for"), key.get("attr.name"))
        for key in document.iter(f"{NAMESPACE}key")
        if key.get("attr.name") == "label" or (key.get("for"), key.get("id")) in ids_of_labels
    ]
    assert labels == [("node", "label")]
    assert nx.read_graphml("SEC3.graphml").nodes["YER008C"]["label"] == "SEC3"


def test_gephi_keeps_an_edge_of_weight_zero(small):
    edges = [("a", "b", {"weight": 0.0}), ("b", "c", {"weight": 0.25})]
    graph = nx.read_graphml(saved(small, graph_of({"a": {}, "b": {}, "c": {}}, edges)))
    assert 0 < graph.edges["a", "b"]["weight"] < 1e-6 and graph.edges["b", "c"]["weight"] == 0.25
    assert [weight for *_, weight in graph.edges(data="exact_weight")] == [0, 0.25]


def test_oiip_s_unweighted_edges_stay_in_the_network(tmp_path):
    # Two triangles, joined by an edge with no shared neighbour and no GO terms.
    edges = "CDC5 TEM1\nCDC5 X1\nTEM1 X1\nSEC3 SEC5\nSEC3 X2\nSEC5 X2\nX1 X2\n"
    graph = nx.read_graphml(api.cluster(build_from(tmp_path, edges), api.Oiip()).save("c.graphml"))
    assert graph.edges["X1", "X2"]["weight"] > 0 and graph.edges["X1", "X2"]["exact_weight"] == 0


TEXT = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1)
VALUES = st.fixed_dictionaries(
    {},
    optional={
        "text": TEXT,
        "count": st.integers(-(2**63), 2**63 - 1),
        "score": st.floats(allow_nan=False, allow_infinity=False),
        "flag": st.booleans(),
    },
)


@given(nodes=st.dictionaries(TEXT, VALUES, min_size=2, max_size=4), edge=VALUES)
def test_any_values_read_back_with_their_types(small, nodes, edge):
    def typed(values):
        return {name: (type(v), v) for name, v in values.items() if name != "label"}

    a, b, *_ = nodes
    graph = nx.read_graphml(saved(small, graph_of(nodes, [(a, b, edge)])))
    assert {n: typed(graph.nodes[n]) for n in graph} == {n: typed(v) for n, v in nodes.items()}
    assert typed(graph.edges[a, b]) == typed(edge)


def test_writing_takes_less_memory_than_the_file_holds(small):
    saved(small, graph_of())  # so that imports are not counted
    nodes = {f"P{number}": {} for number in range(100)}
    evidence = {"weight": 0.5, "papers": "12345678|" * 10}
    graph = graph_of(nodes, [(a, b, evidence) for a in nodes for b in nodes if a < b])
    tracemalloc.start()
    try:
        size = saved(small, graph).stat().st_size
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < size / 2
