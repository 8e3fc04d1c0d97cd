"""How rankings do on queries that fitted nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse.csgraph import dijkstra

from gold_standards import Members, Truth, mates
from ppiscope import api
from ppiscope.analysis.evaluation.associations import PLAIN_RESTART
from ppiscope.core.arrays import Floats, best_few
from ppiscope.core.graph.paths import path_to
from ppiscope.core.graph.propagation import Propagation
from ppiscope.core.graph.walk import Walk
from ppiscope.core.methods.ranking.calibration import BAND
from ppiscope.core.metrics.rankings import TOP

HELD_OUT_QUARTER = 3
_POOLED_DEPTH = 300  # of each query's ranking


@dataclass
class Tally:
    """One ranking's results, gathered query by query."""

    truth: Truth
    precisions: list[float] = field(default_factory=list)
    recalls: list[float] = field(default_factory=list)
    direct: list[float] = field(default_factory=list)
    passing: list[int] = field(default_factory=list)
    _scores: list[Floats] = field(default_factory=list)
    _right: list[Floats] = field(default_factory=list)

    def add(self, query: int, scores: Floats) -> None:
        best = best_few(scores, _POOLED_DEPTH)
        top, is_right = best[:TOP], mates(self.truth.functions, query)
        self.precisions.append(is_right[top].sum() / TOP)
        if (in_complex := mates(self.truth.complexes, query)).any():
            self.recalls.append(in_complex[top].sum() / min(TOP, in_complex.sum()))
        self.direct.append(np.isin(top, self.truth.dataset.network.neighbours[query]).sum() / TOP)
        self.passing.append(int(np.count_nonzero(scores > api.Blend().threshold)))
        self._scores.append(scores[best])
        self._right.append(is_right[best].astype(float))

    @property
    def pooled(self) -> float:
        """The share that is right of the best scores of all queries, ten for each."""
        best = best_few(np.concatenate(self._scores), TOP * len(self._scores))
        return float(np.concatenate(self._right)[best].mean())

    @property
    def precision(self) -> float:
        return float(np.mean(self.precisions))

    @property
    def recall(self) -> float:
        return float(np.mean(self.recalls))

    def bands(self) -> Floats:
        """The right partners, and all partners, in each band of scores."""
        scores, edges = np.concatenate(self._scores), np.arange(0, 101, BAND)
        weights = np.concatenate(self._right), None
        return np.array([np.histogram(scores, edges, weights=own)[0] for own in weights])


def plain_walk(dataset: api.Dataset) -> Walk:
    """Make the baseline: a random walk with restart on the unweighted network."""
    return Walk(dataset.network, np.ones(dataset.network.edge_count), PLAIN_RESTART)


def rank_all(truth: Truth, rivals: Mapping[str, Propagation]) -> dict[str, Tally]:
    """Rank each held-out query's partners by each method."""
    tallies = {name: Tally(truth) for name in rivals}
    for query in truth.queries(HELD_OUT_QUARTER):
        for name, propagation in rivals.items():
            tallies[name].add(query, propagation.scores(np.array([query])))
    return tallies


def paths_inside(dataset: api.Dataset, costs: Floats, pathways: Sequence[Members]) -> float:
    """How often the best path from a random member to one that it does not touch stays inside."""
    random, network = np.random.default_rng(0), dataset.network
    sources = [int(random.choice(members)) for members in pathways]
    _, previous = dijkstra(network.matrix(costs), indices=sources, return_predecessors=True)
    shares = []
    for source, members, own in zip(sources, pathways, previous, strict=True):
        apart = np.setdiff1d(members, [source, *network.neighbours[source]])
        inside = [own[end] >= 0 and set(path_to(end, own)) <= set(members) for end in apart]
        shares += [np.mean(inside)] if inside else []
    return float(np.mean(shares))
