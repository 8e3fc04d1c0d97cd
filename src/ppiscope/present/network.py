"""A few proteins and the edges among them: what is drawn, and what GraphML holds."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ppiscope.analysis.clusters.communities import named_communities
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
from ppiscope.analysis.result import NetworkResult, Result
from ppiscope.core.arrays import Bools, Floats, Ints, best_first
from ppiscope.core.errors import UsageError
from ppiscope.core.settings import Settings
from ppiscope.core.text import count, examples
from ppiscope.data.export.table import Column, Graph, Table
from ppiscope.present.drawing.figures.content import NetworkFigure
from ppiscope.present.drawing.layout.scene import MOST_NODES, Scene
from ppiscope.present.drawing.terminal.picture import Picture
from ppiscope.present.edges import end_columns, evidence_columns, pull_down_edge_table
from ppiscope.present.presenter import NETWORKS, Presenter, Section, presenter_of
from ppiscope.present.request import Request

N = TypeVar("N", bound=NetworkResult)

_COMMUNITY = "closely linked, with a shared term"
_LEAST_TO_OUTLINE = 15  # a smaller network is read at a glance

# The figure of a larger network than this shows an excerpt, whose limits follow.
_MOST_IN_A_FIGURE = 80
_EXCERPT_SIZE = 40
_MOST_GROUPS = 9
_MOST_OF_A_GROUP = 8
_LEAST_UNGROUPED = 8
_EDGES_PER_NODE = 2


class NamedGroup(NamedTuple):
    """Proteins that a picture outlines under one name."""

    name: str
    members: Sequence[Protein]
    stated_size: int = 0  # the size that the name gives, as "exocyst (7 of these 9)" does


@dataclass(frozen=True, eq=False)
class Subnetwork:
    """Some proteins of a dataset, with the edges among them and how to draw and export them.

    A node is a position in `members`.
    """

    dataset: Dataset
    title: str
    members: Ints  # protein numbers, queries first
    settings: Settings
    weights: Floats  # for all the dataset's edges
    kept: Bools | None = None  # which of the dataset's edges count; by default all
    query_count: int = 0
    columns: Sequence[Column[Protein]] = ()  # the result's values for each protein
    shaded_by: Column[Protein] | None = None  # in pictures
    signed_by: Column[Protein] | None = None  # a value whose sign pictures show
    has_directions: bool = True  # False if those signs do not mean up and down
    missed_threshold: float | None = None  # if the members are only the best of those under it
    kind_of: Callable[[Protein], str] | None = None  # words for a figure's legend, or none
    named_groups: Sequence[NamedGroup] | None = None  # by default, the network's communities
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
        """Return the network without these proteins. A query always stays."""
        is_removed = np.isin(self.members, numbers_of(proteins))
        is_removed[: self.query_count] = False
        if not is_removed.any():
            return self
        return replace(self, members=self.members[~is_removed])

    def protein(self, node: int) -> Protein:
        number = int(self.members[node])
        if self.stranger and number < 0:
            return self.stranger
        return self.dataset.protein(number)

    def proteins(self) -> list[Protein]:
        return list(map(self.protein, range(len(self.members))))

    @cached_property
    def edge_numbers(self) -> Ints:
        """The dataset's numbers of the edges among the members, strongest first."""
        return self._edges_among(self.members)

    def _edges_among(self, members: Ints) -> Ints:
        is_in_network = (members >= 0) & (members < self.dataset.network_size)
        edges = self.dataset.network.edges_among(members[is_in_network])
        if self.kept is not None:
            edges = edges[self.kept[edges]]
        return edges[best_first(self.weights[edges])]

    @cached_property
    def groups(self) -> Sequence[NamedGroup]:
        """The groups that a picture outlines: those given, or else the Louvain communities."""
        if self.named_groups is not None:
            return self.named_groups
        partners = self.members[self.query_count : MOST_NODES]
        edges = self._edges_among(partners)
        if len(partners) < _LEAST_TO_OUTLINE or not len(edges):
            return []
        communities = named_communities(self.dataset, partners, edges, self.weights, self.settings)
        groups = []
        for name, members in communities:
            size = len(members)
            groups.append(NamedGroup(name.title(size), members, size if name.holders < size else 0))
        return groups

    @cached_property
    def scene(self) -> Scene:
        """The first MOST_NODES proteins, as a picture needs them. More would be unreadable."""
        members = self.members[:MOST_NODES]
        proteins = list(map(self.protein, range(len(members))))
        node_of = _nodes_by_protein(proteins)

        edges = self._edges_among(members)
        # The spare last entry takes the member -1.
        node_by_number = np.zeros(self.dataset.manifest.known_proteins + 1, dtype=int)
        node_by_number[members] = np.arange(len(members))

        outlines = []
        for group in self.groups:
            nodes = sorted(_nodes_in(group, node_of))
            if len(nodes) > 1:
                outlines.append((group.name, nodes))

        whole_routes = [route for route in self.routes if set(route) <= node_of.keys()]
        return Scene(
            symbols(proteins),
            _values_in(self.shaded_by, proteins),
            min(self.query_count, len(members)),
            node_by_number[self.dataset.network.a[edges]],
            node_by_number[self.dataset.network.b[edges]],
            self.weights[edges],
            values=_values_in(self.signed_by, proteins) if self.signed_by else None,
            has_directions=self.has_directions,
            is_faint=self.missed_threshold is not None,
            groups=outlines,
            kinds=list(map(self.kind_of, proteins)) if self.kind_of else [],
            routes=[[node_of[protein] for protein in route] for route in whole_routes],
        )

    def edge_table(self) -> Table:
        """Tabulate the edges with their evidence, strongest first."""
        evidence = evidence_columns(self.dataset, self.settings, self.weights)
        return Table([*end_columns(self.dataset), *evidence], self.edge_numbers.tolist())

    def graph(self) -> Graph:
        """Gather the nodes and edges that GraphML holds, with a pull-down's edges among them."""
        proteins = self.proteins()
        nodes = Table(_node_columns(self), proteins)
        if not self.preys:
            return Graph(nodes, self.edge_table(), self.title)
        bait, *others = proteins
        all_preys = set(self.preys)
        preys = [protein for protein in others if protein in all_preys]
        evidence = evidence_columns(self.dataset, self.settings, self.weights)
        edges = pull_down_edge_table(self.dataset, self.edge_numbers, evidence, bait, preys)
        return Graph(nodes, edges, self.title)

    def caption(self, picture: Picture) -> str:
        """Give the network's size, and say what a picture of it leaves out."""
        size = len(self.members)
        if self.missed_threshold is not None:
            shown = size - self.query_count
            return f"None scores over {self.missed_threshold:g}; these are the best {shown}"

        proteins = count(size, "protein")
        if len(picture.boxes) < size:
            return f"The first {len(picture.boxes)} of {proteins}, with their strongest links"
        unnamed = size - sum(box.width > 1 for box in picture.boxes.values())
        if unnamed > 0:
            proteins += f" ({unnamed} unnamed)"

        edges = count(len(self.edge_numbers), "edge")
        drawn = len(self.scene.a) - picture.hidden_edges
        hidden = len(self.edge_numbers) - drawn
        if hidden > 0:
            edges += f" ({hidden:,} hidden)"
        return f"{proteins}, {edges}"

    def figure(self, remark: str = "") -> NetworkFigure:
        """Say what its figure shows: the whole network, or an excerpt of a large one."""
        size = len(self.members)
        if not size:
            raise UsageError("There is no network to draw.")
        is_large = size > _MOST_IN_A_FIGURE and not self.routes
        drawn = _excerpt(self) if is_large else self
        proteins = drawn.proteins()[:MOST_NODES]

        share = f"{len(proteins)} of {size:,} proteins"
        if len(proteins) == size:
            contents = ""
        elif is_large:
            contents = f"{share}: the first of each group, with only the strongest interactions."
        else:
            contents = f"{share}."

        labels = [self.own_names.get(protein, protein.symbol) for protein in proteins]
        prey_nodes = [node for node in range(1, len(proteins)) if proteins[node] in self.preys]
        return NetworkFigure(
            self.title,
            replace(drawn.scene, labels=labels),
            self.value_label,
            drawn.group_meaning,
            self.query_meaning,
            remark,
            preys=prey_nodes,
            contents=contents,
        )


