"""A few proteins and the edges among them: what is drawn, and what GraphML holds."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import (
    DESCRIPTION,
    ID,
    SYMBOL,
    Protein,
    ids,
    numbers_of,
    symbols,
)
from ppiscope.analysis.gene_sets.group_names import name_groups
from ppiscope.analysis.result import NetworkResult, Result
from ppiscope.core.arrays import Bools, Floats, Ints, best_first
from ppiscope.core.errors import UsageError
from ppiscope.core.settings import Settings
from ppiscope.core.text import count, examples
from ppiscope.data.export.table import Column, Graph, Table
from ppiscope.present.drawing.figures.content import NetworkFigure
from ppiscope.present.drawing.layout.scene import MOST_NODES, Scene
from ppiscope.present.drawing.terminal.picture import Picture
from ppiscope.present.presenter import NETWORKS, OldResult, Presenter, Section, presenter_of
from ppiscope.present.request import Request

N = TypeVar("N", bound=NetworkResult)

_LEAST_TO_OUTLINE = 15  # a smaller network is read at a glance
_MOST_IN_A_FIGURE, _MOST_GROUPS, _MOST_OF_A_GROUP, _FEW_OTHERS = 80, 9, 8, 8
_EDGES_PER_NODE = 2
_COMMUNITY = "closely linked, with a shared term"
_LEAST_MEMBERS = 3  # of a community
_WEIGHT_POWER = 0.5  # `blend`'s weights span so many orders that the strongest alone would decide


class NamedGroup(NamedTuple):
    name: str
    members: Sequence[Protein]


class _ExportedEdge(NamedTuple):
    a: Protein
    b: Protein
    edge: int | None  # the dataset's
    origin: str


@dataclass(frozen=True, eq=False)
class Subnetwork:
    dataset: Dataset
    title: str
    members: Ints  # queries first
    settings: Settings
    weights: Floats  # for all the dataset's edges
    kept: Bools | None = None
    query_count: int = 0
    columns: Sequence[Column[Protein]] = ()  # the result's own values
    shaded_by: Column[Protein] | None = None  # in pictures
    signed_by: Column[Protein] | None = None  # a value whose sign pictures show
    has_directions: bool = True  # False if those signs do not mean up and down
    missed_threshold: float | None = None  # if the members are only the best of those under it
    kind_of: Callable[[Protein], str] | None = None  # words for a figure's legend, or none
    named_groups: Sequence[NamedGroup] | None = None  # by default, the network's own communities
    group_meaning: str = _COMMUNITY
    query_meaning: str = "query"
    routes: Sequence[Sequence[Protein]] = ()  # the paths that it is made of, if it is
    value_label: str = ""  # of `signed_by`
    own_names: Mapping[Protein, str] = field(default_factory=dict)  # the user's, for figures
    preys: Collection[Protein] = ()  # that the user's experiment joins to the first member
    stranger: Protein | None = None  # a bait that the dataset lacks, as member -1

    def __repr__(self) -> str:
        return f"<Subnetwork {self.title}: {len(self.members):,} proteins>"

    def without(self, proteins: Collection[Protein]) -> "Subnetwork":
        """The network less these proteins, apart from its queries."""
        goes = np.isin(self.members, numbers_of(proteins))
        goes[: self.query_count] = False
        return replace(self, members=self.members[~goes]) if goes.any() else self

    @cached_property
    def groups(self) -> Sequence[NamedGroup]:
        return self._communities() if self.named_groups is None else self.named_groups

    def _communities(self) -> list[NamedGroup]:
        """Louvain's communities that a term can name, in the order of their first members."""
        import networkx as nx

        dataset, partners = self.dataset, self.members[self.query_count : MOST_NODES]
        edges = self._edges_among(partners)
        if len(partners) < _LEAST_TO_OUTLINE or not len(edges):
            return []
        a, b = dataset.network.a[edges].tolist(), dataset.network.b[edges].tolist()
        weights = (self.weights[edges] ** _WEIGHT_POWER).tolist()
        graph: nx.Graph[int] = nx.Graph()
        graph.add_weighted_edges_from(zip(a, b, weights, strict=True))
        position = partners.tolist().index
        communities = [
            [dataset.protein(number) for number in sorted(community, key=position)]
            for community in nx.community.louvain_communities(graph, seed=1)
            if len(community) >= _LEAST_MEMBERS
        ]
        communities.sort(key=lambda members: position(members[0].number))
        names = name_groups(dataset, communities, self.settings)
        return [
            NamedGroup(name.title(len(members)), members)
            for members, name in zip(communities, names, strict=True)
            if name
        ]

    def protein(self, node: int) -> Protein:
        number = int(self.members[node])
        return self.stranger if self.stranger and number < 0 else self.dataset.protein(number)

    def proteins(self) -> list[Protein]:
        return list(map(self.protein, range(len(self.members))))

    def _edges_among(self, members: Ints) -> Ints:
        is_linked = (members >= 0) & (members < self.dataset.network_size)
        edges = self.dataset.network.edges_among(members[is_linked])
        edges = edges if self.kept is None else edges[self.kept[edges]]
        return edges[best_first(self.weights[edges])]

    @cached_property
    def edge_numbers(self) -> Ints:
        """Strongest first."""
        return self._edges_among(self.members)

    @cached_property
    def scene(self) -> Scene:
        """The best MOST_NODES proteins; a picture of more would be no use."""
        members, network = self.members[:MOST_NODES], self.dataset.network
        proteins = list(map(self.protein, range(len(members))))
        shades = [self.shaded_by.value(protein) if self.shaded_by else None for protein in proteins]
        values = [self.signed_by.value(protein) if self.signed_by else None for protein in proteins]
        edges = self._edges_among(members)
        node = np.zeros(self.dataset.manifest.known_proteins + 1, dtype=int)
        node[members] = np.arange(len(members))
        node_of = {protein: index for index, protein in enumerate(proteins)}
        return Scene(
            [protein.symbol for protein in proteins],
            np.array(shades, dtype=float),
            min(self.query_count, len(members)),
            node[network.a[edges]],
            node[network.b[edges]],
            self.weights[edges],
            values=np.array(values, dtype=float) if self.signed_by else None,
            has_directions=self.has_directions,
            is_faint=self.missed_threshold is not None,
            groups=[
                (group.name, nodes)
                for group in self.groups
                if len(nodes := sorted(node_of[p] for p in group.members if p in node_of)) > 1
            ],
            kinds=list(map(self.kind_of, proteins)) if self.kind_of else [],
            routes=[[node_of[p] for p in route] for route in self.routes if {*route} <= {*node_of}],
        )

    def _edge_columns(self) -> list[Column[int]]:
        dataset, network = self.dataset, self.dataset.network
        similarity = dataset.evidence.similarity(self.settings)

        def first(edge: int) -> Protein:
            return dataset.protein(network.a.item(edge))

        def second(edge: int) -> Protein:
            return dataset.protein(network.b.item(edge))

        def methods(edge: int) -> list[str]:
            return sorted({e.method for e in dataset.experiments(edge) if e.method})

        return [
            Column("a", str, lambda edge: first(edge).id, is_minor=True),
            Column("b", str, lambda edge: second(edge).id, is_minor=True),
            Column("a_symbol", str, lambda edge: first(edge).symbol, in_graph=False),
            Column("b_symbol", str, lambda edge: second(edge).symbol, in_graph=False),
            Column("weight", float, self.weights.item),
            Column("similarity", float, similarity.item),
            Column("confidence", float, dataset.confidence.item),
            Column("methods", list, methods, is_minor=True),
            Column("papers", list, lambda edge: sorted(dataset.papers(edge))),
            Column("sources", list, dataset.sources),
        ]

    def edge_table(self) -> Table:
        return Table(self._edge_columns(), self.edge_numbers.tolist())

    def graph(self) -> Graph:
        columns = [ID, replace(SYMBOL, name="name"), SYMBOL, DESCRIPTION]
        if queries := set(self.members[: self.query_count].tolist()):
            columns.append(Column("query", bool, lambda protein: protein.number in queries))
        named = {column.name for column in columns}
        columns += [column for column in self.columns if column.name not in named]
        if self.named_groups is None:
            group_of = {
                p: (n, group.name) for n, group in enumerate(self.groups, 1) for p in group.members
            }
            columns += [
                Column("group", int, itemgetter(0)).through(group_of.get),
                Column("group_name", str, itemgetter(1)).through(group_of.get),
            ]
        place_of = dict(zip(self.proteins(), self._coordinates().tolist(), strict=True))
        columns += [
            Column(axis, float, itemgetter(index)).through(place_of.get)
            for index, axis in enumerate("xy")
        ]
        return Graph(Table(columns, self.proteins()), self._graph_edges(), self.title)

    def _graph_edges(self) -> Table:
        """With a pull-down's own, `origin` says whose each edge is."""
        if not self.preys:
            return self.edge_table()
        network, bait = self.dataset.network, self.protein(0)
        pairs: dict[frozenset[Protein], _ExportedEdge] = {}
        for edge in self.edge_numbers.tolist():
            a, b = (self.dataset.protein(ends.item(edge)) for ends in (network.a, network.b))
            pairs[frozenset((a, b))] = _ExportedEdge(a, b, edge, "dataset")
        for prey in filter(set(self.preys).__contains__, self.proteins()[1:]):
            known = pairs.get(key := frozenset((bait, prey)))
            pairs[key] = _ExportedEdge(
                bait, prey, known and known.edge, "both" if known else "experiment"
            )
        of_dataset = (own for own in self._edge_columns()[2:] if own.in_graph)
        columns: list[Column[_ExportedEdge]] = [
            Column("a", str, lambda pair: pair.a.id),
            Column("b", str, lambda pair: pair.b.id),
            Column("origin", str, lambda pair: pair.origin),
            *(column.through(lambda pair: pair.edge) for column in of_dataset),
        ]
        return Table(columns, list(pairs.values()))

    def _coordinates(self) -> Floats:
        from ppiscope.present.drawing.layout.page import coordinates, spirals

        if len(self.members) <= MOST_NODES:
            return coordinates(self.scene)
        node_of = {protein: node for node, protein in enumerate(self.proteins())}
        groups = [[node_of[p] for p in group.members if p in node_of] for group in self.groups]
        return spirals(len(self.members), groups)

    def caption(self, picture: Picture) -> str:
        """The network's size, and what the picture leaves out."""
        proteins, edges = len(self.members), len(self.edge_numbers)
        named = sum(box.width > 1 for box in picture.boxes.values())
        drawn = len(self.scene.a) - picture.hidden_edges
        if self.missed_threshold is not None:
            best = proteins - self.query_count
            return f"None scores over {self.missed_threshold:g}; these are the best {best}"
        caption = count(proteins, "protein")
        if len(picture.boxes) < proteins:
            return f"The first {len(picture.boxes)} of {caption}, with their strongest links"
        if named < proteins:
            caption += f" ({proteins - named} unnamed)"
        caption += f", {count(edges, 'edge')}"
        if drawn < edges:
            caption += f" ({edges - drawn:,} hidden)"
        return caption

    def figure(self, remark: str = "") -> NetworkFigure:
        if not len(self.members):
            raise UsageError("There is no network to draw.")
        is_large = len(self.members) > _MOST_IN_A_FIGURE and not self.routes
        drawn = self._as_groups() if is_large else self
        proteins, contents = drawn.proteins()[:MOST_NODES], ""
        if len(proteins) < len(self.members):
            contents = f"{len(proteins)} of {len(self.members):,} proteins"
            contents += (
                ": the first of each group, with only the strongest interactions."
                if is_large
                else "."
            )
        return NetworkFigure(
            self.title,
            replace(drawn.scene, labels=[self.own_names.get(own, own.symbol) for own in proteins]),
            self.value_label,
            drawn.group_meaning,
            self.query_meaning,
            remark,
            preys=[node for node, own in enumerate(proteins) if node and own in self.preys],
            contents=contents,
        )

    def _as_groups(self) -> "Subnetwork":
        """Each group's first members, and the first of the others, with few edges."""
        whole = self if self.groups else replace(self, named_groups=None, group_meaning=_COMMUNITY)
        place = {protein: node for node, protein in enumerate(self.proteins())}
        groups = []
        for group in whole.groups[:_MOST_GROUPS]:
            members = sorted((own for own in group.members if own in place), key=place.__getitem__)
            more = f", {len(members)} proteins" if members[_MOST_OF_A_GROUP:] else ""
            more = "" if group.name.endswith(f" {len(members)})") else more
            groups.append(NamedGroup(group.name + more, members[:_MOST_OF_A_GROUP]))
        grouped = {protein for group in whole.groups for protein in group.members}
        shown = {protein for group in groups for protein in group.members}
        a, b, proteins = whole.scene.a, whole.scene.b, list(place)
        # In the order in which they get an edge, so that none stands alone.
        linked = np.column_stack([a, b])[np.argsort(np.maximum(a, b), kind="stable")].ravel()
        others = [
            proteins[node] for node in dict.fromkeys(linked.tolist()) if node >= self.query_count
        ]
        others = [protein for protein in others if protein not in grouped] or proteins[:1]
        if self.preys:  # each has its edge to the bait
            others = [protein for protein in proteins[1:] if protein not in grouped]
        shown.update(others[: max(_FEW_OTHERS, _MOST_IN_A_FIGURE // 2 - len(shown))])
        queries = min(self.query_count, _MOST_IN_A_FIGURE // 2)
        nodes = sorted({*range(queries), *(place[own] for own in shown)})
        part = replace(whole, members=self.members[nodes], query_count=queries, named_groups=groups)
        scene, kept = part.scene, np.zeros(self.dataset.network.edge_count, dtype=bool)
        for node in range(len(scene)):
            kept[part.edge_numbers[(scene.a == node) | (scene.b == node)][:_EDGES_PER_NODE]] = True
        return replace(part, kept=kept)


class NetworkPresenter(Presenter[N]):
    """The presenter of a result that has a network."""

    @abstractmethod
    def network(self) -> Subnetwork:
        """Gather its network, less the proteins that are avoided."""

    @property
    def avoid_option(self) -> dict[str, Any]:
        return {"avoid": ids(self.result.avoided) or None}

    @property
    def avoided_sentence(self) -> str:
        avoided = self.result.avoided
        return f"Set aside: {examples(symbols(avoided))}." if avoided else ""

    def graph(self) -> Graph:
        return self.network().graph()

    def figure(self) -> NetworkFigure:
        return self.network().figure(self.avoided_sentence)


@dataclass(frozen=True, eq=False, repr=False)
class OldNetworkResult(OldResult, NetworkResult):  # TRANSITIONAL
    """A result that has a network."""

    @property
    @abstractmethod
    def network(self) -> Subnetwork:
        """Less the proteins that are avoided."""

    @property
    def avoid_option(self) -> dict[str, Any]:
        return {"avoid": ids(self.avoided) or None}

    def graph(self) -> Graph:
        return self.network.graph()

    @property
    def aside_remark(self) -> str:
        return f"Set aside: {examples(symbols(self.avoided))}." if self.avoided else ""

    def figure(self) -> NetworkFigure:
        return self.network.figure(self.aside_remark)


@dataclass(frozen=True, eq=False, repr=False)
class Part(OldNetworkResult):
    """One cluster or group of a larger result, whose command it shares."""

    dataset: Dataset
    whole: Result
    number: int
    all_of_it: Subnetwork

    @cached_property
    def network(self) -> Subnetwork:
        return self.all_of_it.without(self.avoided)

    @property
    def subject(self) -> str:
        return self.network.title

    def sections(self) -> list[Section]:
        return [
            self.as_section("network", "Network", NETWORKS),
            self.as_section("edges", "Edge table"),
        ]

    def table(self) -> Table:
        return self.network.edge_table()

    def request(self) -> Request:
        return presenter_of(self.whole).request().with_options(**self.avoid_option)

    def notes(self) -> list[str]:
        return [f"This is one part of the command's result: {self.network.title}."]
