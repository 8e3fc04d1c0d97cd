"""Convert a result's network to a networkx graph."""

from collections.abc import Sequence
from typing import Any

import networkx as nx

from ppiscope.data.export.table import Column, Graph
from ppiscope.data.export.text import plain


def networkx_graph(graph: Graph) -> "nx.Graph[str]":
    """Make an undirected graph whose nodes are ids, with the attributes that GraphML would have."""
    network: nx.Graph[str] = nx.Graph(name=graph.name)
    node_id, *node_columns = graph.nodes.fields
    for node in graph.nodes.records:
        network.add_node(node_id.value(node), **_attributes(node_columns, node))
    first, second, *edge_columns = graph.edges.fields
    for edge in graph.edges.records:
        network.add_edge(first.value(edge), second.value(edge), **_attributes(edge_columns, edge))
    return network


def _attributes(columns: Sequence[Column[Any]], record: Any) -> dict[str, Any]:
    values = {column.name: plain(column.value(record)) for column in columns if column.in_graph}
    return {name: value for name, value in values.items() if value is not None}
