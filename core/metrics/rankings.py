"""The metrics by which a ranking of associates is judged."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ppiscope.core.arrays import best_few, round_significant
from ppiscope.core.graph.propagation import Propagation
from ppiscope.core.monitor import Monitor

TOP = 10

Modules = Mapping[int, set[str]]  # each protein's categories


class Mean(NamedTuple):
    """A metric's mean, and the number of queries that it was taken over."""

    value: float
    queries: int

    @classmethod
    def of(cls, values: Sequence[float]) -> "Mean":
        if not values:
            return cls(np.nan, 0)
        return cls(float(np.mean(values)), len(values))


def module_precision(members: Collection[int], modules: Mapping[int, Collection[str]]) -> float:
    """Return the greatest share of `members` that lies in one module."""
    counts = Counter(module for protein in members for module in modules.get(protein, ()))
    return max(counts.values(), default=0) / len(members)


def precision_by_threshold(
    propagation: Propagation,
    queries: Sequence[int],
    thresholds: Sequence[float],
    levels: Sequence[Modules],
    monitor: Monitor,
) -> list[list[Mean]]:
    """Return the mean precision by threshold and level, over the queries that have associates."""
    precisions: list[list[list[float]]] = [[[] for _ in levels] for _ in thresholds]
    for done, query in enumerate(queries):
        monitor.step("Precision against threshold", done, len(queries))
        scores = propagation.scores(np.array([query]))
        contenders = np.flatnonzero(scores >= min(thresholds))
        for threshold, by_level in zip(thresholds, precisions, strict=True):
            associates = contenders[round_significant(scores[contenders]) > threshold].tolist()
            if associates:
                for modules, values in zip(levels, by_level, strict=True):
                    values.append(module_precision([query, *associates], modules))
    return [[Mean.of(values) for values in by_level] for by_level in precisions]


def precision_and_recall_at_ten(
    propagation: Propagation,
    queries: Sequence[int],
    modules: Modules,
    co_members: Mapping[Hashable, set[Hashable]],
    monitor: Monitor,
    stage: str,
) -> tuple[Mean, Mean]:
    """Return the mean precision and recall of each query's ten best associates."""
    precision = []
    recall = []
    for done, query in enumerate(queries):
        monitor.step(stage, done, len(queries))
        top = best_few(propagation.scores(np.array([query])), TOP).tolist()
        right = sum(not modules[query].isdisjoint(modules.get(protein, ())) for protein in top)
        precision.append(right / TOP)
        if others := co_members.get(query):
            recall.append(len(others.intersection(top)) / min(TOP, len(others)))
    return Mean.of(precision), Mean.of(recall)