def _nodes_by_protein(proteins: Sequence[Protein]) -> dict[Protein, int]:
    return {protein: node for node, protein in enumerate(proteins)}


def _nodes_in(group: NamedGroup, node_of: Mapping[Protein, int]) -> list[int]:
    return [node_of[protein] for protein in group.members if protein in node_of]


def _values_in(column: Column[Protein] | None, proteins: Sequence[Protein]) -> Floats:
    """Return each protein's value in a column, with NaN where there is none."""
    if column is None:
        return np.full(len(proteins), np.nan)
    return np.array([column.value(protein) for protein in proteins], dtype=float)


def _node_columns(network: Subnetwork) -> list[Column[Protein]]:
    """Make the GraphML attributes of a node: its names, its values, its group and its place."""
    columns = [ID, replace(SYMBOL, name="name"), SYMBOL, DESCRIPTION]
    queries = set(network.members[: network.query_count].tolist())
    if queries:
        columns.append(Column("query", bool, lambda protein: protein.number in queries))

    taken_names = {column.name for column in columns}
    columns += [column for column in network.columns if column.name not in taken_names]

    if network.named_groups is None:
        group_numbers: dict[Protein, int] = {}
        group_names: dict[Protein, str] = {}
        for number, group in enumerate(network.groups, 1):
            group_numbers |= dict.fromkeys(group.members, number)
            group_names |= dict.fromkeys(group.members, group.name)
        columns.append(Column("group", int, group_numbers.get))
        columns.append(Column("group_name", str, group_names.get))

    proteins = network.proteins()
    for axis, positions in zip("xy", _coordinates(network).T.tolist(), strict=True):
        position_of = dict(zip(proteins, positions, strict=True))
        columns.append(Column(axis, float, position_of.get))
    return columns


