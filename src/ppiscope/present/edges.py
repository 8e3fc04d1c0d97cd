"""Tables of a network's edges, for text files and for GraphML."""

from collections.abc import Iterable
from typing import NamedTuple

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein
from ppiscope.core.arrays import Floats, Ints
from ppiscope.core.settings import Settings
from ppiscope.data.export.table import Column, Table


class _PullDownEdge(NamedTuple):
    a: Protein
    b: Protein
    number: int | None  # in the dataset, if that has the edge
    origin: str


def end_columns(dataset: Dataset) -> list[Column[int]]:
    """Make the columns that name the two proteins of an edge, from the edge's number."""
    network = dataset.network

    def first(edge: int) -> Protein:
        return dataset.protein(network.a.item(edge))

    def second(edge: int) -> Protein:
        return dataset.protein(network.b.item(edge))

    return [
        Column("a", str, lambda edge: first(edge).id, is_minor=True),
        Column("b", str, lambda edge: second(edge).id, is_minor=True),
        Column("a_symbol", str, lambda edge: first(edge).symbol, in_graph=False),
        Column("b_symbol", str, lambda edge: second(edge).symbol, in_graph=False),
    ]


def evidence_columns(dataset: Dataset, settings: Settings, weights: Floats) -> list[Column[int]]:
    """Make the columns of an edge's weight and evidence, from the edge's number."""
    similarity = dataset.evidence.similarity(settings)

    def methods(edge: int) -> list[str]:
        return sorted({assay.method for assay in dataset.experiments(edge) if assay.method})

    return [
        Column("weight", float, weights.item),
        Column("similarity", float, similarity.item),
        Column("confidence", float, dataset.confidence.item),
        Column("methods", list, methods, is_minor=True),
        Column("papers", list, lambda edge: sorted(dataset.papers(edge))),
        Column("sources", list, dataset.sources),
    ]


def pull_down_edge_table(
    dataset: Dataset,
    edges: Ints,
    evidence: Iterable[Column[int]],
    bait: Protein,
    preys: Iterable[Protein],
) -> Table:
    """Tabulate the dataset's edges together with one from the bait to each prey.

    The column `origin` says whether an edge is the dataset's, the experiment's, or both.
    """
    by_ends: dict[frozenset[Protein], _PullDownEdge] = {}
    for number in edges.tolist():
        a = dataset.protein(dataset.network.a.item(number))
        b = dataset.protein(dataset.network.b.item(number))
        by_ends[frozenset((a, b))] = _PullDownEdge(a, b, number, "dataset")

    for prey in preys:
        ends = frozenset((bait, prey))
        if ends in by_ends:
            by_ends[ends] = _PullDownEdge(bait, prey, by_ends[ends].number, "both")
        else:
            by_ends[ends] = _PullDownEdge(bait, prey, None, "experiment")

    columns: list[Column[_PullDownEdge]] = [
        Column("a", str, lambda edge: edge.a.id),
        Column("b", str, lambda edge: edge.b.id),
        Column("origin", str, lambda edge: edge.origin),
        *(column.through(lambda edge: edge.number) for column in evidence),
    ]
    return Table(columns, list(by_ends.values()))
