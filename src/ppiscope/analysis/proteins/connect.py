"""How proteins are connected: the best paths between two, or a small network that joins more."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein, ids, numbers_of, symbols
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.each import takes_experiments
from ppiscope.analysis.experiments.selection import ProteinsLike, Selection, select
from ppiscope.analysis.names.find import ProteinLike
from ppiscope.core.errors import UsageError
from ppiscope.core.graph.paths import WeightedGraph, step_costs
from ppiscope.core.methods.ranking.features import edge_evidence
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import Weighting
from ppiscope.core.text import examples, listed
from ppiscope.data.export.table import Column, Table
from ppiscope.present.network import OldNetworkResult, Subnetwork
from ppiscope.present.presenter import NETWORKS, Section
from ppiscope.present.request import Request

PATHS, MOST_PATHS = 5, 50
MOST_PROTEINS = 500
HUB_SHARE = 0.01  # the best connected part of the network, of which a note warns


@dataclass(frozen=True)
class Step:
    a: Protein
    b: Protein
    papers: int
    sources: list[str]
    confidence: float  # NaN where no source gives one


@dataclass(frozen=True)
class Route:
    number: int
    steps: tuple[Step, ...]
    cost: float

    @property
    def proteins(self) -> list[Protein]:
        return [self.steps[0].a, *(step.b for step in self.steps)]


@dataclass(frozen=True, eq=False, repr=False)
class Connection(OldNetworkResult):
    dataset: Dataset
    ends: tuple[Protein, ...]
    settings: Weighting
    paths: list[Route]
    top: int
    remarks: tuple[str, ...]  # on how the ends were read
    as_edges: bool = False
    source: Comparison | None = None  # whose hits the ends are

    @property
    def title(self) -> str:
        if len(self.ends) == 2:
            return f"Paths from {self.ends[0].symbol} to {self.ends[1].symbol}"
        return f"A network that joins {len(self.ends)} proteins"

    @cached_property
    def added(self) -> list[Protein]:
        """The proteins that the paths run through."""
        passed = dict.fromkeys(protein for path in self.paths for protein in path.proteins)
        return [protein for protein in passed if protein not in self.ends]

    @cached_property
    def network(self) -> Subnetwork:
        network, added = self.dataset.network, set(self.added)
        ends = [end for end in self.ends if end.number < network.protein_count]
        on_path = np.zeros(network.edge_count, dtype=bool)
        for step in (step for path in self.paths for step in path.steps):
            on_path[network.edge(step.a.number, step.b.number)] = True
        return Subnetwork(
            self.dataset,
            self.title,
            numbers_of([*ends, *self.added]),
            self.settings,
            self.dataset.walk(self.settings).weights,
            on_path,
            len(ends),
            [Column("added", bool, added.__contains__)],
            kind_of=lambda protein: "added to join them" if protein in added else "",
            named_groups=(),
            query_meaning="chosen protein",
            own_names=self.source.own_names if self.source else {},
            routes=[path.proteins for path in self.paths],
        )

    @property
    def subject(self) -> str:
        return "-".join(symbols(self.ends)) if len(self.ends) == 2 else "connection"

    def sections(self) -> list[Section]:
        return [
            self.as_section("paths", "Paths"),
            Section("edges", "Each step's evidence", lambda: replace(self, as_edges=True)),
            self.as_section("network", "Network", NETWORKS),
        ]

    def table(self) -> Table:
        table = self.network.edge_table() if self.as_edges else self._path_table()
        return self.source.labelled(table) if self.source else table

    def _path_table(self) -> Table:
        columns: list[Column[Route]] = [
            Column("path", int, lambda path: path.number),
            Column("length", int, lambda path: len(path.steps)),
            Column("proteins", list, lambda path: ids(path.proteins), is_minor=True),
            Column("symbols", list, lambda path: symbols(path.proteins)),
            Column("cost", float, lambda path: path.cost),
            Column("papers", list, lambda path: [str(step.papers) for step in path.steps]),
            Column("sources", list, lambda path: [str(len(step.sources)) for step in path.steps]),
        ]
        return Table(columns, self.paths)

    def request(self) -> Request:
        top = self.top if len(self.ends) == 2 else None
        options = {**self.settings.record(), "top": top, "edges": self.as_edges or None}
        selection = Selection(list(self.ends), table=self.source)
        return selection.request("connect", options | self.avoid_option)

    def short_notes(self) -> list[str]:
        return self._why_apart()

    def notes(self) -> list[str]:
        notes = [*self.remarks, *self._why_apart()]
        if len(self.ends) > 2 and self.added:
            notes.append(f"Added to join them: {examples(symbols(self.added))}.")
        degree = self.dataset.network.degree
        limit = max(float(np.quantile(degree, 1 - HUB_SHARE)), 1 / HUB_SHARE)
        if hubs := [f"{p.symbol} ({p.degree:,})" for p in self.added if p.degree > limit]:
            notes.append(
                f"These have so many interactions that a path may mean little: {examples(hubs)}."
            )
        return notes

    def _why_apart(self) -> list[str]:
        reasons, first = [], next((end for end in self.ends if end.degree), None)
        if lone := symbols(end for end in self.ends if not end.degree):
            verb = "has" if len(lone) == 1 else "have"
            reasons.append(f"{examples(lone)} {verb} no interactions in this dataset, so no path.")
        if first is None:
            return reasons
        joined = self._joined_to(first)
        apart = [end for end in self.ends if end.degree and end not in joined]
        part = self.dataset.network.parts
        if blocked := [end for end in apart if part[end.number] == part[first.number]]:
            reasons.append(
                f"Every path from {first.symbol} to {examples(symbols(blocked))} runs through a "
                f"protein that is set aside: {listed(symbols(self.avoided))}."
            )
        if elsewhere := [end for end in apart if end not in blocked]:
            size = np.count_nonzero(part == part[first.number])
            other_size = np.count_nonzero(part == part[elsewhere[0].number])
            reasons.append(
                f"No path joins {first.symbol} and {examples(symbols(elsewhere))}. They lie in "
                f"separate parts of the network: {first.symbol} in one of {size:,} proteins, and "
                f"{elsewhere[0].symbol} in one of {other_size:,}."
            )
        return reasons

    def _joined_to(self, protein: Protein) -> set[Protein]:
        joined, left = {protein}, [set(path.proteins) for path in self.paths]
        while touching := [path for path in left if not path.isdisjoint(joined)]:
            left = [path for path in left if path.isdisjoint(joined)]
            joined.update(*touching)
        return joined


def weighted_graph(
    dataset: Dataset, settings: Weighting, monitor: Monitor = SILENT
) -> WeightedGraph:
    def make() -> WeightedGraph:
        edges, weights = dataset.evidence, dataset.walk(settings, monitor).weights
        evidence = edge_evidence(edges.effective_confidence, edges.papers, edges.source_counts)
        network, pathways = dataset.network, edges.pathways
        cosines = pathways.of_edges() if len(pathways.sets) else np.ones(len(weights))
        return WeightedGraph(network, step_costs(network, weights, evidence, cosines))

    return dataset.remember(("weighted graph", settings), make)


def _step(dataset: Dataset, a: int, b: int) -> Step:
    edge = dataset.network.edge(a, b)
    assert edge is not None
    papers, confidence = int(dataset.evidence.papers[edge]), float(dataset.confidence[edge])
    return Step(
        dataset.protein(a), dataset.protein(b), papers, dataset.sources(edge) or [], confidence
    )


@takes_experiments
def connect(
    dataset: Dataset,
    proteins: ProteinsLike,
    settings: Weighting | None = None,
    *,
    top: int | None = None,
    avoid: Iterable[ProteinLike] = (),
    monitor: Monitor = SILENT,
) -> Connection:
    """Find the best paths between two proteins, or a small network that joins more.

    These are Yen's k shortest paths, and for more proteins Mehlhorn's approximate Steiner tree.

    Args:
        dataset: An open dataset.
        proteins: Two or more names or `Protein`s; or a table, for each comparison's hits.
        settings: How edges are weighed.
        top: How many paths to give, for two proteins; by default five.
        avoid: Proteins that no path may run through.
        monitor: Takes progress, and can cancel.

    Returns:
        The `paths`, each with its `steps` and their evidence. `notes()` says why any is missing.

    Example:
        >>> [protein.symbol for protein in connect(human, ["EGF", "MAPK1"]).paths[0].proteins]
        ['EGF', 'EGFR', 'SHC1', 'MAPK1']
    """
    selection = select(dataset, proteins)
    ends = tuple(selection.proteins)
    weighting = Weighting.within(settings or Weighting())
    if not 2 <= len(ends) <= MOST_PROTEINS:
        raise UsageError(
            f"Give 2 to {MOST_PROTEINS} different proteins to connect, not {len(ends):,}."
        )
    if top is not None and len(ends) > 2:
        raise UsageError("`top=` goes with two proteins. More are joined by one network.")
    top = PATHS if top is None else top
    if not 1 <= top <= MOST_PATHS:
        raise UsageError(f"`top=` must be 1 to {MOST_PATHS}, not {top:,}.")
    empty = Connection(dataset, ends, weighting, [], top, selection.notes, source=selection.table)
    empty = empty.avoiding(avoid)
    linked = numbers_of(end for end in ends if end.degree)
    closed = numbers_of(p for p in empty.avoided if p.degree and p not in ends)
    if len(linked) < 2:
        return empty
    network = weighted_graph(dataset, weighting, monitor)
    if len(ends) == 2:
        shortest = network.best_paths(ends[0].number, ends[1].number, top, closed, monitor)
    else:
        shortest = network.joining_paths(linked, closed)
    paths = [
        Route(number, tuple(_step(dataset, *pair) for pair in pairwise(path)), network.cost(path))
        for number, path in enumerate(shortest, 1)
    ]
    return replace(empty, paths=paths)
