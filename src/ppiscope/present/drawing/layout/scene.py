"""Describe a small network for drawing, and choose the edges that are always drawn."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from ppiscope.core.arrays import Bools, Floats, Ints, best_first

MOST_NODES = 200
BEST_PARTNERS = 10  # whose edges to the query are always drawn

# The scores at which the grades begin.
MIDDLE_SCORE = 30
HIGH_SCORE = 50

WEAK, MEDIUM, STRONG = range(3)
_STRENGTH_QUANTILES = (0.1, 0.8)  # of the backbone's weights: weak below, strong above

# The backbone's extra edges: a few, more in a larger network, and none at a busy node.
_BASE_EXTRAS = 1
_NODES_PER_EXTRA = 4
_MOST_EXTRAS = 20
_BUSY_DEGREE = 5


class Grade(IntEnum):
    """A grade says how prominently a node is drawn."""

    LOW = 0
    MIDDLE = 1
    HIGH = 2
    QUERY = 3
    MARKED = 4


@dataclass(frozen=True)
class Scene:
    """A scene holds the labels, scores and edges of a network that is to be drawn.

    Nodes come queries first, then by falling score, so a threshold only cuts the tail.
    Edge i joins nodes a[i] and b[i]. No two edges join the same pair.
    """

    labels: list[str]
    scores: Floats  # NaN where scores do not apply
    query_count: int
    a: Ints
    b: Ints
    weights: Floats
    ascii_only: bool = False
    values: Floats | None = None  # the user's own; NaN for a node that has none
    has_directions: bool = True  # False if the values' signs do not mean up and down
    is_faint: bool = False  # all but the queries are dimmed
    groups: list[tuple[str, list[int]]] = field(default_factory=list)  # names and nodes
    kinds: list[str] = field(default_factory=list)  # for each node, words for a legend or none
    routes: list[list[int]] = field(default_factory=list)  # if its edges are all on paths
    marked: frozenset[int] = frozenset()  # by the user

    def __len__(self) -> int:
        return len(self.labels)

    def first(self, count: int) -> "Scene":
        """Return a scene of the first `count` nodes, and the edges among them."""
        if count >= len(self):
            return self
        kept = np.maximum(self.a, self.b) < count
        return replace(
            self,
            labels=self.labels[:count],
            scores=self.scores[:count],
            query_count=min(self.query_count, count),
            a=self.a[kept],
            b=self.b[kept],
            weights=self.weights[kept],
            values=None if self.values is None else self.values[:count],
            routes=[[node for node in route if node < count] for route in self.routes],
        )

    @cached_property
    def group_of(self) -> dict[int, int]:
        return {node: group for group, (_, nodes) in enumerate(self.groups) for node in nodes}

    @property
    def is_fan(self) -> bool:
        """Tell whether the query's partners stand in a column on each side of it, as in ASCII."""
        return self.ascii_only and self.query_count == 1 and not self.routes

    @property
    def is_between_two(self) -> bool:
        return bool(self.routes) and self.query_count == 2

    def is_query(self, node: int) -> bool:
        return node < self.query_count

    def grade(self, node: int) -> Grade:
        """Return the node's grade. One without a score is high, so as not to look faint."""
        if node in self.marked:
            return Grade.MARKED
        if self.is_query(node):
            return Grade.QUERY
        if self.routes or self.scores[node] < MIDDLE_SCORE:
            return Grade.LOW
        if self.scores[node] < HIGH_SCORE:
            return Grade.MIDDLE
        return Grade.HIGH

    def sign(self, node: int) -> str:
        """Return the symbol for a value above or below 0, or "" for any other node."""
        value = 0 if self.values is None else self.values[node]
        if value > 0:
            return "+" if self.ascii_only else "▲"
        if value < 0:
            return "-" if self.ascii_only else "▼"
        return ""

    def ends(self, edge: int) -> tuple[int, int]:
        return int(self.a[edge]), int(self.b[edge])

    def edges_of(self, node: int) -> Ints:
        """Return the node's edges, strongest first."""
        edges = np.flatnonzero((self.a == node) | (self.b == node))
        return edges[best_first(self.weights[edges])]

    def edge_to_neighbours(self, node: int) -> dict[int, int]:
        """Map each of the node's neighbours to the edge that joins them, strongest first."""
        return {self.across(edge, node): edge for edge in self.edges_of(node).tolist()}

    def across(self, edge: int, node: int) -> int:
        """Return the end of `edge` that is not `node`."""
        a, b = self.ends(edge)
        return b if node == a else a

    @cached_property
    def main_edges(self) -> dict[int, int]:
        """Map each of the best partners that touch a query to its strongest edge to one."""
        earlier = np.minimum(self.a, self.b)
        later = np.maximum(self.a, self.b)
        to_query = np.flatnonzero((earlier < self.query_count) & (later >= self.query_count))
        strongest: dict[int, int] = {}
        for edge in to_query[best_first(self.weights[to_query])].tolist():
            strongest.setdefault(int(later[edge]), edge)
        return {partner: strongest[partner] for partner in sorted(strongest)[:BEST_PARTNERS]}

    @cached_property
    def backbone(self) -> Bools:
        """Mark the edges that are always drawn: the skeleton, and a few strong ones more."""
        chosen = self.skeleton.copy()
        chosen[self._extra_edges(best_first(self.weights), chosen)] = True
        return chosen

    @cached_property
    def skeleton(self) -> Bools:
        """Mark the main edges and a maximum spanning forest, or all edges in a scene of paths."""
        chosen = np.full(len(self.a), bool(self.routes))
        chosen[self._spanning_forest(best_first(self.weights))] = True
        chosen[list(self.main_edges.values())] = True
        return chosen

    def _spanning_forest(self, strongest_first: Ints) -> Ints:
        """Find a maximum spanning forest by Prim's algorithm, on ranks so that none tie."""
        import networkx as nx

        a = self.a[strongest_first].tolist()
        b = self.b[strongest_first].tolist()
        graph: nx.Graph[int] = nx.Graph()
        graph.add_weighted_edges_from(zip(a, b, range(len(a)), strict=True), weight="rank")
        forest = nx.minimum_spanning_edges(graph, algorithm="prim", weight="rank")
        return strongest_first[[attributes["rank"] for _, _, attributes in forest]]

    def _extra_edges(self, strongest_first: Ints, chosen: Bools) -> list[int]:
        """List the strongest edges not yet chosen, except at nodes that have many already."""
        wanted = min(_BASE_EXTRAS + len(self) // _NODES_PER_EXTRA, _MOST_EXTRAS)
        chosen_ends = np.append(self.a[chosen], self.b[chosen])
        degree = np.bincount(chosen_ends, minlength=len(self)).tolist()
        extras = []
        for edge in strongest_first[~chosen[strongest_first]].tolist():
            a, b = self.ends(edge)
            if max(degree[a], degree[b]) >= _BUSY_DEGREE:
                continue
            extras.append(edge)
            degree[a] += 1
            degree[b] += 1
            if len(extras) == wanted:
                break
        return extras

    @cached_property
    def backbone_ends(self) -> Ints:
        """Return the ends of the backbone's edges, as two rows with a column for each edge."""
        return np.stack([self.a, self.b])[:, self.backbone]

    @cached_property
    def weight_ranks(self) -> Floats:
        """Return, for each edge, the share of the edges that are no stronger."""
        no_stronger = np.searchsorted(np.sort(self.weights), self.weights, side="right")
        return np.asarray(no_stronger / max(len(self.weights), 1))

    @cached_property
    def strength(self) -> Ints:
        """Class each edge as WEAK, MEDIUM or STRONG, by quantiles of the backbone's weights."""
        strength = np.full(len(self.a), MEDIUM)
        if len(self.a):
            weights = self.weights[self.backbone]
            low, high = np.quantile(weights, _STRENGTH_QUANTILES, method="nearest")
            strength[self.weights < low] = WEAK
            strength[self.weights > high] = STRONG
        return strength
