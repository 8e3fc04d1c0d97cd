"""Our reading of M-Finder's information flow (Cho et al. 2013). docs/methods.md has its steps."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ppiscope.core.arrays import Floats, Ints, group_sum, ratio
from ppiscope.core.errors import UsageError
from ppiscope.core.graph.network import Network
from ppiscope.core.graph.propagation import Propagation
from ppiscope.core.methods.base import Evidence, Ranking
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.settings import setting

_MOST_ROUNDS = 10_000


@dataclass(frozen=True, kw_only=True)
class MFinder(Ranking):
    """The M-Finder ranking: information flows along edges weighted by GO similarity."""

    method = "mfinder"
    summary = "the information flow of M-Finder (Cho et al. 2013)"
    ranks_unannotated = False

    min_weight: float = setting(
        0.1,
        "Drop edges whose GO similarity is under this share of the best edge's.",
        bounds=(0, 1),
        step=0.05,
    )
    flow_stop: float = setting(
        0.01,
        "Discard a flow smaller than this; a query starts with 1.",
        bounds=(1e-6, 1),
        step=0.005,
    )

    def weights(self, evidence: Evidence, monitor: Monitor = SILENT) -> Floats:
        similarity = evidence.similarity(self, monitor)
        greatest = np.nan_to_num(similarity).max(initial=0, keepdims=True)
        return ratio(similarity, greatest)

    def propagation(self, evidence: Evidence, monitor: Monitor = SILENT) -> Propagation:
        weights = self.weights(evidence, monitor)
        return InformationFlow(evidence.network, weights, self.min_weight, self.flow_stop)

    def describe_weight(self, evidence: Evidence, edge: int, weight: float) -> str:
        if math.isnan(weight):
            return "Undefined, so mfinder drops the edge."
        similarity = evidence.similarity(self)
        greatest = np.nanmax(similarity)
        text = f"{similarity[edge]:.3g} / {greatest:.3g} (the best of any edge) = {weight:.3g}"
        if weight < self.min_weight:
            text += ", which is under min-weight: dropped"
        return text

    def why_no_flow(self, subject: str, weights: Floats) -> str:
        advice = "The blend method uses every interaction."
        best = float(np.nan_to_num(weights).max())
        if not best:
            return f"mfinder needs GO similarity, and no edge of {subject} has any. {advice}"
        limit = "min-weight" if best < self.min_weight else "flow-stop"
        return (
            f"The strongest edge of {subject} weighs {best:.3g}, so no flow leaves it. "
            f"A {limit} under that, with threshold 0, would show partners. {advice}"
        )


class InformationFlow(Propagation):
    """Spreads flow from the queries in rounds. An *arc* is a kept edge in one direction."""

    def __init__(
        self, network: Network, weights: Floats, min_weight: float, flow_stop: float
    ) -> None:
        super().__init__(network, weights, weights >= min_weight)
        self._flow_stop = flow_stop
        self._kept_network = network.keep(self.kept)
        self._arc_weights = weights[self.kept][self._kept_network.edge_at]
        arcs_by_edge = np.argsort(self._kept_network.edge_at, kind="stable").reshape(-1, 2)
        self._reverse_arc = np.empty(arcs_by_edge.size, dtype=np.int64)
        self._reverse_arc[arcs_by_edge] = arcs_by_edge[:, ::-1]

    @cached_property
    def divisor(self) -> Floats:
        return self._kept_network.degree.astype(float)

    def scores(self, queries: Ints, monitor: Monitor = SILENT) -> Floats:
        neighbours = self._kept_network.neighbours
        size = self.network.protein_count
        is_query = np.zeros(size, dtype=bool)
        is_query[queries] = True
        total = np.zeros(size)
        carried = np.zeros(len(neighbours.values))
        arcs = neighbours.positions(queries)
        amounts = self._arc_weights[arcs]
        for _ in range(_MOST_ROUNDS):
            monitor.step("Spreading flow")
            moving = (amounts >= self._flow_stop) & ~is_query[neighbours.values[arcs]]
            arcs = arcs[moving]
            amounts = amounts[moving]
            if not len(arcs):
                return 100 * total
            received = group_sum(neighbours.values[arcs], amounts, size)
            total += received
            senders = np.flatnonzero(received >= self._flow_stop * np.maximum(self.divisor, 1))
            sender, onward = neighbours.expand(senders)
            # Flow does not go straight back along the edge that brought it.
            carried[arcs] = amounts
            passable = received[senders][sender] - carried[self._reverse_arc[onward]]
            carried[arcs] = 0
            arcs = onward
            amounts = passable * self._arc_weights[arcs] / self.divisor[senders][sender]
        raise UsageError("The flow did not die out.", "Raise `flow_stop=`.")
