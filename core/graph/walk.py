"""The random walk with restart (Köhler et al. 2008), also called personalised PageRank."""

from functools import cached_property
from typing import Any

import numpy as np

from ppiscope.core.arrays import Floats, Ints, group_sum, ratio
from ppiscope.core.graph.network import Network
from ppiscope.core.graph.propagation import Propagation
from ppiscope.core.monitor import SILENT, Monitor

_TOLERANCE = 2e-8
_SPARSE_SHARE = 1 / 8  # of the matrix; while a vector touches less, its own rows are quicker
_PRODUCTS_BEFORE_SCIPY = 40  # importing it takes as long as NumPy needs for so many


class Walk(Propagation):
    """A random walk that returns to the queries with probability `restart` at each step."""

    def __init__(self, network: Network, weights: Floats, restart: float) -> None:
        super().__init__(network, weights)
        self._root_strength = np.sqrt(np.where(self.divisor > 0, self.divisor, 1))
        scale = self._root_strength[network.a] * self._root_strength[network.b]
        self._edge_steps = (1 - restart) * weights / scale
        self._arc_steps = self._edge_steps[network.edge_at]
        self._products = 0

    def visits(self, queries: Ints) -> Floats:
        """Solve for the relative number of visits to each protein, by conjugate gradients.

        Scaling by the root of each protein's strength makes the system symmetric and well
        conditioned, so it needs far fewer matrix products than power iteration.
        """
        solution, residual = np.zeros((2, self.network.protein_count))
        residual[queries] = 1 / self._root_strength[queries]
        direction = residual.copy()
        error = _dot(residual, residual)
        while np.abs(residual * self._root_strength).max() > _TOLERANCE:
            image = direction - self._advance(direction)
            length = error / _dot(direction, image)
            solution += length * direction
            residual -= length * image
            previous_error = error
            error = _dot(residual, residual)
            direction = residual + error / previous_error * direction
        return np.maximum(solution * self._root_strength, 0)

    @cached_property
    def stickiness(self) -> Floats:
        """Each protein's strength, with the weights flattened so that many weak edges count."""
        return self.network.strength(self.weights**0.25)

    @cached_property
    def _step_matrix(self) -> Any:
        return self.network.matrix(self._edge_steps)

    def _advance(self, vector: Floats) -> Floats:
        """Take one step of the walk. Each way of taking it adds the same terms in one order."""
        neighbours = self.network.neighbours
        degree = self.network.degree
        reached = np.flatnonzero(vector)
        if degree[reached].sum() < _SPARSE_SHARE * len(self._arc_steps):
            arcs = neighbours.positions(reached)
            sent = np.repeat(vector[reached], degree[reached]) * self._arc_steps[arcs]
            return group_sum(neighbours.values[arcs], sent, len(vector))
        self._products += 1
        if self._products > _PRODUCTS_BEFORE_SCIPY:
            return np.asarray(self._step_matrix @ vector)
        sent = np.repeat(vector, degree) * self._arc_steps
        return group_sum(neighbours.values, sent, len(vector))

    def shares(self, queries: Ints) -> Floats:
        """Return each protein's share of the visits, leaving out those to the queries."""
        visits = self.visits(queries)
        visits[queries] = 0
        return ratio(visits, visits.sum(keepdims=True))

    def scores(self, queries: Ints, monitor: Monitor = SILENT) -> Floats:
        return 100 * self.shares(queries)

    def inflow(self, queries: Ints, target: int) -> tuple[Ints, Floats]:
        neighbours = self.network.neighbours[target]
        edges = self.network.edges_of(target)
        sent = self.visits(queries)[neighbours] * self.weights[edges] / self.divisor[neighbours]
        return neighbours, ratio(sent, sent.sum(keepdims=True)) * self.shares(queries)[target]


def _dot(first: Floats, second: Floats) -> float:
    return float(np.einsum("i,i", first, second))  # np.dot would start BLAS threads