def _coordinates(network: Subnetwork) -> Floats:
    """Lay the nodes out as in a figure, or in spirals if they are too many for one."""
    from ppiscope.present.drawing.layout.page import coordinates, spirals

    if len(network.members) <= MOST_NODES:
        return coordinates(network.scene)
    node_of = _nodes_by_protein(network.proteins())
    return spirals(len(network.members), [_nodes_in(group, node_of) for group in network.groups])


def _excerpt(network: Subnetwork) -> Subnetwork:
    """Cut a large network down to the first members of each group and a few other proteins."""
    if not network.groups:
        network = replace(network, named_groups=None, group_meaning=_COMMUNITY)
    node_of = _nodes_by_protein(network.proteins())
    groups = [_first_members(group, node_of) for group in network.groups[:_MOST_GROUPS]]

    shown = {protein for group in groups for protein in group.members}
    room = max(_LEAST_UNGROUPED, _EXCERPT_SIZE - len(shown))
    shown.update(_ungrouped(network)[:room])

    query_count = min(network.query_count, _EXCERPT_SIZE)
    nodes = sorted({*range(query_count), *(node_of[protein] for protein in shown)})
    excerpt = replace(
        network, members=network.members[nodes], query_count=query_count, named_groups=groups
    )
    return replace(excerpt, kept=_strongest_edges(excerpt))


def _first_members(group: NamedGroup, node_of: Mapping[Protein, int]) -> NamedGroup:
    """Cut a group down to its first members, and put its full size in its name."""
    members = [protein for protein in group.members if protein in node_of]
    members.sort(key=node_of.__getitem__)
    name = group.name
    if len(members) > _MOST_OF_A_GROUP and len(members) != group.stated_size:
        name += f", {len(members)} proteins"
    return NamedGroup(name, members[:_MOST_OF_A_GROUP])


def _ungrouped(network: Subnetwork) -> list[Protein]:
    """List the proteins of no group in the order in which they get an edge, so none is alone."""
    proteins = network.proteins()
    grouped = {protein for group in network.groups for protein in group.members}
    if network.preys:  # each has its edge to the bait
        return [protein for protein in proteins[1:] if protein not in grouped]

    scene = network.scene
    by_later_end = np.argsort(np.maximum(scene.a, scene.b), kind="stable")
    ends = np.column_stack([scene.a, scene.b])[by_later_end].ravel().tolist()
    linked = [proteins[node] for node in dict.fromkeys(ends) if node >= network.query_count]
    ungrouped = [protein for protein in linked if protein not in grouped]
    return ungrouped or proteins[:1]


def _strongest_edges(network: Subnetwork) -> Bools:
    """Mark, among all the dataset's edges, the strongest few of each node."""
    scene = network.scene
    is_kept = np.zeros(network.dataset.network.edge_count, dtype=bool)
    for node in range(len(scene)):
        edges = network.edge_numbers[(scene.a == node) | (scene.b == node)]
        is_kept[edges[:_EDGES_PER_NODE]] = True
    return is_kept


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
class Part(NetworkResult):
    """One cluster or group of a larger result, whose command it shares."""

    dataset: Dataset
    whole: Result
    number: int
    subnetwork: Subnetwork
    network: Subnetwork = field(init=False)  # without the avoided proteins

    def __post_init__(self) -> None:
        object.__setattr__(self, "network", self.subnetwork.without(self.avoided))


class PartPresenter(NetworkPresenter[Part]):
    """Shows one cluster or group as a network and as a table of its edges."""

    def network(self) -> Subnetwork:
        return self.result.network

    @property
    def subject(self) -> str:
        return self.network().title

    def sections(self) -> list[Section]:
        return [
            self.as_section("network", "Network", NETWORKS),
            self.as_section("edges", "Edge table"),
        ]

    def table(self) -> Table:
        return self.network().edge_table()

    def request(self) -> Request:
        return presenter_of(self.result.whole).request().with_options(**self.avoid_option)

    def notes(self) -> list[str]:
        return [f"This is one part of the command's result: {self.network().title}."]
