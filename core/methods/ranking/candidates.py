"""Gene prioritisation from a list of hits. scripts/fit_candidates.py gives the weights."""

from collections.abc import Sequence

import numpy as np

from ppiscope.core.arrays import Floats, Ints
from ppiscope.core.graph.walk import Walk
from ppiscope.core.stats.overrepresentation import Background

FEATURES = ("walk", "links", "stickiness", "BP", "MF", "CC")
WEIGHTS = np.array([0.26, 0.79, -0.38, 0.83, 0.29, 0.38])
SCORE_POWER = 0.25

# Pseudocounts, which keep each logarithm finite.
_LEAST_SHARE = 1e-7
_LEAST_STICKINESS = 1e-3
_LEAST_RATE = 0.002
_TERM_PRIOR = 5  # proteins added to each term, so that two of three is no certainty


def hit_rates(aspect: Background, hits: Ints, protein_count: int) -> Floats:
    """Return the share of each term's proteins that are hits, less one and those due to chance."""
    counts = np.bincount(aspect.sets.memberships.gather(hits), minlength=len(aspect.sets))
    excess = counts - 1 - len(hits) * aspect.size / protein_count
    return np.asarray(np.maximum(excess, 0) / (aspect.size + _TERM_PRIOR))


def features(walk: Walk, aspects: Sequence[Background], hits: Ints) -> Floats:
    """Return a row of `FEATURES` for each protein. `aspects` are GO's three, in the network."""
    network = walk.network
    size = network.protein_count
    columns = [
        walk.shares(hits) + _LEAST_SHARE,
        np.bincount(network.neighbours.gather(hits), minlength=size) + 1,
        walk.stickiness + _LEAST_STICKINESS,
    ]
    for aspect in aspects:
        best_rate = aspect.sets.memberships.row_max(hit_rates(aspect, hits, size))
        columns.append(best_rate[:size] + _LEAST_RATE)
    return np.asarray(np.log(np.column_stack(columns)))


def candidate_scores(walk: Walk, aspects: Sequence[Background], hits: Ints) -> Floats:
    """Score each protein: 0 for a hit, or if neither the walk nor a term ties it to the list."""
    values = features(walk, aspects, hits)
    odds = np.exp((values * WEIGHTS).sum(axis=1))
    by_walk = values[:, FEATURES.index("walk")] > np.log(_LEAST_SHARE)
    by_terms = (values[:, -len(aspects) :] > np.log(_LEAST_RATE)).any(axis=1)
    odds[~(by_walk | by_terms)] = 0
    odds[hits] = 0
    return np.asarray(100 * (odds / (odds.sum() or 1)) ** SCORE_POWER)
