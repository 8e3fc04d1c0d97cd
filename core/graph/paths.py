"""The k shortest paths (Yen 1971), and an approximate Steiner tree (Mehlhorn 1988)."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from ppiscope.core.arrays import Bools, Floats, Ints
from ppiscope.core.graph.network import Network
from ppiscope.core.monitor import SILENT, Monitor

NodePath = list[int]

_COST_OF_DOUBT = 7
_LEAST_COSINE = 0.01
_TRIED_PER_PATH = 4  # since some turn out to be detours
_FIRST_REGION = 64  # proteins
_ROUNDING = 1e-9


def step_costs(network: Network, weights: Floats, evidence: Floats, in_pathways: Floats) -> Floats:
    """Return each edge's cost. `in_pathways` is the cosine of its ends' pathways, or else 1.

    An edge costs little if it holds much of its ends' weight, so a path through a hub costs more.
    That alone would favour any protein that is little studied, so papers and pathways also count in
    themselves.
    """
    doubt_from_evidence = np.maximum(evidence, 1) ** -0.5
    doubt_from_pathways = -np.log(np.minimum(in_pathways + _LEAST_COSINE, 1))
    doubt = doubt_from_evidence + doubt_from_pathways
    # Doubt that every edge shares would only favour the fewest steps, which lead through hubs.
    costs = _COST_OF_DOUBT * (doubt - doubt.min(initial=np.inf))
    for values in (weights, evidence):
        total = network.strength(values)
        costs -= np.log(values / np.sqrt(total[network.a] * total[network.b]))
    return np.asarray(np.maximum(costs, _ROUNDING))  # to SciPy, a cost of 0 is no edge


def path_to(end: int, previous: Ints) -> NodePath:
    """Trace the path to `end` through SciPy's predecessors, where the start's is negative."""
    path = [int(end)]
    while previous[path[-1]] >= 0:
        path.append(int(previous[path[-1]]))
    return path[::-1]


@dataclass(frozen=True)
class WeightedGraph:
    """A network with a cost on each edge."""

    network: Network
    costs: Floats

    def cost(self, path: NodePath) -> float:
        return float(sum(self.costs[self.network.edge(a, b)] for a, b in pairwise(path)))

    def _open_edges(self, avoided: Ints) -> Bools:
        """Mark the edges that touch no avoided protein."""
        is_open = np.ones(self.network.edge_count, dtype=bool)
        is_open[self.network.edge_at[self.network.neighbours.positions(avoided)]] = False
        return is_open

    def _matrix(self, is_open: Bools) -> Any:
        matrix = self.network.matrix(self.costs * is_open).copy()  # it shares the network's arrays
        matrix.eliminate_zeros()
        return matrix

    def best_paths(
        self, source: int, target: int, count: int, avoided: Ints, monitor: Monitor = SILENT
    ) -> list[NodePath]:
        """Return the direct edge, if any, and then the cheapest other paths.

        A path that holds all the proteins of a cheaper one is a detour, and is left out.
        """
        is_open = self._open_edges(avoided)
        direct: list[NodePath] = []
        direct_edge = self.network.edge(source, target)
        if direct_edge is not None:
            is_open[direct_edge] = False
            direct.append([source, target])
        indirect: list[NodePath] = []
        matrix = self._matrix(is_open)
        for path in cheapest_paths(matrix, source, target, _TRIED_PER_PATH * count, monitor):
            is_detour = any(set(cheaper) <= set(path) for cheaper in indirect)
            if not is_detour:
                indirect.append(path)
        return [*direct, *indirect][:count]

    def joining_paths(self, proteins: Ints, avoided: Ints) -> list[NodePath]:
        """Return the paths of a Steiner tree that joins these proteins, by Mehlhorn's method.

        The tree costs at most twice the best. Direct interactions come first.
        """
        from scipy.sparse.csgraph import dijkstra

        a, b = self.network.a, self.network.b
        is_open = self._open_edges(avoided)
        distance, previous, nearest = dijkstra(
            self._matrix(is_open), indices=proteins, min_only=True, return_predecessors=True
        )

        # A bridge is an edge whose ends are nearest to two different ones of `proteins`.
        bridges = np.flatnonzero(is_open & (nearest[a] != nearest[b]))
        approach = distance[a[bridges]] + distance[b[bridges]]
        bridges = bridges[np.lexsort((approach + self.costs[bridges], approach > 0))]
        lower, higher = np.sort([nearest[a[bridges]], nearest[b[bridges]]], axis=0).astype(np.int64)
        _, cheapest = np.unique(lower * len(distance) + higher, return_index=True)

        # Kruskal's algorithm, on the cheapest bridge between each two proteins.
        component = np.arange(len(distance))
        paths = []
        for edge in bridges[np.sort(cheapest)].tolist():
            first = component[nearest[a[edge]]]
            second = component[nearest[b[edge]]]
            if first != second:
                absorbed = proteins[component[proteins] == second]
                component[absorbed] = first
                to_bridge = path_to(a[edge], previous)
                from_bridge = path_to(b[edge], previous)[::-1]
                paths.append(to_bridge + from_bridge)
        return paths


def cheapest_paths(
    matrix: Any, source: int, target: int, count: int, monitor: Monitor = SILENT
) -> list[NodePath]:
    """Find Yen's k shortest paths in a region that grows until none outside could be cheaper."""
    from scipy.sparse.csgraph import dijkstra, yen

    least_through = dijkstra(matrix, indices=[source, target]).sum(axis=0)
    order = np.argsort(least_through, kind="stable")
    order = order[np.isfinite(least_through[order])]
    size = _FIRST_REGION
    while len(order):
        monitor.step("Finding paths")
        region = np.union1d(order[:size], [source, target])
        outside = order[size:]
        start, end = np.searchsorted(region, [source, target])
        costs, predecessors = yen(
            matrix[region][:, region], start, end, count, return_predecessors=True
        )
        least_outside = least_through[outside[0]] if len(outside) else np.inf
        is_unbeatable = len(costs) == count and costs[-1] <= least_outside + _ROUNDING
        if is_unbeatable or not len(outside):
            return [region[path_to(end, previous)].tolist() for previous in predecessors]
        size *= 3
    return []
