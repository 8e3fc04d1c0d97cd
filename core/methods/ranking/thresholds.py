"""How a query's network grows as its threshold falls, and where a threshold might lie."""

import numpy as np

from ppiscope.core.arrays import Floats, Ints, round_significant
from ppiscope.core.graph.propagation import Propagation

# A network with this many associates can be read at a glance.
FEWEST = 4
MOST = 29
_ROUNDED_TO = 20  # the last threshold is a multiple of this
_MOST_DECIMALS = 3


def count_over(scores: Floats, threshold: float) -> int:
    """Count the scores that are over the threshold once rounded."""
    contenders = scores[scores >= threshold]
    return int(np.count_nonzero(round_significant(contenders) > threshold))


def sizes_by_threshold(
    propagation: Propagation, queries: Ints, scores: Floats, at_least: int = 0
) -> tuple[Ints, Ints, Ints]:
    """Return whole thresholds from 0 past the best score, and the associates and edges at each."""
    network = propagation.network
    scores = round_significant(scores)
    last = max(_ROUNDED_TO * (int(scores.max()) // _ROUNDED_TO + 1), at_least)
    thresholds = np.arange(last + 1)

    def over(values: Floats) -> Ints:
        return len(values) - np.searchsorted(np.sort(values), thresholds, side="right")

    associates = over(scores)
    scores[queries] = np.inf
    weaker_end = np.minimum(scores[network.a], scores[network.b])
    return thresholds, associates, over(weaker_end[propagation.kept])


def suggest_threshold(falling_scores: Floats) -> float:
    """Return the middle of the widest relative gap in the scores that leaves a readable network."""
    scores = falling_scores[: MOST + 1]
    if len(scores) <= FEWEST:
        return 0.0
    gaps = scores[FEWEST - 1 : -1] / scores[FEWEST:]
    last_kept = FEWEST - 1 + int(gaps.argmax())
    high, low = scores[last_kept : last_kept + 2].tolist()
    for decimals in range(_MOST_DECIMALS + 1):
        middle = float(round((high + low) / 2, decimals))
        if low <= middle < high:
            return middle
    return float(int(low))
